package dev.gyre.internal.ros2.lookup;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.internal.ros2.wire.UserData;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One call that may bring an endpoint's definition.
 *
 * @param service a node's {@code get_type_description}
 * @param server that node's participant
 * @param hash what to ask for: the endpoint's type, or a whole that it is part of
 */
record Question(String service, Guid server, String hash) {
    private static final String SERVICE = "/get_type_description";

    /** Releases after Jazzy announce the hash of a whole service under this key. */
    private static final String SERVICE_HASH = "sertypehash";

    /**
     * Those for the nodes that may use the endpoint's type, the likeliest first. A node answers only for its own
     * endpoints, and makes its service before them, so the nearest server before the endpoint is mostly the one.
     */
    static List<Question> about(EndpointData endpoint, String hash, Participant participant) {
        List<EndpointData> readers = participant.discovered(BuiltinTopic.SUBSCRIPTION);
        List<EndpointData> writers = participant.discovered(BuiltinTopic.PUBLICATION);
        Set<Guid> holders = Stream.concat(writers.stream(), readers.stream())
                .filter(other -> other.typeName().equals(endpoint.typeName())
                        && TypeDescriptions.hashOf(other).equals(Optional.of(hash)))
                .map(other -> other.guid().participant())
                .collect(Collectors.toSet());
        List<String> hashes = Stream.concat(Stream.of(hash), hashesOfWholes(endpoint, writers))
                .toList();
        Guid own = endpoint.guid();
        return readers.stream()
                .filter(server -> holders.contains(server.guid().participant()))
                .sorted(Comparator.comparing((EndpointData server) ->
                                !server.guid().participant().equals(own.participant()))
                        .thenComparingLong(server -> Integer.toUnsignedLong(
                                own.entityId() - server.guid().entityId())))
                .flatMap(server ->
                        DdsNames.REQUEST.rosName(server.topicName()).filter(name -> name.endsWith(SERVICE)).stream()
                                .flatMap(name -> hashes.stream()
                                        .map(each ->
                                                new Question(name, server.guid().participant(), each))))
                .toList();
    }

    /** ROS's own nodes answer for a service, and for the topic of its events, but not for its request or its response. */
    private static Stream<String> hashesOfWholes(EndpointData endpoint, List<EndpointData> writers) {
        Stream<String> ofEvents = DdsNames.REQUEST
                .rosName(endpoint.topicName())
                .or(() -> DdsNames.REPLY.rosName(endpoint.topicName()))
                .map(service -> DdsNames.TOPIC.of(service + "/_service_event"))
                .stream()
                .flatMap(events ->
                        writers.stream().filter(writer -> writer.topicName().equals(events)))
                .flatMap(writer -> TypeDescriptions.hashOf(writer).stream())
                .limit(1);
        return Stream.concat(UserData.find(endpoint.qos().userData(), SERVICE_HASH).stream(), ofEvents);
    }
}
