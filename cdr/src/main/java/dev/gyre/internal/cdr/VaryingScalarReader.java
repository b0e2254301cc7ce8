package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Bitfield;

/** Reads a {@code wchar} or a bitset, whose size depends on the dialect. */
final class VaryingScalarReader extends Reader {
    private final Scalar shape;
    private final int deviation;
    private long bits;

    VaryingScalarReader(Scalar shape, Lease lease) {
        super(lease);
        this.shape = shape;
        this.deviation = shape.deviation();
    }

    /** Whether a payload has the value in another form than Gyre's. */
    boolean deviatesIn(Stream in) {
        return (in.dialect & deviation) != 0;
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        bits = 0;
        int width = shape.size() * Byte.SIZE;
        if (!deviatesIn(in)) {
            return scanPart(in, position, limit, shape.size(), 0, width);
        }
        if (shape.kind() == Scalar.Kind.CHAR) {
            return scanPart(in, position, limit, Integer.BYTES, 0, width);
        }
        int next = position;
        for (int i = 0; i < shape.bitfields().size() && next != MALFORMED; i++) {
            Bitfield field = shape.bitfields().get(i);
            next = scanPart(in, next, limit, ((Scalar) field.type()).size(), field.position(), field.width());
        }
        return next;
    }

    /** Adds an integer of {@code size} bytes, which must fit {@code width} bits, to the value. */
    private int scanPart(Stream in, int position, int limit, int size, int shift, int width) {
        int at = in.align(position, size);
        if (limit - at < size) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        long part = in.load(at, size) & (-1L >>> (Long.SIZE - size * Byte.SIZE));
        bits |= part << shift;
        return Long.SIZE - Long.numberOfLeadingZeros(part) <= width ? at + size : in.refuse(this, Flaw.TOO_LARGE);
    }

    @Override
    boolean hasValueOf(Reader other) {
        return asLong() == other.asLong();
    }

    @Override
    public long asLong() {
        lease.check();
        return bits;
    }
}
