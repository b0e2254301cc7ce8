package dev.gyre.internal.cdr;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The header of a serialized payload (DDS-XTypes 1.3, section 7.6.3.1.2).
 *
 * <pre>
 *   0        1                  2        3
 *  +--------+----------------+--------+----------------+
 *  |   0    | format | endian|   0    |   0  | padding |
 *  +--------+----------------+--------+----------------+
 * </pre>
 */
public final class Encapsulation {
    public static final int LENGTH = 4;

    public static final int CDR = 0x00;
    public static final int PL_CDR = 0x02;
    public static final int CDR2 = 0x06;
    public static final int D_CDR2 = 0x08;
    public static final int PL_CDR2 = 0x0a;

    private static final int LITTLE_ENDIAN = 0x01;
    private static final int PADDING_MASK = 0x03;

    private Encapsulation() {}

    /** The length of what follows the header, less the padding that it declares. Negative if that is malformed. */
    public static int bodyLength(DirectBuffer buffer, int offset, int length) {
        return length < LENGTH ? -1 : length - LENGTH - (buffer.getByte(offset + 3) & PADDING_MASK);
    }

    /** The representation identifier without its byte order. */
    public static int format(DirectBuffer buffer, int offset) {
        return (buffer.getByte(offset) & 0xff) << 8 | (buffer.getByte(offset + 1) & 0xff & ~LITTLE_ENDIAN);
    }

    public static boolean isLittleEndian(DirectBuffer buffer, int offset) {
        return (buffer.getByte(offset + 1) & LITTLE_ENDIAN) != 0;
    }

    /** Writes the header before a finished body and the padding after it, and returns the payload's length. */
    public static int seal(MutableDirectBuffer buffer, int offset, int format, boolean littleEndian, int bodyLength) {
        int padding = -bodyLength & PADDING_MASK;
        buffer.putByte(offset, (byte) 0);
        buffer.putByte(offset + 1, (byte) (littleEndian ? format | LITTLE_ENDIAN : format));
        buffer.putByte(offset + 2, (byte) 0);
        buffer.putByte(offset + 3, (byte) padding);
        for (int i = 0; i < padding; i++) {
            buffer.putByte(offset + LENGTH + bodyLength + i, (byte) 0);
        }
        return LENGTH + bodyLength + padding;
    }

    /** The longest body that still fits the capacity once it is padded. */
    public static int maxBodyLength(int capacity) {
        if (capacity < LENGTH) {
            throw new IndexOutOfBoundsException("a sample needs at least " + LENGTH + " bytes, not " + capacity);
        }
        return (capacity & ~PADDING_MASK) - LENGTH;
    }
}
