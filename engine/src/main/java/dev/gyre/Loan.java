package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;

/**
 * Room in a writer's history, in which a sample is built with no copy. Close it exactly once, published or not. After
 * that its methods throw.
 *
 * @param <B> the builder
 */
public interface Loan<B> extends AutoCloseable {
    /** The builder, which works until the first call to {@code publish}. */
    B builder();

    /** Publishes the sample. If the writer refuses it, it stays in the loan and may be offered again. */
    @CheckReturnValue
    WriteResult publish();

    @CheckReturnValue
    WriteResult publish(WriteOptions options);

    /** Gives the memory back. A second call throws {@link IllegalStateException}. */
    @Override
    void close();
}
