package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.MutableDirectBuffer;

/** A stream being written. It can also run without memory, to measure a sample. */
final class Output extends Stream {
    static final int NOWHERE = -1;

    static final int MAX_BODY_LENGTH = Integer.MAX_VALUE - 15;

    final Lease lease = new Lease();

    /** Changes whenever a sample begins or ends, so that a writer can tell that it belongs to another. */
    long epoch = 1;

    int position;
    int limit;
    boolean measuring;

    /** Whether a write was refused, which may have left a value half written. */
    boolean spoiled;

    Output(boolean xcdr2, ByteOrder order) {
        this.xcdr2 = xcdr2;
        this.order = order;
    }

    void begin(MutableDirectBuffer memory, int offset, int capacity) {
        restart(capacity, false);
        buffer.wrap(memory, offset, capacity);
    }

    void beginMeasuring() {
        restart(MAX_BODY_LENGTH, true);
    }

    private void restart(int capacity, boolean withoutMemory) {
        lease.begin();
        epoch++;
        position = 0;
        origin = 0;
        limit = Math.min(capacity, MAX_BODY_LENGTH);
        measuring = withoutMemory;
        spoiled = false;
    }

    void end() {
        epoch++;
        buffer.wrap(0L, 0);
        lease.end();
    }

    /** Zeroes the padding that a primitive of {@code alignment} bytes needs, and reserves the bytes after it. */
    int claim(int alignment, long length) {
        int start = align(position, alignment);
        if (length > limit - start) {
            throw overflow(start + length);
        }
        for (int i = position; i < start; i++) {
            store(i, Byte.BYTES, 0);
        }
        position = start + (int) length;
        return start;
    }

    /** Appends a primitive and returns its position. */
    int put(int size, long bits) {
        int at = claim(size, size);
        store(at, size, bits);
        return at;
    }

    void store(int at, int size, long bits) {
        if (measuring) {
            return;
        }
        switch (size) {
            case Byte.BYTES -> buffer.putByte(at, (byte) bits);
            case Short.BYTES -> buffer.putShort(at, (short) bits, order);
            case Integer.BYTES -> buffer.putInt(at, (int) bits, order);
            default -> buffer.putLong(at, bits, order);
        }
    }

    /** Fills in a length that counts the bytes from just after itself to the present position. */
    void patchLength(int at) {
        if (at != NOWHERE) {
            store(at, Integer.BYTES, position - at - Integer.BYTES);
        }
    }

    /** Marks the sample as one that must not be published, and returns the reason for throwing. */
    <E extends RuntimeException> E refuse(E reason) {
        spoiled = true;
        return reason;
    }

    private IndexOutOfBoundsException overflow(long needed) {
        return refuse(new IndexOutOfBoundsException("the sample needs at least " + (needed + Encapsulation.LENGTH)
                + " bytes but has room for " + (limit + Encapsulation.LENGTH)));
    }
}
