package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;

/** Reads the CDR fields of one parameter in turn. Reading past its end throws {@link MalformedException}. */
public final class ParameterValue {
    private final DirectBuffer buffer;
    private final int offset;
    private final int length;
    private final ByteOrder order;
    private int position;

    ParameterValue(DirectBuffer buffer, int offset, int length, ByteOrder order) {
        this.buffer = buffer;
        this.offset = offset;
        this.length = length;
        this.order = order;
    }

    public boolean hasMore() {
        return position < length;
    }

    public ByteOrder order() {
        return order;
    }

    public int readOctet() {
        return Byte.toUnsignedInt(buffer.getByte(advance(1, 1)));
    }

    public int readShort() {
        return buffer.getShort(advance(Short.BYTES, Short.BYTES), order);
    }

    public int readInt() {
        return buffer.getInt(advance(Integer.BYTES, Integer.BYTES), order);
    }

    /** Eight octets of an array, as a big-endian number. */
    public long readOctets8() {
        return buffer.getLong(advance(1, Long.BYTES), ByteOrder.BIG_ENDIAN);
    }

    /** Nanoseconds, or {@link RtpsTime#INFINITE_NS}, which vendors mark with the highest second and any fraction. */
    public long readDurationNs() {
        int seconds = readInt();
        long fraction = Integer.toUnsignedLong(readInt());
        if (seconds < 0) {
            throw new MalformedException("a duration is negative");
        }
        return seconds == Integer.MAX_VALUE ? RtpsTime.INFINITE_NS : RtpsTime.toNanos(seconds, fraction);
    }

    public byte[] readOctetSequence() {
        return readOctets(readInt());
    }

    /** All that is left, with any padding. */
    public byte[] readRest() {
        return readOctets(length - position);
    }

    private byte[] readOctets(int count) {
        int at = advance(1, count);
        byte[] octets = new byte[count];
        buffer.getBytes(at, octets);
        return octets;
    }

    public String readString() {
        byte[] octets = readOctetSequence();
        if (octets.length > 0 && octets[octets.length - 1] != 0) {
            throw new MalformedException("a string has no terminator");
        }
        return new String(octets, 0, Math.max(0, octets.length - 1), StandardCharsets.UTF_8);
    }

    public <E> List<E> readSequence(Function<ParameterValue, E> element) {
        List<E> elements = new ArrayList<>();
        for (long left = Integer.toUnsignedLong(readInt()); left > 0; left--) {
            elements.add(element.apply(this));
        }
        return List.copyOf(elements);
    }

    private int advance(int alignment, int size) {
        int start = BitUtil.align(position, alignment);
        if (size < 0 || size > length - start) {
            throw new MalformedException("a parameter is shorter than its value");
        }
        position = start + size;
        return offset + start;
    }
}
