package dev.gyre.internal.cdr;

/** Writes a primitive, an enum or a bitmask. It takes its place when opened, and can be set at any time after. */
final class ScalarWriter extends Writer {
    private final Scalar shape;
    private final int size;
    private final boolean character;
    private final long defaultBits;
    private int at;
    private long bits;
    private boolean set;

    ScalarWriter(Place place, Scalar shape) {
        super(place);
        this.shape = shape;
        this.size = shape.size();
        this.character = shape.kind() == Scalar.Kind.CHAR && size == Byte.BYTES;
        this.defaultBits = shape.defaultBits(place.defaults(), 0);
    }

    /** The same as {@link #open}, without its call to an unknown subclass. */
    void openInline() {
        markOpen();
        onOpen();
    }

    @Override
    void onOpen() {
        at = out.put(size, defaultBits);
        bits = defaultBits;
        set = false;
    }

    @Override
    void onClose() {}

    @Override
    public void putLong(long value) {
        checkCurrent();
        if (character) {
            place.checkLatin1((char) value);
        }
        out.store(at, size, value);
        bits = value;
        set = true;
    }

    @Override
    void copy(Reader value) {
        putLong(value.asLong());
    }

    long value() {
        return shape.widen(bits);
    }

    boolean isSet() {
        return set;
    }
}
