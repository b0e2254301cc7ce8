package dev.gyre.internal.cdr;

import dev.gyre.cdr.Float128;

/** Writes a {@code long double}. It takes its place when opened, and can be set at any time after. */
final class Float128Writer extends Writer {
    private final Float128 byDefault;
    private int at;

    Float128Writer(Place place, Scalar shape) {
        super(place);
        this.byDefault = Float128.of(Double.longBitsToDouble(shape.defaultBits(place.defaults(), 0)));
    }

    @Override
    void onOpen() {
        at = out.claim(Long.BYTES, Scalar.FLOAT128_BYTES);
        putFloat128(byDefault);
    }

    @Override
    void onClose() {}

    /** Takes the bits of a double. */
    @Override
    public void putLong(long value) {
        putFloat128(Float128.of(Double.longBitsToDouble(value)));
    }

    @Override
    public void putFloat128(Float128 value) {
        put(value.highBits(), value.lowBits());
    }

    @Override
    void copy(Reader value) {
        Float128Reader real = (Float128Reader) value;
        put(real.high(), real.low());
    }

    private void put(long high, long low) {
        checkCurrent();
        out.store(at, Long.BYTES, out.bigEndian ? high : low);
        out.store(at + Long.BYTES, Long.BYTES, out.bigEndian ? low : high);
    }
}
