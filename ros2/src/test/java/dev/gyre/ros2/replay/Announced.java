package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.RtpsTime;
import java.nio.charset.StandardCharsets;

/** A writer or a reader as discovery told of it. A policy that was left out has the specification's default. */
record Announced(Guid guid, boolean isWriter, String topic, Change change) {
    private static final int BEST_EFFORT = 1;
    private static final int RELIABLE = 2;
    private static final int KEEP_ALL = 1;

    static Announced of(Change change, boolean isWriter) {
        ParameterList parameters = change.parameters();
        ParameterValue guid = parameters.require(Pid.ENDPOINT_GUID);
        return new Announced(
                new Guid(guid.readOctets8(), guid.readOctets8()),
                isWriter,
                parameters.require(Pid.TOPIC_NAME).readString(),
                change);
    }

    static String userDataOf(Change change) {
        return change.parameters()
                .find(Pid.USER_DATA)
                .map(value -> new String(value.readOctetSequence(), StandardCharsets.UTF_8))
                .orElse("");
    }

    String role() {
        return (isWriter ? "writer of " : "reader of ") + topic;
    }

    boolean isReliable() {
        return kind(Pid.RELIABILITY, isWriter ? RELIABLE : BEST_EFFORT) == RELIABLE;
    }

    /** All that matching depends on. */
    String terms() {
        ParameterList parameters = change.parameters();
        String liveliness = parameters
                .find(Pid.LIVELINESS)
                .map(value -> value.readInt() + "/" + value.readDurationNs())
                .orElse("0/" + RtpsTime.INFINITE_NS);
        int representation = parameters
                .find(Pid.DATA_REPRESENTATION)
                .flatMap(value ->
                        value.readSequence(ParameterValue::readShort).stream().findFirst())
                .orElse(0);
        return "%s kind=%d reliable=%b durability=%d deadline=%d lifespan=%d liveliness=%s ownership=%d representation=%d"
                .formatted(
                        parameters.require(Pid.TYPE_NAME).readString(),
                        guid.entityId() & 0xff,
                        isReliable(),
                        kind(Pid.DURABILITY, 0),
                        durationNs(Pid.DEADLINE),
                        isWriter ? durationNs(Pid.LIFESPAN) : 0,
                        liveliness,
                        kind(Pid.OWNERSHIP, 0),
                        representation);
    }

    String history() {
        return change.parameters()
                .find(Pid.HISTORY)
                .map(value -> value.readInt() == KEEP_ALL ? "all" : Integer.toString(value.readInt()))
                .orElse("1");
    }

    private int kind(int policy, int byDefault) {
        return change.parameters().find(policy).map(ParameterValue::readInt).orElse(byDefault);
    }

    private long durationNs(int policy) {
        return change.parameters()
                .find(policy)
                .map(ParameterValue::readDurationNs)
                .orElse(RtpsTime.INFINITE_NS);
    }
}
