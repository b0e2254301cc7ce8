package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Says which of a recorded process's samples are due, now that Gyre has the other's part. A sample waits for the requests
 * and replies that came before it, and takes on the ids that Gyre chose.
 */
record Script(Recording recording, Guid replayed, Traffic live, Guid gyre) {
    private static final int GUID_LENGTH = 16;

    List<Change> due() {
        Traffic recorded = recording.traffic();
        List<Change> due = new ArrayList<>(List.of(recording.fullestGraph(replayed)));
        for (Change change : recorded.changes()) {
            String topic = recorded.topicOf(change);
            if (!topic.matches("r[tqr]/.*")) {
                continue;
            }
            if (change.writer().participant().equals(replayed)) {
                due.add(withGyresGoal(topic.startsWith("rr/") ? asReplyToGyre(change, topic) : change));
            } else if (!topic.startsWith("rt/") && live.samples(gyre, topic).isEmpty()) {
                break;
            }
        }
        return due;
    }

    /** The id of the goal that Gyre has sent, in hex. */
    Optional<String> goalId() {
        int offset = Change.ENCAPSULATION + (recording.isCyclone() ? Recording.CYCLONE_SERVICE_HEADER : 0);
        return live.changes().stream()
                .filter(change -> live.topicOf(change).endsWith("/send_goalRequest"))
                .findFirst()
                .map(request -> HexFormat.of().formatHex(request.payload(), offset, offset + GUID_LENGTH));
    }

    private Change withGyresGoal(Change change) {
        HexFormat hex = HexFormat.of();
        return goalId().map(id -> change.withPayload(
                        hex.parseHex(hex.formatHex(change.payload()).replace(Recording.GOAL_ID, id))))
                .orElse(change);
    }

    /** No service is called twice in a capture. */
    private Change asReplyToGyre(Change reply, String topic) {
        Change request = live.samples(gyre, topic.replaceFirst("^rr(.*)Reply$", "rq$1Request"))
                .getFirst();
        if (recording.isCyclone()) {
            byte[] payload = reply.payload().clone();
            System.arraycopy(
                    request.payload(),
                    Change.ENCAPSULATION,
                    payload,
                    Change.ENCAPSULATION,
                    Recording.CYCLONE_SERVICE_HEADER);
            return reply.withPayload(payload);
        }
        byte[] inlineQos = new byte[reply.inlineQos().length];
        ByteBuffer out = ByteBuffer.wrap(inlineQos).order(ByteOrder.LITTLE_ENDIAN);
        for (ByteBuffer parameter : Change.split(reply.inlineQos(), 0)) {
            out.putInt(parameter.getInt(0));
            if (parameter.capacity() > Change.PARAMETER_HEADER) {
                out.put(request.inlineQos(), Change.PARAMETER_HEADER, GUID_LENGTH)
                        .putInt(0)
                        .putInt((int) request.number());
            }
        }
        return new Change(reply.writer(), reply.number(), inlineQos, reply.payload());
    }
}
