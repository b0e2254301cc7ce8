package dev.gyre.internal.cdr;

import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;

/** A stream being written. It can also run without memory, to measure a sample. */
public class Output extends Stream {
    static final int NOWHERE = -1;
    static final int MAX_BODY_LENGTH = Integer.MAX_VALUE - 15;

    @SuppressWarnings("this-escape") // The lease only keeps it.
    final Lease lease = new Lease(this);

    /** Changes whenever a sample begins or ends, so that a writer can tell that it belongs to another. */
    protected long epoch = 1;

    protected int position;

    /** Whether a write was refused, which may have left a value half written. */
    private boolean spoiled;

    protected Output(boolean xcdr2, boolean bigEndian) {
        this.xcdr2 = xcdr2;
        this.bigEndian = bigEndian;
    }

    /** Begins the body of a payload that has this offset and capacity. */
    final void begin(MutableDirectBuffer memory, int offset, int capacity) {
        restart(false);
        bindBody(memory, offset, Math.min(Encapsulation.maxBodyLength(capacity), MAX_BODY_LENGTH));
    }

    /** A quicker {@link #begin}, for a payload whose {@link #addressOf} is known. It must not be bound. */
    final void beginCompiled(long payload, int capacity) {
        position = 0;
        bindAddress(payload, roomIn(capacity));
    }

    /** The longest body that a capacity of four bytes or more holds. */
    static int roomIn(int capacity) {
        return Math.min((capacity & -Integer.BYTES) - Encapsulation.LENGTH, MAX_BODY_LENGTH);
    }

    /** Writes the header and the padding of a compiled body that ends here, and returns the payload's length. */
    final int sealCompiled(int header, int end) {
        long start = base();
        int padding = -end & (Integer.BYTES - 1);
        if (end > limit) {
            throw Encapsulation.endWasMoved();
        }
        if (padding != 0) {
            OffHeap.zeroPadding(start + end, padding);
        }
        OffHeap.putInt(start - Encapsulation.LENGTH, Integer.reverseBytes(header | padding));
        return Encapsulation.LENGTH + end + padding;
    }

    /** A quicker {@link #end}, once a compiled builder has completed its sample. */
    final void endCompiled() {
        epoch++;
        address = 0;
        lease.end();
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
        lease.end();
        epoch++;
        position = 0;
        origin = 0;
        measuring = withoutMemory;
        spoiled = false;
    }

    final void end() {
        epoch++;
        origin = 0;
        spoiled = false;
        owner = null;
        unbind();
        lease.end();
    }

    /** Zeroes the padding that a primitive of {@code alignment} bytes needs, and reserves the bytes after it. */
    final int claim(int alignment, long length) {
        int from = position;
        int start = from + padding(from, alignment);
        if (length > limit - start) {
            throw overflow(start + length);
        }
        if (start != from) {
            zero(from, start - from);
        }
        position = start + (int) length;
        return start;
    }

    /**
     * A quicker {@link #claim} for compiled code, whose memory is off the heap and whose origin is 0. It may also zero
     * the first primitive.
     */
    public final int append(int alignment, long length) {
        int from = position;
        int start = from + (-from & alignmentMask(alignment));
        if (length > limit - start) {
            throw overflow(start + length);
        }
        zeroPadding(from, alignment);
        position = start + (int) length;
        return start;
    }

    /** One store of a primitive's size covers any padding before it, and ends within it. */
    protected final void zeroPadding(int at, int alignment) {
        if (alignment == Long.BYTES) {
            UnsafeApi.putLong(null, base() + at, 0);
        } else if (alignment == Integer.BYTES) {
            UnsafeApi.putInt(null, base() + at, 0);
        } else if (alignment == Short.BYTES) {
            UnsafeApi.putShort(null, base() + at, (short) 0);
        }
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
            default -> putLong(at, bigEndian ? Long.reverseBytes(bits) : bits);
        }
    }

    final void storeInt(int at, int bits) {
        putInt(at, bigEndian ? Integer.reverseBytes(bits) : bits);
    }

    /** Fills in a length that counts the bytes from just after itself to the present position. */
    final void patchLength(int at) {
        if (at != NOWHERE) {
            storeInt(at, position - at - Integer.BYTES);
        }
    }

    /**
     * Writes a string at a position and returns its end. It may zero the padding that follows. Returns {@link #NOWHERE}
     * unless the text is ASCII, there is room for it, and the memory is off the heap.
     */
    protected final int tryPutAscii(int at, String text) {
        long start = address;
        int length = text.length();
        int first = at + (-at & (Integer.BYTES - 1)) + Integer.BYTES; // Every origin is a multiple of four.
        if (start == 0 || (length | (Integer.BYTES - 1)) >= limit - first) {
            return NOWHERE;
        }
        OffHeap.putInt(start + at, 0);
        OffHeap.putInt(start + first - Integer.BYTES, length + 1);
        return Utf8.tryEncodeAscii(text, start + first) ? first + length + 1 : NOWHERE;
    }

    /** Writes the bytes of a string and its terminator. */
    protected final void putUtf8(int at, CharSequence text, int length) {
        Utf8.encode(text, this, at);
        putByte(at + length, (byte) 0);
    }

    final void checkUnspoiled() {
        if (spoiled) {
            throw new IllegalStateException("the sample is incomplete: one of its builder's calls was refused");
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
