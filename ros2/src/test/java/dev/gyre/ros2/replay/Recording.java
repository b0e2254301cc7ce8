package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A capture of two ROS 2 processes. */
record Recording(boolean isHumble, boolean isCyclone, Traffic traffic) {
    static final String GRAPH_TOPIC = "ros_discovery_info";

    /** The id of the one goal in the captures. */
    static final String GOAL_ID = "a0a1a2a3a4a5a6a7a8a9aaabacadaeaf";

    static final int CYCLONE_SERVICE_HEADER = 16;

    /** A node as a graph sample lists it. */
    record GraphNode(String name, List<Guid> readers, List<Guid> writers) {}

    static Recording read(Path folder, String system, String scenario) throws IOException {
        return new Recording(
                system.startsWith("humble"),
                system.endsWith("cyclonedds"),
                Traffic.read(folder.resolve(system + "-" + scenario + ".pcap")));
    }

    List<Guid> participants() {
        return traffic.changes().stream()
                .map(change -> change.writer().participant())
                .distinct()
                .toList();
    }

    Guid participantOf(String node) {
        return participants().stream()
                .filter(party -> nodesIn(fullestGraph(party)).stream().anyMatch(listed -> listed.name.equals(node)))
                .findFirst()
                .orElseThrow();
    }

    Change fullestGraph(Guid participant) {
        return traffic.samples(participant, GRAPH_TOPIC).stream()
                .max(Comparator.comparingInt(sample -> sample.payload().length))
                .orElseThrow();
    }

    /** Reads a graph sample as this distribution would, without Gyre's help. */
    List<GraphNode> nodesIn(Change sample) {
        ByteBuffer in = Change.littleEndian(sample.payload()).position(Change.ENCAPSULATION);
        if (!readGid(in).equals(sample.writer().participant())) {
            throw new AssertionError("A graph sample names another participant");
        }
        List<GraphNode> nodes = new ArrayList<>();
        for (int count = in.getInt(); count > 0; count--) {
            String name = (readText(in) + "/" + readText(in)).replace("//", "/");
            nodes.add(new GraphNode(name, readGids(in), readGids(in)));
        }
        if (in.hasRemaining()) {
            throw new AssertionError("A graph sample has another layout");
        }
        return nodes;
    }

    private List<Guid> readGids(ByteBuffer in) {
        return IntStream.range(0, in.getInt()).mapToObj(_ -> readGid(in)).toList();
    }

    private Guid readGid(ByteBuffer in) {
        Guid guid = Change.guidAt(in, in.position());
        in.position(in.position() + 2 * Long.BYTES);
        if (isHumble && in.getLong() != 0) {
            throw new AssertionError("A Gid of Humble's does not end in zeros");
        }
        return guid;
    }

    private static String readText(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text).position(in.position() + Math.floorMod(-text.length, Integer.BYTES));
        return new String(text, 0, text.length - 1, StandardCharsets.UTF_8);
    }
}
