package dev.gyre.internal.bench;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.UdpTransport;
import dev.gyre.WriteResult;
import dev.gyre.cdr.Opaque;
import java.time.Duration;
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

/**
 * From a reliable write in one participant to the take in another, over loopback UDP. One thread drives both duty
 * cycles, so the time is all the work of both ends, acknowledgments included, and none of it is waking a thread.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init")
public class WriteToTakeBenchmark {
    private static final Duration MATCH_TIMEOUT = Duration.ofSeconds(20);

    @Param({"IO_URING", "SOCKET", "NIO"})
    public UdpTransport transport;

    @Param({"64", "1048576"})
    public int size;

    private final SampleHandler<DirectBuffer> handler = (view, _) -> this.bytesTaken += view.capacity();
    private Participant sender;
    private Participant receiver;
    private DataWriter<DirectBuffer, Opaque.Builder> writer;
    private DataReader<DirectBuffer> reader;
    private DirectBuffer sample;
    private long bytesTaken;

    @Setup
    public void open() {
        ParticipantOptions options = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domainTag(UUID.randomUUID().toString())
                .transport(transport)
                .sharedMemory(false)
                .dutyCycle(DutyCycle.application());
        var type = Opaque.named("Bytes");
        sender = Participant.open(options);
        receiver = Participant.open(options);
        writer = sender.writer(sender.topic("bench", type), Qos.reliable());
        reader = receiver.reader(receiver.topic("bench", type), Qos.reliable());
        sample = new UnsafeBuffer(new byte[size]);

        long deadlineNs = System.nanoTime() + MATCH_TIMEOUT.toNanos();
        while (!writer.waitForMatch(1, Duration.ofMillis(1))) {
            receiver.poll();
            if (System.nanoTime() - deadlineNs > 0) {
                throw new IllegalStateException("the participants did not find each other");
            }
        }
    }

    @TearDown
    public void close() {
        receiver.close();
        sender.close();
    }

    @Benchmark
    public long writeToTake() {
        if (writer.write(sample) != WriteResult.WRITTEN) {
            throw new IllegalStateException("a keep-last writer refused a sample");
        }
        do {
            sender.poll();
            receiver.poll();
        } while (reader.poll(handler, 1) == 0);
        return bytesTaken;
    }
}
