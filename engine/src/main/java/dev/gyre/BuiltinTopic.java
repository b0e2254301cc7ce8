package dev.gyre;

/**
 * One of the four topics through which DDS shows what discovery knows.
 *
 * @param <D> what it holds for each entity
 */
public final class BuiltinTopic<D> {
    public static final BuiltinTopic<ParticipantData> PARTICIPANT = new BuiltinTopic<>("DCPSParticipant");
    public static final BuiltinTopic<EndpointData> PUBLICATION = new BuiltinTopic<>("DCPSPublication");
    public static final BuiltinTopic<EndpointData> SUBSCRIPTION = new BuiltinTopic<>("DCPSSubscription");

    /** Holds the topics that participants announce. Many vendors announce none. */
    public static final BuiltinTopic<TopicData> TOPIC = new BuiltinTopic<>("DCPSTopic");

    private final String name;

    private BuiltinTopic(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
