package dev.gyre.internal.ros2.action;

import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Samples;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.ros2.action_msgs.msg.GoalInfo;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The messages that carry an action's goal, result and feedback.
 *
 * @param <G> the goal
 * @param <R> the result
 * @param <F> the feedback
 */
final class Carriers<G, R, F> {
    record Pair<A, B>(A first, B second) {}

    /** One member of a carrier. */
    private record Part<T>(
            String name, Schema schema, BiConsumer<ValueWriter, T> write, Function<ValueReader, T> read) {}

    private static final Part<UUID> GOAL_ID = new Part<>(
            "goal_id",
            dev.gyre.ros2.unique_identifier_msgs.msg.UUID.SCHEMA,
            (out, id) -> out.member(0).as(ArrayBuilder.OfByte.class).copyFrom(bytesOf(id)),
            in -> idOf(in.member(0).as(ArrayView.OfByte.class).toArray(null)));

    final ServiceType<Pair<UUID, G>, Pair<Boolean, Time>> sendGoal;
    final ServiceType<UUID, Pair<Byte, R>> getResult;
    final DataType<Pair<UUID, F>, ValueReader, ValueWriter> feedback;
    private final DataType<R, ?, ?> result;

    Carriers(ActionType<G, R, F> type) {
        String action = type.goal().name().replaceFirst("Goal_$", "");
        var accepted = new Part<Boolean>("accepted", Schema.BOOLEAN, ValueWriter::putBoolean, ValueReader::asBoolean);
        var status = new Part<Byte>("status", Schema.INT8, ValueWriter::putLong, ValueReader::asByte);
        sendGoal = ServiceType.of(
                carrier(action + "SendGoal_Request_", GOAL_ID, part("goal", type.goal())),
                carrier(action + "SendGoal_Response_", accepted, part("stamp", Time.TYPE)));
        getResult = ServiceType.of(
                carrier(action + "GetResult_Request_", GOAL_ID),
                carrier(action + "GetResult_Response_", status, part("result", type.result())));
        feedback = carrier(action + "FeedbackMessage_", GOAL_ID, part("feedback", type.feedback()));
        result = type.result();
    }

    /** The result of a goal that has none. */
    R emptyResult() {
        return defaultOf(result);
    }

    static UUID idOf(GoalInfo info) {
        return idOf(info.goalId.uuid);
    }

    static GoalInfo infoOf(UUID id, Time stamp) {
        var info = new GoalInfo();
        info.goalId.uuid = bytesOf(id);
        info.stamp = stamp;
        return info;
    }

    private static UUID idOf(byte[] bytes) {
        ByteBuffer id = ByteBuffer.wrap(bytes);
        return new UUID(id.getLong(), id.getLong());
    }

    private static byte[] bytesOf(UUID id) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    private static <T, V, B> Part<T> part(String name, DataType<T, V, B> type) {
        CdrType<T, V, B> struct = struct(type);
        return new Part<>(
                name,
                struct.shape(),
                (out, value) -> struct.copy().accept(out.asBuilder(struct.newBuilder()), value),
                in -> struct.copyOf(in.asView(struct.newView())));
    }

    private static <T, V, B> CdrType<T, V, B> struct(DataType<T, V, B> type) {
        if (type instanceof CdrType<T, V, B> struct) {
            return struct;
        }
        throw new IllegalArgumentException(
                type.name() + " is not a generated type, and so cannot be part of an action");
    }

    private static <T> T defaultOf(DataType<T, ?, ?> type) {
        DataType<Boolean, ValueReader, ValueWriter> unset =
                Samples.type(struct(type).shape(), in -> in, out -> out, (_, _) -> {}, _ -> true);
        return new Codec<>(type).decode(new Codec<>(unset).encode(true)).orElseThrow();
    }

    private static <A> DataType<A, ValueReader, ValueWriter> carrier(String name, Part<A> only) {
        return Samples.type(
                Schema.struct(name, Extensibility.FINAL, Schema.member(0, only.name, only.schema)),
                in -> in,
                out -> out,
                (out, value) -> only.write.accept(out.member(0), value),
                in -> only.read.apply(in.member(0)));
    }

    private static <A, B> DataType<Pair<A, B>, ValueReader, ValueWriter> carrier(
            String name, Part<A> first, Part<B> second) {
        return Samples.type(
                Schema.struct(
                        name,
                        Extensibility.FINAL,
                        Schema.member(0, first.name, first.schema),
                        Schema.member(1, second.name, second.schema)),
                in -> in,
                out -> out,
                (out, pair) -> {
                    first.write.accept(out.member(0), pair.first);
                    second.write.accept(out.member(1), pair.second);
                },
                in -> new Pair<>(first.read.apply(in.member(0)), second.read.apply(in.member(1))));
    }
}
