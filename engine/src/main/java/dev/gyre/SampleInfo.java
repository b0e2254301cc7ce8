package dev.gyre;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Where and when a sample came from. Times are nanoseconds since 1970. */
public interface SampleInfo {
    Guid writer();

    /** The writer's number for the sample, from 1. */
    long sequenceNumber();

    /** When the sample was written, by the writer's clock, or its reception time if the writer did not say. */
    long sourceTimestampNs();

    long receptionTimestampNs();

    /** The value of a parameter of the sample's inline QoS, valid until the next call, or null if it has none such. */
    @Nullable
    DirectBuffer inlineQos(int parameterId);

    ByteOrder inlineQosByteOrder();
}
