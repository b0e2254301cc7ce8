package com.example;

import dev.gyre.DataPath;
import dev.gyre.DutyCycle;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.WriteResult;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What the benchmarks share: their settings, and the participants at the two ends of a path. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(
        value = 1,
        jvmArgsPrepend = {
            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow" // Only JMH needs this one.
        })
public abstract class Ends {
    public enum Path {
        SAME_PARTICIPANT,
        SHARED_MEMORY,
        UDP
    }

    static final Duration TIMEOUT = Duration.ofSeconds(30);

    @Param
    public Path path;

    /** Passed to {@link Message.Sender}. */
    @Param("360")
    public int size;

    /** For UDP: also SOCKET, IO_URING or NIO. */
    @Param("AUTO")
    public UdpTransport transport;

    Participant near;
    Participant far;

    /** They keep to loopback, and their domain tag keeps other programs from matching them. */
    void open(DutyCycle dutyCycle) {
        ParticipantOptions options = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domainTag(UUID.randomUUID().toString())
                .sharedMemory(path != Path.UDP)
                .transport(transport)
                .dutyCycle(dutyCycle);
        near = Participant.open(options);
        far = path == Path.SAME_PARTICIPANT ? near : Participant.open(options);
    }

    void close() {
        far.close();
        near.close();
    }

    /** Fails if shared memory was wanted and Gyre fell back to UDP, since the figures would be of the wrong path. */
    void awaitPath(Message.Sender sender, Runnable meanwhile) {
        long deadlineNs = System.nanoTime() + TIMEOUT.toNanos();
        while (!sender.writer.waitForMatch(1, Duration.ofMillis(1))
                || sender.writer.paths().containsValue(DataPath.PENDING)) {
            meanwhile.run();
            if (System.nanoTime() - deadlineNs > 0) {
                throw new IllegalStateException("The two ends did not match");
            }
        }
        for (DataPath found : sender.writer.paths().values()) {
            if (path == Path.SHARED_MEMORY && found != DataPath.SHARED_MEMORY) {
                throw new IllegalStateException("Shared memory is not in use. " + found.description());
            }
        }
    }

    static void send(Message.Sender sender) {
        WriteResult result = sender.send();
        if (result != WriteResult.WRITTEN) {
            throw new IllegalStateException("The writer refused the message: " + result);
        }
    }
}
