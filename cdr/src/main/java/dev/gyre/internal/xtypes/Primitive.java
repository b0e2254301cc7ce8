package dev.gyre.internal.xtypes;

/** The primitive types, with their TypeKinds and their names in IDL. */
public enum Primitive implements Type {
    BOOLEAN(0x01, 1, "boolean"),
    BYTE(0x02, 1, "octet"),
    INT16(0x03, 2, "int16"),
    INT32(0x04, 4, "int32"),
    INT64(0x05, 8, "int64"),
    UINT16(0x06, 2, "uint16"),
    UINT32(0x07, 4, "uint32"),
    UINT64(0x08, 8, "uint64"),
    FLOAT32(0x09, 4, "float"),
    FLOAT64(0x0a, 8, "double"),
    FLOAT128(0x0b, 16, "long double"),
    INT8(0x0c, 1, "int8"),
    UINT8(0x0d, 1, "uint8"),
    CHAR8(0x10, 1, "char"),
    CHAR16(0x11, 2, "wchar");

    private final int kind;
    private final int size;
    private final String idl;

    Primitive(int kind, int size, String idl) {
        this.kind = kind;
        this.size = size;
        this.idl = idl;
    }

    static Primitive of(int kind) {
        for (Primitive primitive : values()) {
            if (primitive.kind == kind) {
                return primitive;
            }
        }
        throw new InvalidTypeException("0x%02x is not a kind of type".formatted(kind));
    }

    /** The smallest unsigned integer with this many bits. */
    public static Primitive holding(int bits) {
        return bits <= 8 ? UINT8 : bits <= 16 ? UINT16 : bits <= 32 ? UINT32 : UINT64;
    }

    public int size() {
        return size;
    }

    public boolean isReal() {
        return this == FLOAT32 || this == FLOAT64 || this == FLOAT128;
    }

    public boolean isSigned() {
        return this == INT8 || this == INT16 || this == INT32 || this == INT64;
    }

    public boolean isInteger() {
        return !isReal() && this != BOOLEAN && this != CHAR8 && this != CHAR16;
    }

    /** The value that the low {@code size} bytes stand for. */
    public long widen(long bits) {
        int unused = Long.SIZE - Math.min(size, Long.BYTES) * Byte.SIZE;
        return isSigned() ? bits << unused >> unused : bits << unused >>> unused;
    }

    @Override
    public String toString() {
        return idl;
    }
}
