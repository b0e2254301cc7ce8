package dev.gyre.internal.cdr;

import org.agrona.MutableDirectBuffer;

/** A stream being written. It can also run without memory, to measure a sample. */
public class Output extends Stream {
    static final int NOWHERE = -1;
    static final int MAX_BODY_LENGTH = Integer.MAX_VALUE - 15;

    final Lease lease = new Lease();

    /** Changes whenever a sample begins or ends, so that a writer can tell that it belongs to another. */
    protected long epoch = 1;

    protected int position;

    /** Whether a write was refused, which may have left a value half written. */
    boolean spoiled;

    protected Output(boolean xcdr2, boolean bigEndian) {
        this.xcdr2 = xcdr2;
        this.bigEndian = bigEndian;
    }

    /** Begins the body of a payload that has this offset and capacity. */
    final void begin(MutableDirectBuffer memory, int offset, int capacity) {
        restart(false);
        bindBody(memory, offset, Math.min(Encapsulation.maxBodyLength(capacity), MAX_BODY_LENGTH));
    }

    /** Begins a value that has no encapsulation header. */
    final void begin(byte[] bytes) {
        restart(false);
        bind(bytes, 0, bytes.length);
    }

    final void beginMeasuring() {
        restart(true);
        unbind();
        limit = MAX_BODY_LENGTH;
    }

    private void restart(boolean withoutMemory) {
        lease.begin();
        epoch++;
        position = 0;
        origin = 0;
        measuring = withoutMemory;
        spoiled = false;
    }

    final void end() {
        epoch++;
        unbind();
        lease.end();
    }

    /** Zeroes the padding that a primitive of {@code alignment} bytes needs, and reserves the bytes after it. */
    protected final int claim(int alignment, long length) {
        int from = position;
        int start = from + padding(from, alignment);
        if (length > limit - start) {
            throw overflow(start + length);
        }
        if (start != from) {
            zeroPadding(from, start - from);
        }
        position = start + (int) length;
        return start;
    }

    /** Zeroes the padding that a primitive of {@code alignment} bytes needs at a position, and returns its end. */
    public final int pad(int at, int alignment) {
        int padding = padding(at, alignment);
        if (padding != 0) {
            zeroPadding(at, padding);
        }
        return at + padding;
    }

    /** Appends a primitive and returns its position. */
    final int put(int size, long bits) {
        int at = claim(size, size);
        store(at, size, bits);
        return at;
    }

    final void store(int at, int size, long bits) {
        switch (size) {
            case Byte.BYTES -> putByte(at, (byte) bits);
            case Short.BYTES -> putShort(at, bigEndian ? Short.reverseBytes((short) bits) : (short) bits);
            case Integer.BYTES -> storeInt(at, (int) bits);
            default -> storeLong(at, bits);
        }
    }

    final void storeInt(int at, int bits) {
        putInt(at, bigEndian ? Integer.reverseBytes(bits) : bits);
    }

    final void storeLong(int at, long bits) {
        putLong(at, bigEndian ? Long.reverseBytes(bits) : bits);
    }

    /** Fills in a length that counts the bytes from just after itself to the present position. */
    protected final void patchLength(int at) {
        if (at != NOWHERE) {
            storeInt(at, position - at - Integer.BYTES);
        }
    }

    /** Writes a string at a position and returns its end, or {@link #NOWHERE} unless it is ASCII and has room. */
    final int tryPutAscii(int at, String text) {
        int length = text.length();
        int start = at + padding(at, Integer.BYTES) + Integer.BYTES;
        if ((length | (Integer.BYTES - 1)) >= limit - start || !Utf8.tryEncodeAscii(text, this, start)) {
            return NOWHERE;
        }
        storeInt(pad(at, Integer.BYTES), length + 1);
        return start + length + 1;
    }

    /** Writes a string at a position, and returns its end. It may zero the padding that follows. */
    public final int putText(int at, String text, int bound) {
        int end = text.length() <= bound ? tryPutAscii(at, text) : NOWHERE;
        return end != NOWHERE ? end : putUtf8(at, text, bound);
    }

    private int putUtf8(int at, String text, int bound) {
        int length = Utf8.length(text);
        require(length <= bound);
        int start = pad(at, Integer.BYTES) + Integer.BYTES;
        storeInt(start - Integer.BYTES, length + 1);
        Utf8.encode(text, this, start);
        putByte(start + length, (byte) 0);
        return start + length + 1;
    }

    /** Refuses a plain object that is not a value of its type. The builder is then asked to say why. */
    public final void require(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException("the sample is not a value of its type");
        }
    }

    /** Marks the sample as one that must not be published, and returns the reason for throwing. */
    final <E extends RuntimeException> E refuse(E reason) {
        spoiled = true;
        return reason;
    }

    private IndexOutOfBoundsException overflow(long needed) {
        return refuse(new IndexOutOfBoundsException("the sample needs at least " + (needed + Encapsulation.LENGTH)
                + " bytes but has room for " + (limit + Encapsulation.LENGTH)));
    }
}
