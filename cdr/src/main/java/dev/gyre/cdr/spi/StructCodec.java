package dev.gyre.cdr.spi;

/**
 * The compiled code of a final or appendable struct, which its generated class holds. It reads and writes only what Gyre
 * writes: little-endian XCDR1 or XCDR2, with every member, and only off the heap. Positions count from the start of the payload's body.
 *
 * @param <T> the plain form of a sample
 * @param <V> the view
 * @param <B> the builder
 */
public interface StructCodec<T, V, B> {
    V newView(ValueReader.Factory parts);

    /** Validates the value at a position and points the view at it. Returns its end, or a negative number. */
    int scan(V view, int position, int limit);

    /** Gives a view the interpreter, from which it reads whenever its compiled code has no payload. */
    void fallBackOn(V view, ValueReader interpreter);

    /** Whether the struct has a key that {@link #writeKey} can write. */
    default boolean writesKeys() {
        return false;
    }

    /** Scans a payload as far as the last member of its key, and writes the key. Returns false if the scan fails. */
    default boolean writeKey(V view, int limit, CdrKey key) {
        return false;
    }

    B newBuilder(ValueWriter.Factory place);

    /** Begins a value at the end of the builder's output. */
    void open(B builder);

    /** Completes the value, with defaults for whatever was not set. */
    void close(B builder);
}
