package dev.gyre.cdr;

import java.util.List;

/**
 * The type of a topic: a generated class's {@code TYPE}, or {@link Opaque#named}. It is immutable and thread-safe.
 *
 * @param <T> the plain, reusable form of a sample
 * @param <V> the view that reads a received sample in place
 * @param <B> the builder that writes a sample into a loan
 */
public interface DataType<T, V, B> {
    /** The name that endpoints must agree on, such as {@code sensor_msgs::msg::dds_::Imu_}. */
    String name();

    boolean isKeyed();

    /** The representations that this type reads and writes. Writers use the first unless their QoS names another. */
    List<DataRepresentation> representations();

    /** Reads samples that come from elsewhere than a reader, such as a bag. It serves one thread at a time. */
    SampleDecoder<V> newDecoder();

    /** A new plain sample with the view's values, which outlives it. */
    T copyOf(V view);

    /**
     * A view of a copy of the sample, which stays valid. It is for testing code that takes views, and allocates.
     *
     * @throws IllegalArgumentException if the sample is not a value of the type
     */
    V viewOf(T sample);

    /** The bytes that a loan needs for this sample, in the first of the {@link #representations}. */
    default int sizeOf(T sample) {
        return sizeOf(sample, representations().getFirst());
    }

    /** The length of the sample's serialized payload, with its header and padding. */
    int sizeOf(T sample, DataRepresentation representation);
}
