package dev.gyre.internal.cdr;

/** Reads a primitive, an enum or a bitmask. */
final class ScalarReader extends Reader {
    private final Scalar shape;
    private final int size;
    private final boolean enumerated;
    private int at;

    ScalarReader(Scalar shape, Lease lease) {
        super(lease);
        this.shape = shape;
        this.size = shape.size();
        this.enumerated = shape.kind() == Scalar.Kind.ENUM;
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        at = in.align(position, size);
        if (limit - at < size || (enumerated && !shape.hasLiteral(asLong()))) {
            return MALFORMED;
        }
        return at + size;
    }

    @Override
    public long asLong() {
        long bits = in().load(at, size);
        return size == Long.BYTES ? bits : shape.widen(bits);
    }
}
