package dev.gyre;

/** What a participant announces about one of its writers or readers. */
public interface EndpointData {
    Guid guid();

    String topicName();

    String typeName();

    /** Policies that discovery does not carry have their defaults. */
    Qos qos();

    /** Its publisher's or subscriber's policies. The partitions are in {@link #qos()} instead. */
    GroupQos groupQos();

    byte[] topicData();
}
