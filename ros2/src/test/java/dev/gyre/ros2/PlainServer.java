package dev.gyre.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.SampleInfo;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.ros2.SimulatedRos.Program;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;

/** A server as ROS's are on Fast DDS: it keeps the last 10 requests, and knows nothing of Gyre's control frames. */
final class PlainServer {
    private static final int PID_RELATED_SAMPLE_IDENTITY = 0x0083;
    private static final int IDENTITY_LENGTH = 24;

    final DataReader<?> requests;

    PlainServer(Program program) {
        this(program, "/" + Sums.SERVICE, AddTwoInts.TYPE, request -> Optional.of(Sums.add(request)));
    }

    /** It looks for requests every 10 ms. The handler gives nothing for one that is to be dropped. */
    <Q, R> PlainServer(Program program, String name, ServiceType<Q, R> type, Function<Q, Optional<R>> handler) {
        Participant participant = program.participant();
        var replies =
                participant.writer(participant.topic("rr" + name + "Reply", type.response()), QosProfiles.SERVICES);
        requests = take(
                program,
                "rq" + name + "Request",
                type.request(),
                (request, info) -> handler.apply(request).ifPresent(response -> reply(replies, response, info)));
    }

    private static <Q, V> DataReader<V> take(
            Program program, String topic, DataType<Q, V, ?> type, BiConsumer<Q, SampleInfo> handler) {
        var reader = program.participant().reader(program.participant().topic(topic, type), QosProfiles.SERVICES);
        program.node.timer(
                Duration.ofMillis(10), () -> reader.poll((view, info) -> handler.accept(type.copyOf(view), info), 10));
        return reader;
    }

    private static <R> void reply(DataWriter<R, ?> replies, R response, SampleInfo request) {
        var identity = new UnsafeBuffer(new byte[IDENTITY_LENGTH]);
        identity.putBytes(0, request.inlineQos(PID_RELATED_SAMPLE_IDENTITY), 0, 16);
        identity.putInt(20, (int) request.sequenceNumber(), ByteOrder.LITTLE_ENDIAN);
        var options = new WriteOptions().addInlineQos(PID_RELATED_SAMPLE_IDENTITY, identity, 0, IDENTITY_LENGTH);
        assertThat(replies.write(response, options)).isEqualTo(WriteResult.WRITTEN);
    }
}
