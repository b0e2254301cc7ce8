package dev.gyre.ros2;

import dev.gyre.DataWriter;
import dev.gyre.Loan;

/**
 * Publishes only while its node is active, or its {@link LifecycleHandler} is taking it into or out of that state.
 *
 * @param <T> the plain form of a sample
 * @param <B> the builder
 */
public interface LifecyclePublisher<T, B> extends AutoCloseable {
    /** Returns false if the sample was not written: the node is not active, or the writer refused it. */
    boolean write(T sample);

    /** As {@link #write}, for a loan from {@link #writer()}. */
    boolean publish(Loan<B> loan);

    /** The writer underneath, for its loans and statuses. What is written to it directly is sent in any state. */
    DataWriter<T, B> writer();

    @Override
    void close();
}
