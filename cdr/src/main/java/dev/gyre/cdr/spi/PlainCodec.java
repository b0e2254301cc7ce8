package dev.gyre.cdr.spi;

/**
 * The code of a struct that has no interpreted member, however deep, and so writes a plain object without a builder.
 *
 * @param <T> the plain form of a sample
 * @param <V> the view
 * @param <B> the builder
 */
public interface PlainCodec<T, V, B> extends StructCodec<T, V, B> {
    /** Where the sample would end if it began at a position. It does not check the sample. */
    long size(boolean xcdr2, long position, T sample);

    /**
     * Writes the sample at a position, and returns its end.
     *
     * @throws IllegalArgumentException if it is not a value of the type, or there is no room for it
     */
    int write(CdrOutput out, int position, T sample);
}
