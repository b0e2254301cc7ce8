package dev.gyre.cdr;

import java.util.List;

/**
 * The type of a topic. It is immutable and thread-safe; the coders that it makes serve one thread at a time and
 * allocate nothing once warm.
 *
 * <p>Every serialized payload starts with its four-byte encapsulation header.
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

    SampleEncoder<T, B> newEncoder(DataRepresentation representation);

    SampleDecoder<V> newDecoder();

    /** A new plain sample with the view's values, which outlives it. */
    T copyOf(V view);

    /** Called only on keyed types. */
    KeyHasher newKeyHasher();

    /**
     * Compiles an expression in the SQL subset of DDS 1.4, annex B.
     *
     * @param parameters the values of {@code %0} to {@code %99}
     * @throws IllegalArgumentException if the expression or a parameter does not suit this type
     */
    default SampleFilter newFilter(String expression, List<?> parameters) {
        throw new IllegalArgumentException(name() + " has no members to filter by");
    }
}
