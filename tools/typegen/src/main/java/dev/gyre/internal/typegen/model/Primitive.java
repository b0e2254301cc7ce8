package dev.gyre.internal.typegen.model;

import java.math.BigInteger;
import java.util.Locale;

/** The primitives. ROS's {@code byte} is {@link #OCTET} and its {@code char} is {@link #UINT8}. */
public enum Primitive implements Type {
    BOOLEAN(1),
    CHAR(1),
    WCHAR(2),
    OCTET(1),
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    UINT64(8),
    FLOAT32(4),
    FLOAT64(8),
    FLOAT128(16);

    private final int size;

    Primitive(int size) {
        this.size = size;
    }

    /** The smallest unsigned integer with this many bits. */
    public static Primitive holding(int bits) {
        return bits <= 8 ? UINT8 : bits <= 16 ? UINT16 : bits <= 32 ? UINT32 : UINT64;
    }

    public int size() {
        return size;
    }

    public boolean isInteger() {
        return this != BOOLEAN && !isCharacter() && !isReal();
    }

    public boolean isCharacter() {
        return this == CHAR || this == WCHAR;
    }

    public boolean isReal() {
        return this == FLOAT32 || this == FLOAT64 || this == FLOAT128;
    }

    public boolean isSigned() {
        return this == INT8 || this == INT16 || this == INT32 || this == INT64;
    }

    public BigInteger min() {
        return isSigned() ? max().not() : BigInteger.ZERO;
    }

    public BigInteger max() {
        return BigInteger.ONE.shiftLeft(size * Byte.SIZE - (isSigned() ? 1 : 0)).subtract(BigInteger.ONE);
    }

    @Override
    public Extent extent() {
        return Extent.leaf(size);
    }

    @Override
    public String toString() {
        return switch (this) {
            case FLOAT32 -> "float";
            case FLOAT64 -> "double";
            case FLOAT128 -> "long double";
            default -> name().toLowerCase(Locale.ROOT);
        };
    }
}
