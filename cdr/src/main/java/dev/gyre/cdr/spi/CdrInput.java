package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Stream;
import org.agrona.UnsafeApi;

/** The body of a little-endian payload off the heap, as compiled views scan it. */
public final class CdrInput extends Stream {
    /** A position that a scan found is never negative. One that lies past the end is that of an earlier sample's element. */
    long addressOf(int at, int length) {
        long start = base();
        if (at > limit - length) {
            throw new IllegalStateException("the view belongs to an earlier sample");
        }
        return start + at;
    }

    /** Where {@code length} bytes start whose first primitive has the size {@code alignment}; -1 if they do not fit. */
    public int block(int position, int end, int alignment, int length) {
        int at = position + (-position & alignmentMask(alignment));
        return end - at >= length ? at : -1;
    }

    /** Where the members of an appendable struct must end, or -1 if its DHEADER does not fit. */
    public int delimitedEnd(int position, int end) {
        if (!xcdr2) {
            return end;
        }
        int first = afterDelimiter(position);
        int length = end - first < 0 ? -1 : UnsafeApi.getInt(null, base() + first - Integer.BYTES);
        return length < 0 || length > end - first ? -1 : first + length;
    }

    /** Where the members of an appendable struct begin. */
    public int afterDelimiter(int position) {
        return xcdr2 ? position + (-position & (Integer.BYTES - 1)) + Integer.BYTES : position;
    }

    /** Where an appendable struct ends, once any members that a later version added are skipped. */
    public int endDelimited(int membersEnd, int delimitedEnd) {
        if (!xcdr2) {
            return membersEnd;
        }
        noteEnd(membersEnd, delimitedEnd);
        return delimitedEnd;
    }

    /** Returns a part of a view, or throws if the view is not bound. */
    public <P> P checked(P part) {
        long _ = base();
        return part;
    }
}
