package dev.gyre.internal.bench;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleState;
import dev.gyre.Selector;
import dev.gyre.WriteResult;
import dev.gyre.cdr.Opaque;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A write, and a read of the unread samples of a reader that is full of read ones. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class ReadBenchmark {
    private static final Selector UNREAD = Selector.all().sampleState(SampleState.NOT_READ);

    @Param({"10", "10000"})
    public int depth;

    private final SampleHandler<DirectBuffer> handler = (_, _) -> {};
    private final DirectBuffer sample = new UnsafeBuffer(new byte[64]);
    private Participant participant;
    private DataWriter<DirectBuffer, Opaque.Builder> writer;
    private DataReader<DirectBuffer> reader;

    @Setup
    public void open() {
        participant = Participant.open(ParticipantOptions.defaults()
                .localhostOnly(true)
                .domainTag(UUID.randomUUID().toString()));
        var topic = participant.topic("bench", Opaque.named("Bytes"));
        writer = participant.writer(topic, Qos.reliable());
        reader = participant.reader(topic, Qos.reliable().keepLast(depth));
        for (int i = 0; i < depth; i++) {
            readUnread();
        }
    }

    @TearDown
    public void close() {
        participant.close();
    }

    @Benchmark
    public void readUnread() {
        if (writer.write(sample) != WriteResult.WRITTEN || reader.read(UNREAD, handler, depth) != 1) {
            throw new IllegalStateException("the one unread sample was not shown");
        }
    }
}
