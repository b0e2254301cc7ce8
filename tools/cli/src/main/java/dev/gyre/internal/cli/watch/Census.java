package dev.gyre.internal.cli.watch;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.DdsNames;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What discovery knows at one moment, without the command's own participant. */
record Census(List<ParticipantData> participants, List<EndpointData> publishers, List<EndpointData> subscribers) {
    static Census of(Participant own) {
        return new Census(
                others(own, BuiltinTopic.PARTICIPANT, ParticipantData::guid),
                others(own, BuiltinTopic.PUBLICATION, EndpointData::guid),
                others(own, BuiltinTopic.SUBSCRIPTION, EndpointData::guid));
    }

    Census on(String ddsTopic) {
        Predicate<EndpointData> isOnTopic = endpoint -> endpoint.topicName().equals(ddsTopic);
        return new Census(
                participants,
                publishers.stream().filter(isOnTopic).toList(),
                subscribers.stream().filter(isOnTopic).toList());
    }

    /** Publishers first. */
    Stream<EndpointData> endpoints() {
        return Stream.concat(publishers.stream(), subscribers.stream());
    }

    List<String> types() {
        return endpoints().map(Census::typeOf).distinct().sorted().toList();
    }

    /** An observer counts once, however many readers it has. */
    long subscriberCount() {
        return subscribers.stream()
                .map(reader -> Observer.adapts(reader) ? reader.guid().participant() : reader.guid())
                .distinct()
                .count();
    }

    /** For a message about a topic that has nobody on it. */
    String adviceOn(TopicName topic) {
        String asRos = "/" + topic.dds();
        return on(DdsNames.TOPIC.of(asRos)).endpoints().findAny().isPresent()
                ? "for the ROS topic, write " + asRos
                : "'gyre doctor " + topic.shown() + "' looks for the cause";
    }

    static String typeOf(EndpointData endpoint) {
        return TypeDescriptions.rosName(endpoint.typeName());
    }

    private static <D> List<D> others(Participant own, BuiltinTopic<D> topic, Function<D, Guid> guid) {
        return own.discovered(topic).stream()
                .filter(entity -> !guid.apply(entity).participant().equals(own.guid()))
                .toList();
    }
}
