package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.CdrKey;
import dev.gyre.cdr.spi.StructCodec;
import org.agrona.DirectBuffer;

/**
 * A compiled view, and the payload that it shows. It takes a payload only if {@link PayloadReader} would show the same
 * values, and leaves every other to that: whatever is malformed, on the heap, big-endian, short of members or in another
 * dialect.
 */
final class CompiledReading<V> {
    private static final int NO_HEADER = -1;

    final V view;

    private final StructCodec<?, V, ?> codec;
    private final Shape.Aggregate shape;
    private final Dialects dialects;
    private final CdrInput input = new CdrInput();

    /** The same, for its fields that are not public. */
    private final Stream in = input;

    private final Lease lease;

    /** The last header that was taken, without its padding. The next is nearly always the same. */
    private int header = NO_HEADER;

    /** Whether payloads with that header have no other dialect, so that bytes left over do not cast doubt on one. */
    private boolean isCertain;

    CompiledReading(StructCodec<?, V, ?> codec, CdrType<?, ?, ?> type) {
        this.codec = codec;
        this.shape = type.shape();
        this.dialects = type.dialects();
        this.lease = new Lease(input);
        this.view = codec.newView(new CompiledReader.Parts(input, lease));
    }

    /** Validates and shows a payload, or returns false and is unbound. */
    boolean bind(DirectBuffer buffer, int offset, int length) {
        if (begin(buffer, offset, length) && scan(buffer, offset, length)) {
            return true;
        }
        unbind();
        return false;
    }

    /** Writes a payload's key, or returns false. Unless it {@code validates}, it may stop after the key's last member. */
    boolean writeKey(DirectBuffer buffer, int offset, int length, boolean validates, CdrKey key) {
        boolean isWritten = begin(buffer, offset, length)
                && ((isCertain && !validates) || scan(buffer, offset, length))
                && codec.writeKey(view, in.limit, key);
        unbind();
        return isWritten;
    }

    private boolean begin(DirectBuffer buffer, int offset, int length) {
        long payload = Memory.addressOf(buffer, offset, length);
        if (payload == 0) {
            return false;
        }
        int actual = Integer.reverseBytes(OffHeap.getInt(payload));
        int bodyLength = Encapsulation.bodyLength(actual, length);
        if (bodyLength < 0 || (Encapsulation.withoutPadding(actual) != header && !take(actual))) {
            return false;
        }
        if (in.address != 0) {
            unbind();
        }
        in.bindOffHeap(buffer, payload, bodyLength);
        return true;
    }

    private boolean take(int actual) {
        int format = Encapsulation.format(actual);
        boolean xcdr2 = format >= Encapsulation.CDR2;
        if (!Encapsulation.isLittleEndian(actual)
                || format != shape.format(xcdr2)
                || !dialects.takesExactFitAsOwn(actual)) {
            return false;
        }
        header = Encapsulation.withoutPadding(actual);
        isCertain = dialects.of(actual).length == 1;
        in.xcdr2 = xcdr2;
        return true;
    }

    private boolean scan(DirectBuffer buffer, int offset, int length) {
        return isCertain
                ? codec.scan(view, 0, in.limit) >= 0
                : fitsExactly(Encapsulation.header(buffer, offset, length));
    }

    private boolean fitsExactly(int actualHeader) {
        in.isLoose = false;
        int end = codec.scan(view, 0, in.limit);
        return end >= 0 && !in.isLoose && in.endsAt(end, actualHeader);
    }

    void unbind() {
        in.address = 0;
        input.unbindRuns();
        lease.end();
    }
}
