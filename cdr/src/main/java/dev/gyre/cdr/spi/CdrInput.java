package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Stream;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The body of a little-endian payload off the heap, as compiled views scan it. */
public final class CdrInput extends Stream {
    /** That of a view which reads from the interpreter. */
    public static final CdrInput UNBOUND = new CdrInput();

    private @Nullable CdrRun lastRun;

    public CdrRun newRun() {
        lastRun = new CdrRun(lastRun);
        return lastRun;
    }

    /** Moves a run to where {@link #block} found it. */
    public void move(CdrRun run, int at) {
        run.address = base() + at;
    }

    /** Also those of a list's element, which the next payload's scan may not reach. */
    public void unbindRuns() {
        for (CdrRun run = lastRun; run != null; run = run.previous) {
            run.address = 0;
        }
    }

    /** Returns what a view reads from when compiled code has no payload, or throws if there is nothing. */
    public static ValueReader require(@Nullable ValueReader interpreter) {
        if (interpreter == null) {
            throw unbound();
        }
        return interpreter;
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
}
