package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrInput;
import java.nio.ByteOrder;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** The body of a payload, and the rules by which its values are laid out. Positions count from the body's start. */
public class Stream extends Memory {
    boolean bigEndian;
    protected boolean xcdr2;
    Layout.Form form = Layout.Form.SAMPLE;

    /** Where alignment counts from. XCDR1 moves it to the start of each parameter. */
    int origin;

    /** The representation identifier, without its byte order. */
    int format;

    /** The {@link Deviation}s that the payload is being read with. */
    int dialect = Dialects.OWN;

    /** Whether the dialect is Gyre's, and the format is that of the type as it is declared here. */
    boolean isAsDeclared = true;

    /** Whether the header shows that the writer took the types without an annotation for appendable. */
    boolean isUnspecifiedAppendable;

    /** Whether the scan has met a value with more or fewer bytes than this version of its type has. */
    boolean isLoose;

    /** How many of the members and elements that are being scanned have {@code @try_construct(USE_DEFAULT)}. */
    int excusingMembers;

    /** Whether the innermost of those has met a value that its type cannot hold. */
    boolean hasUnfitValue;

    /** Whether padding that is not zero makes the scan loose. */
    boolean expectsZeroPadding;

    /** The value that was last refused, and why. */
    @Nullable
    Reader flawed;

    Flaw flaw = Flaw.CUT_SHORT;

    /** A running total of the bytes of the defaults that stood in for missing members. */
    long defaulted;

    /** Notes why a value is malformed, and returns {@link Reader#MALFORMED}. */
    final int refuse(Reader value, Flaw why) {
        flawed = value;
        flaw = why;
        return Reader.MALFORMED;
    }

    /** Notes where a value ended whose header gave its end. Some writers count the padding after the value. */
    protected final void noteEnd(int end, int givenEnd) {
        if (end != givenEnd && (xcdr2 || align(end, Integer.BYTES) != givenEnd)) {
            isLoose = true;
        }
    }

    /** The first position from {@code position} on at which a primitive of this size may start. */
    final int align(int position, int size) {
        int aligned = position + padding(position, size);
        if (expectsZeroPadding) {
            notePadding(position, aligned);
        }
        return aligned;
    }

    final int padding(int position, int size) {
        return (origin - position) & alignmentMask(size);
    }

    protected final int alignmentMask(int size) {
        return size == Long.BYTES && xcdr2 ? Integer.BYTES - 1 : size - 1;
    }

    /** Whether nothing follows a position but what may be the zeros that align a submessage. */
    final boolean endsAt(int end, int header) {
        if (end == limit) {
            return true;
        }
        boolean isPadding =
                !Encapsulation.declaresPadding(header) && end >= 0 && BitUtil.align(end, Integer.BYTES) == limit;
        for (int i = end; isPadding && i < limit; i++) {
            isPadding = getByte(i) == 0;
        }
        return isPadding;
    }

    final ByteOrder order() {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    private void notePadding(int from, int to) {
        for (int i = from; i < Math.min(to, limit); i++) {
            isLoose |= getByte(i) != 0;
        }
    }

    /** A primitive's bits, with its sign extended. */
    final long load(int position, int size) {
        return switch (size) {
            case Byte.BYTES -> getByte(position);
            case Short.BYTES -> bigEndian ? Short.reverseBytes(getShort(position)) : getShort(position);
            case Integer.BYTES -> loadInt(position);
            default -> bigEndian ? Long.reverseBytes(getLong(position)) : getLong(position);
        };
    }

    private int loadInt(int position) {
        int bits = getInt(position);
        return bigEndian ? Integer.reverseBytes(bits) : bits;
    }

    /**
     * The unsigned 32-bit length at an aligned position, or a negative number if it is not there or is more than the
     * bytes that follow it.
     */
    final int length(int position, int end) {
        int following = end - position - Integer.BYTES;
        if (following < 0) {
            return Reader.MALFORMED;
        }
        int length = loadInt(position);
        return length > following ? Reader.MALFORMED : length;
    }

    /** Whether a value that its type cannot hold leaves the sample valid, because a member around it has a default. */
    final boolean excusesValue() {
        hasUnfitValue = excusingMembers > 0 && isInterpreted();
        isLoose = true;
        return hasUnfitValue;
    }

    /** As {@link #excusesValue}, for a value that is over its bound. */
    final boolean excusesExcess(boolean isTrimmed) {
        isLoose = true;
        return (isTrimmed && isInterpreted()) || excusesValue();
    }

    /** A compiled view leaves what does not fit to the interpreter, which alone knows whether it is part of a key. */
    private boolean isInterpreted() {
        return !(this instanceof CdrInput);
    }
}
