package dev.gyre.internal.ros2.graph;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.internal.doctor.Labels;
import dev.gyre.internal.doctor.Outlines;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.internal.ros2.wire.UserData;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Lets a diagnosis speak of ROS's topics, types and nodes. */
public record RosLabels(GraphTopic graphTopic, Function<Participant, Outlines> definitions) implements Labels {
    @Override
    public String topic(String ddsName) {
        return DdsNames.TOPIC
                .rosName(ddsName)
                .or(() -> DdsNames.REQUEST.rosName(ddsName).map(service -> service + " (requests)"))
                .or(() -> DdsNames.REPLY.rosName(ddsName).map(service -> service + " (replies)"))
                .orElseGet(() -> DDS.topic(ddsName));
    }

    @Override
    public String type(String ddsName) {
        return TypeDescriptions.rosName(ddsName);
    }

    @Override
    public Map<Guid, String> nodes() {
        return graphTopic.owners();
    }

    @Override
    public Optional<String> typeHash(EndpointData endpoint) {
        // The two layouts of the graph are both read, so their hashes may differ.
        return UserData.find(endpoint.qos().userData(), UserData.TYPE_HASH)
                .filter(_ -> !endpoint.topicName().equals(GraphTopic.NAME));
    }

    @Override
    public Outlines outlines(Participant participant) {
        return definitions.apply(participant);
    }

    @Override
    public boolean isOnStandby(String ddsName) {
        return DdsNames.REQUEST.rosName(ddsName).isPresent();
    }
}
