package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The header of a serialized payload (DDS-XTypes 1.3, section 7.6.3.1.2).
 *
 * <pre>
 *   0        1                  2        3
 *  +--------+----------------+--------+----------------+
 *  |   0    | format | endian|K VVV 0 |   0  | padding |
 *  +--------+----------------+--------+----------------+
 * </pre>
 *
 * K and V are Gyre's own, in options that receivers ignore. V is the code of a {@link Vendor}, and is set only if the type
 * has several {@link Dialects}: by Gyre's encoder, or by the reader that received another vendor's sample. It is in the
 * payload so that it holds through recording and playback. For K, see {@link #markFlatKey}.
 */
public final class Encapsulation {
    public static final int LENGTH = 4;

    public static final int CDR = 0x00;
    public static final int PL_CDR = 0x02;
    public static final int CDR2 = 0x06;
    public static final int D_CDR2 = 0x08;
    public static final int PL_CDR2 = 0x0a;

    static final int MAX_VENDOR_CODE = 7;

    private static final int LITTLE_ENDIAN = 0x01;
    private static final int PADDING_MASK = 0x03;
    private static final int VENDOR_SHIFT = 12;
    private static final int FLAT_KEY = 0x8000;

    private Encapsulation() {}

    /** The header as one number, or 0 if the payload is too short to have one. */
    public static int header(DirectBuffer buffer, int offset, int length) {
        return length < LENGTH ? 0 : buffer.getInt(offset, ByteOrder.BIG_ENDIAN);
    }

    /** The length of what follows the header, less the padding that it declares. Negative if that is malformed. */
    public static int bodyLength(int header, int length) {
        int padding = header & PADDING_MASK;
        // Fast CDR 2 declares the padding that the length needs and adds none. Only a DATA submessage then adds it.
        boolean isAbsent = (length & PADDING_MASK) != 0 && ((length + padding) & PADDING_MASK) == 0;
        return length - LENGTH - (isAbsent ? 0 : padding);
    }

    static int withoutPadding(int header) {
        return header & ~PADDING_MASK;
    }

    static boolean isLittleEndian(int header) {
        return (header >>> Short.SIZE & LITTLE_ENDIAN) != 0;
    }

    static boolean declaresPadding(int header) {
        return (header & PADDING_MASK) != 0;
    }

    /** Marks a received key as one of Cyclone DDS 0.10, which its bytes alone do not always show. It is never sent. */
    public static void markFlatKey(MutableDirectBuffer buffer, int length) {
        if (length >= LENGTH) {
            buffer.putInt(0, header(buffer, 0, length) | FLAT_KEY, ByteOrder.BIG_ENDIAN);
        }
    }

    /** Notes who serialized a sample, unless it says so already because its writer only passed it on. */
    public static void markVendor(MutableDirectBuffer buffer, int length, Vendor vendor) {
        int header = header(buffer, 0, length);
        if (length >= LENGTH && vendorCode(header) == Vendor.UNKNOWN.code) {
            buffer.putInt(0, header | vendor.code << VENDOR_SHIFT, ByteOrder.BIG_ENDIAN);
        }
    }

    static int vendorCode(int header) {
        return header >>> VENDOR_SHIFT & MAX_VENDOR_CODE;
    }

    static boolean isFlatKey(int header) {
        return (header & FLAT_KEY) != 0;
    }

    static String describe(int format) {
        return switch (format) {
            case CDR -> "XCDR1 of a final or appendable type";
            case PL_CDR -> "XCDR1 of a mutable type";
            case CDR2 -> "XCDR2 of a final type";
            case D_CDR2 -> "XCDR2 of an appendable type";
            case PL_CDR2 -> "XCDR2 of a mutable type";
            default -> "in the unknown representation 0x%04x".formatted(format);
        };
    }

    /** The representation identifier without its byte order. */
    public static int format(int header) {
        return header >>> Short.SIZE & ~LITTLE_ENDIAN;
    }

    public static ByteOrder order(int header) {
        return isLittleEndian(header) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    /** The header of a payload without padding. */
    public static int header(int format, boolean littleEndian, int vendorCode) {
        return (littleEndian ? format | LITTLE_ENDIAN : format) << Short.SIZE | vendorCode << VENDOR_SHIFT;
    }

    /** Writes the header before a finished body and the padding after it, and returns the payload's length. */
    public static int seal(Memory body, int header, int bodyLength) {
        int padding = -bodyLength & PADDING_MASK;
        if (bodyLength > body.limit) {
            throw endWasMoved();
        }
        if (padding != 0) {
            body.zero(bodyLength, padding);
        }
        body.putHeader(header | padding);
        return LENGTH + bodyLength + padding;
    }

    static IllegalStateException endWasMoved() {
        return new IllegalStateException("another thread used the builder of an earlier loan");
    }

    /** The longest body that still fits the capacity once it is padded. */
    public static int maxBodyLength(int capacity) {
        if (capacity < LENGTH) {
            throw new IndexOutOfBoundsException("a sample needs at least " + LENGTH + " bytes, not " + capacity);
        }
        return (capacity & ~PADDING_MASK) - LENGTH;
    }
}
