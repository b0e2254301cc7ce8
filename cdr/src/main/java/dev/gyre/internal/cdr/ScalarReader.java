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
        if (limit - at < size) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        return enumerated && !shape.hasLiteral(asLong()) && !in.excusesValue()
                ? in.refuse(this, Flaw.UNKNOWN_LITERAL)
                : at + size;
    }

    @Override
    boolean hasValueOf(Reader other) {
        return asLong() == other.asLong();
    }

    @Override
    public long asLong() {
        long bits = in().load(at, size);
        return size == Long.BYTES ? bits : shape.widen(bits);
    }
}
