package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one process sent, as lines that can be compared with another's. Each method says what it leaves out: what a
 * process is free to choose, and the ways in which Gyre differs on purpose.
 *
 * @param goalId the goal's id in this traffic
 * @param hasSpareHashes whether it announces type hashes to a distribution that has none
 */
record Summary(Recording recording, Traffic traffic, Guid participant, String goalId, boolean hasSpareHashes) {
    private static final int PID_IDENTITY = 0x0083;
    private static final int PID_OLD_IDENTITY = 0x800f;
    private static final int PADDING_COUNT_OFFSET = 3;
    private static final String PAIR_ID =
            "((?:client|service)id=) (?:(?:0|[1-9a-f][0-9a-f]?)\\.){15}(?:0|[1-9a-f][0-9a-f]?);";

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        // Fast DDS ends it with a NUL.
        traffic.changesOf(participant.withEntityId(Traffic.PARTICIPANTS)).stream()
                .limit(1)
                .forEach(self ->
                        lines.add("participant " + Announced.userDataOf(self).replace("\0", "")));
        traffic.endpointsOf(participant).forEach(endpoint -> {
            lines.add(describe(endpoint));
            if (endpoint.isWriter()) {
                lines.addAll(samples(endpoint));
            }
        });
        return lines.stream().sorted().toList();
    }

    private String describe(Announced endpoint) {
        // Gyre always gives the ids that Cyclone's nodes look for, and marks its services' endpoints as its own.
        String userData = Announced.userDataOf(endpoint.change())
                .replace("gyre=1;", "")
                .replaceAll(PAIR_ID, recording.isCyclone() ? "$1;" : "");
        // Fast DDS announces no history. Gyre has depths of its own for services and the graph.
        boolean comparesHistory = recording.isCyclone() && endpoint.topic().startsWith("rt/");
        return String.join(
                " ",
                endpoint.role(),
                endpoint.terms(),
                comparesHistory ? "history=" + endpoint.history() : "",
                hasSpareHashes ? userData.replaceAll("typehash=RIHS01_\\p{XDigit}{64};", "") : userData);
    }

    private List<String> samples(Announced writer) {
        List<Change> samples = traffic.changesOf(writer.guid());
        if (writer.topic().equals(Recording.GRAPH_TOPIC)) {
            return samples.stream().max(Comparator.comparingInt(sample -> sample.payload().length)).stream()
                    .flatMap(fullest -> recording.nodesIn(fullest).stream())
                    .map(node -> "node " + node.name() + " " + roles(node.readers()) + " " + roles(node.writers()))
                    .toList();
        }
        if (writer.topic().equals("rt/parameter_events")) {
            // Whether declarations are heard depends on how soon the peer is found.
            return samples.stream()
                    .map(sample -> new Codec<>(ParameterEvent.TYPE)
                            .decode(sample.payload())
                            .orElseThrow())
                    .filter(event -> event.newParameters.isEmpty())
                    .map(event -> "event " + event.node + event.changedParameters + event.deletedParameters)
                    .toList();
        }
        List<String> lines = new ArrayList<>();
        for (Change sample : samples) {
            lines.add("sample %s %d %s %s"
                    .formatted(writer.topic(), lines.size(), inlineQos(sample), payload(sample, writer.topic())));
        }
        return lines;
    }

    private List<String> roles(List<Guid> endpoints) {
        return endpoints.stream().map(this::roleOf).sorted().toList();
    }

    private String roleOf(Guid guid) {
        return Stream.of(traffic, recording.traffic())
                .flatMap(known -> known.endpoint(guid).stream())
                .map(Announced::role)
                .findFirst()
                .orElse("unknown " + guid);
    }

    /** Gyre always sends both forms of a sample's identity, of which Humble knows one. */
    private List<String> inlineQos(Change sample) {
        List<String> parameters = new ArrayList<>();
        for (ByteBuffer parameter : Change.split(sample.inlineQos(), 0)) {
            int id = parameter.getChar(0);
            if (id == PID_OLD_IDENTITY || (id == PID_IDENTITY && !recording.isHumble())) {
                String client = roleOf(Change.guidAt(parameter, Change.PARAMETER_HEADER));
                parameters.add("%04x=%s (%d, %d)".formatted(id, client, parameter.getInt(20), parameter.getInt(24)));
            } else if (id != PID_IDENTITY) {
                parameters.add("%04x".formatted(id));
            }
        }
        return parameters;
    }

    private String payload(Change sample, String topic) {
        byte[] payload = sample.payload().clone();
        if (topic.equals("rt/rosout")) {
            // Its time and its place in the source are the program's own.
            Log log = new Codec<>(Log.TYPE).decode(payload).orElseThrow();
            return log.level + " " + log.name + " " + log.msg;
        }
        // Gyre counts the padding at the end, as DDS-XTypes asks, and ROS does not.
        payload[PADDING_COUNT_OFFSET] = 0;
        if (topic.startsWith("rq/") && recording.isCyclone()) {
            // A client chooses its own id and numbers. A server must echo them, so those of a reply are compared.
            Arrays.fill(
                    payload, Change.ENCAPSULATION, Change.ENCAPSULATION + Recording.CYCLONE_SERVICE_HEADER, (byte) 0);
        }
        if (topic.endsWith("/send_goalReply") || topic.endsWith("/_action/status")) {
            replacePresentTime(Change.littleEndian(payload));
        }
        return HexFormat.of().formatHex(payload).replace(goalId, Recording.GOAL_ID);
    }

    /** A server stamps a goal by its own clock. */
    private static void replacePresentTime(ByteBuffer payload) {
        for (int at = 0; at + 2 * Integer.BYTES <= payload.capacity(); at += Integer.BYTES) {
            if (Math.abs(payload.getInt(at) - Instant.now().getEpochSecond()) < 600) {
                payload.putInt(at, Values.SEC).putInt(at + Integer.BYTES, Values.NANOSEC);
            }
        }
    }
}
