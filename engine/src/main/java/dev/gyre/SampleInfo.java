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

    /** When the sample reached this host, however long it then waited in a socket or in shared memory. */
    long receptionTimestampNs();

    /** How long ago the sample reached this host, by the monotonic clock. */
    long ageNs();

    /**
     * How many samples were passed over between the last one shown of this instance and this one: replaced, expired or
     * time-filtered. Lost samples, whose instance is unknown, count towards the next that comes from their writer.
     */
    long skipped();

    InstanceHandle instance();

    /** The instance's state when the sample was shown, which may be later than the sample. */
    InstanceState instanceState();

    ViewState viewState();

    SampleState sampleState();

    /** How many times the reader had seen the instance come back to life when this sample arrived. */
    int generation();

    /** The value of a parameter of the sample's inline QoS, valid until the next call, or null if it has none such. */
    @Nullable
    DirectBuffer inlineQos(int parameterId);

    ByteOrder inlineQosByteOrder();
}
