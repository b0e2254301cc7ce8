package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Bitfield;
import dev.gyre.cdr.spi.Schema;
import java.util.List;

/**
 * A primitive, an enum, a bitmask or a bitset. Its values travel through the runtime as the bits of a {@code long}. Those
 * of a {@code long double} are the nearest double's.
 */
public record Scalar(Kind kind, int size, List<Schema.Literal> literals, List<Bitfield> bitfields) implements Shape {
    static final int FLOAT128_BYTES = 16;

    /** What the bits mean. */
    public enum Kind {
        BOOLEAN,
        /** A {@code char} or, with two bytes, a {@code wchar}. */
        CHAR,
        SIGNED,
        UNSIGNED,
        /** Encoded as an unsigned byte, but a type of its own in ROS's type hashes. */
        OCTET,
        FLOAT,
        ENUM,
        BITMASK,
        BITSET
    }

    public static Scalar of(Kind kind, int size) {
        return new Scalar(kind, size, List.of(), List.of());
    }

    public boolean isInteger() {
        return kind == Kind.SIGNED || kind == Kind.UNSIGNED || kind == Kind.OCTET;
    }

    boolean isFloat128() {
        return size == FLOAT128_BYTES;
    }

    /** Whether a collection of these is read and written as one block. */
    boolean isArrayElement() {
        return isFixed() && !isFloat128();
    }

    /** That of XCDR1. XCDR2 has none above four. */
    int alignment() {
        return Math.min(size, Long.BYTES);
    }

    boolean isPrimitive() {
        return kind != Kind.ENUM && kind != Kind.BITMASK && kind != Kind.BITSET;
    }

    /** The bit of the {@link Deviation} by which Fast DDS 2.9 gives it another size, or 0. */
    int deviation() {
        if (kind == Kind.BITSET) {
            return Deviation.BITFIELDS_ARE_MEMBERS.bit;
        }
        return kind == Kind.CHAR && size == Character.BYTES ? Deviation.WCHAR_HAS_FOUR_BYTES.bit : 0;
    }

    @Override
    public boolean isFixed() {
        return kind != Kind.ENUM;
    }

    @Override
    public boolean isPlain() {
        return true;
    }

    /** The value that the low {@code size} bytes stand for. */
    public long widen(long bits) {
        int unused = Long.SIZE - Math.min(size, Long.BYTES) * Byte.SIZE;
        if (kind == Kind.SIGNED || (kind == Kind.ENUM && size == Integer.BYTES)) {
            return bits << unused >> unused;
        }
        long unsigned = bits << unused >>> unused;
        return kind == Kind.BOOLEAN ? Long.signum(unsigned) : unsigned;
    }

    public boolean hasLiteral(long value) {
        if (value >= 0 && value < literals.size() && literals.get((int) value).value() == value) {
            return true;
        }
        for (int i = 0; i < literals.size(); i++) {
            if (literals.get(i).value() == value) {
                return true;
            }
        }
        return false;
    }

    /** The bits of the declared default at {@code index}, or of the type's own if there is none. */
    public long defaultBits(List<Object> declared, int index) {
        if (index >= declared.size()) {
            return kind == Kind.ENUM ? literals.getFirst().value() : 0;
        }
        return switch (declared.get(index)) {
            case Boolean value -> value ? 1 : 0;
            case Character value -> value.charValue();
            case Number value when kind != Kind.FLOAT -> value.longValue();
            case Number value when size == Float.BYTES -> Float.floatToRawIntBits(value.floatValue());
            case Number value -> Double.doubleToRawLongBits(value.doubleValue());
            case Object value -> throw new IllegalArgumentException(value + " is not a default for " + kind);
        };
    }
}
