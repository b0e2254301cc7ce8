package dev.gyre.internal.cdr;

import dev.gyre.cdr.Float128;

/** Reads a {@code long double}. */
final class Float128Reader extends Reader {
    private int at;

    Float128Reader(Lease lease) {
        super(lease);
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        at = in.align(position, Long.BYTES);
        return limit - at < Scalar.FLOAT128_BYTES ? in.refuse(this, Flaw.CUT_SHORT) : at + Scalar.FLOAT128_BYTES;
    }

    @Override
    boolean hasValueOf(Reader other) {
        Float128Reader real = (Float128Reader) other;
        return high() == real.high() && low() == real.low();
    }

    /** The bits of the nearest double. */
    @Override
    public long asLong() {
        return Double.doubleToRawLongBits(Float128.toDouble(high(), low()));
    }

    @Override
    public Float128 asFloat128() {
        return Float128.ofBits(high(), low());
    }

    long high() {
        return in().load(in().bigEndian ? at : at + Long.BYTES, Long.BYTES);
    }

    long low() {
        return in().load(in().bigEndian ? at + Long.BYTES : at, Long.BYTES);
    }
}
