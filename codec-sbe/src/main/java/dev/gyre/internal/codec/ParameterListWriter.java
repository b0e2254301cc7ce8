package dev.gyre.internal.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.agrona.BitUtil;
import org.agrona.ExpandableArrayBuffer;

/** Builds a payload that is a parameter list. Each parameter is begun, and then given its CDR fields in turn. */
public final class ParameterListWriter {
    private static final int MAX_VALUE_LENGTH = 0xfffc;

    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private final ByteOrder order;
    private int position = ParameterList.ENCAPSULATION_LENGTH;
    private int valueOffset;

    public ParameterListWriter(ByteOrder order) {
        this.order = order;
        int encapsulation = order == ByteOrder.LITTLE_ENDIAN ? ParameterList.PL_CDR_LE : ParameterList.PL_CDR_BE;
        buffer.putShort(0, (short) encapsulation, ByteOrder.BIG_ENDIAN);
    }

    /**
     * Ends the last parameter and begins another.
     *
     * @throws IllegalArgumentException if the last one is longer than a parameter can be
     */
    public ParameterListWriter parameter(int parameterId) {
        position = BitUtil.align(position, Integer.BYTES);
        if (valueOffset != 0) {
            if (position - valueOffset > MAX_VALUE_LENGTH) {
                throw new IllegalArgumentException("A name or a policy is longer than the 64 KiB that RTPS allows");
            }
            buffer.putShort(valueOffset - Short.BYTES, (short) (position - valueOffset), order);
        }
        putShort(parameterId).putShort(0);
        valueOffset = position;
        return this;
    }

    public ParameterListWriter putOctet(int value) {
        buffer.putByte(advance(1, 1), (byte) value);
        return this;
    }

    public ParameterListWriter putShort(int value) {
        buffer.putShort(advance(Short.BYTES, Short.BYTES), (short) value, order);
        return this;
    }

    public ParameterListWriter putInt(int value) {
        buffer.putInt(advance(Integer.BYTES, Integer.BYTES), value, order);
        return this;
    }

    /** Eight octets of an array, from a big-endian number. */
    public ParameterListWriter putOctets8(long value) {
        buffer.putLong(advance(1, Long.BYTES), value, ByteOrder.BIG_ENDIAN);
        return this;
    }

    /** A duration too long for the wire is infinite. */
    public ParameterListWriter putDurationNs(long nanos) {
        return RtpsTime.seconds(nanos) >= Integer.MAX_VALUE
                ? putInt(Integer.MAX_VALUE).putInt(-1)
                : putInt((int) RtpsTime.seconds(nanos)).putInt((int) RtpsTime.fraction(nanos));
    }

    public ParameterListWriter putOctetSequence(byte[] octets) {
        return putInt(octets.length).putOctets(octets);
    }

    public ParameterListWriter putOctets(byte[] octets) {
        buffer.putBytes(advance(1, octets.length), octets);
        return this;
    }

    public ParameterListWriter putString(String value) {
        return putOctetSequence((value + '\0').getBytes(StandardCharsets.UTF_8));
    }

    public <E> ParameterListWriter putSequence(List<E> elements, BiConsumer<ParameterListWriter, E> element) {
        putInt(elements.size());
        elements.forEach(e -> element.accept(this, e));
        return this;
    }

    /** Adds the sentinel and returns the payload. */
    public byte[] finish() {
        parameter(Pid.SENTINEL);
        return Arrays.copyOf(buffer.byteArray(), position);
    }

    /** Lengthens a little-endian payload from {@link #finish} by a multiple of four bytes, and less than 64 KiB. */
    public static byte[] pad(byte[] payload, int length) {
        if (payload.length == length) {
            return payload;
        }
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(payload, length)).order(ByteOrder.LITTLE_ENDIAN);
        int sentinel = payload.length - Integer.BYTES;
        padded.putShort(sentinel, (short) Pid.PAD)
                .putShort(sentinel + Short.BYTES, (short) (length - payload.length - Integer.BYTES))
                .putShort(length - Integer.BYTES, (short) Pid.SENTINEL);
        return padded.array();
    }

    private int advance(int alignment, int size) {
        int start = BitUtil.align(position, alignment);
        position = start + size;
        return start;
    }
}
