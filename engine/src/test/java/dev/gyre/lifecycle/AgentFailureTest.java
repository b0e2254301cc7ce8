package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DutyCycle;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.SystemHost;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.transport.Transport;
import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An agent carries on through what passes, and otherwise its participant fails where the application sees it. */
@Timeout(120)
class AgentFailureTest {
    private final AtomicReference<Throwable> onPoll = new AtomicReference<>();
    private final AtomicReference<Throwable> onNewSender = new AtomicReference<>();

    @Test
    void aParticipantOutlivesAFullHeap() throws IOException {
        assertThat(ChildJvm.run(FullHeap.class, ChildJvm.GYRES_OPTIONS, "-Xmx48m", "-XX:+UseSerialGC"))
                .contains("threads: true, met: true, taken: [1], listened: true");
    }

    static final class FullHeap {
        private static Object[] hog;

        private FullHeap() {}

        public static void main(String[] args) throws InterruptedException {
            ParticipantOptions options = Loopback.options();
            try (var a = Participant.open(options);
                    var b = Participant.open(options)) {
                var reader = reader(b, Qos.reliable());
                var matched = new CountDownLatch(1);
                reader.watch(Status.Matched.class, _ -> matched.countDown());
                Set<Thread> before = Loopback.gyreThreads("gyre-");
                fillHeapFor(1_500_000_000);
                var writer = writer(a, Qos.reliable());
                boolean hasMet = writer.waitForMatch(1, Duration.ofSeconds(20));
                write(writer, 0, 1);
                System.out.printf(
                        "threads: %s, met: %s, taken: %s, listened: %s%n",
                        Loopback.gyreThreads("gyre-").equals(before),
                        hasMet,
                        take(reader, 1),
                        matched.await(20, TimeUnit.SECONDS));
            }
        }

        private static void fillHeapFor(long durationNs) {
            LockSupport.parkNanos(1);
            long endNs = System.nanoTime();
            for (int length = 1 << 16; length > 0; length /= 2) {
                try {
                    while (true) {
                        var next = new Object[length];
                        next[0] = hog;
                        hog = next;
                    }
                } catch (OutOfMemoryError _) {
                    endNs = System.nanoTime() + durationNs;
                }
            }
            while (System.nanoTime() < endNs) {
                LockSupport.parkNanos(10_000_000);
            }
            hog = null;
        }
    }

    @Test
    void errorsThatPassAreCountedAndLogged() {
        try (var participant = open(DutyCycle.sleeping());
                var log = new LogCapture()) {
            var reader = reader(participant, Qos.reliable().keepAll());
            var writer = writer(participant, Qos.reliable().keepAll());
            for (Throwable error : List.of(new OutOfMemoryError("full"), new IllegalStateException("odd"))) {
                onPoll.set(error);
                write(writer, 0, 1);
                Loopback.await("the error", () -> onPoll.get() == null);
                assertThat(take(reader, 1)).containsExactly(1L);
                Loopback.await(
                        "the log", () -> !log.containing(error.toString()).isEmpty());
            }
            assertThat(participant.metrics().count(Counter.ERRORS)).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void anAgentThatCannotCarryOnFailsEveryCallAndWait(DutyCycle.Mode mode) {
        Set<Thread> before = Loopback.gyreThreads("gyre-");
        try (var participant = open(Loopback.dutyCycle(mode))) {
            var writer = writer(participant, Qos.reliable());
            var idle = participant.reader(participant.topic("idle", Reading.TYPE), Qos.reliable());
            var reader = reader(participant, Qos.reliable());
            var waiting =
                    CompletableFuture.runAsync(() -> idle.waitForData(Readings.PATIENCE), Thread.ofPlatform()::start);
            awaitMatch(writer, 1);
            var cause = new NoClassDefFoundError("Gone");
            onPoll.set(cause);
            CompletableFuture.runAsync(() -> write(writer, 0, 1))
                    .exceptionally(_ -> null)
                    .join();

            assertThatThrownBy(waiting::join)
                    .hasCauseInstanceOf(GyreException.class)
                    .hasRootCause(cause);
            List<Runnable> calls = List.of(
                    () -> write(writer, 0, 2),
                    () -> takeAll(reader),
                    () -> awaitMatch(writer, 1),
                    () -> writer(participant, Qos.reliable()));
            for (Runnable call : calls) {
                assertThatThrownBy(call::run).isInstanceOf(GyreException.class).hasMessageContaining("Gone");
            }
        }
        Loopback.await("the threads to end", () -> before.containsAll(Loopback.gyreThreads("gyre-")));
    }

    @Test
    void aWriterThatCannotSendAsItClosesStillCloses() {
        try (var participant = open(DutyCycle.sleeping())) {
            var writer = writer(participant, Qos.reliable());
            onNewSender.set(new OutOfMemoryError("no native memory"));
            writer.close();

            assertThat(writer.isClosed()).isTrue();
            CompletableFuture.runAsync(writer::flush)
                    .orTimeout(20, TimeUnit.SECONDS)
                    .join();
        }
    }

    @Test
    void aParticipantThatCannotSendAsItClosesStillClosesEveryEndpoint() {
        try (var participant = open(DutyCycle.sleeping());
                var log = new LogCapture()) {
            var writer = writer(participant, Qos.reliable());
            var reader = participant.reader(participant.topic("other", Reading.TYPE), Qos.reliable());
            onNewSender.set(new OutOfMemoryError("no native memory"));
            participant.close();

            assertThat(List.of(writer.isClosed(), reader.isClosed())).containsOnly(true);
            assertThat(log.containing("A close could not release everything")).isNotEmpty();
        }
    }

    @Test
    void aWriteThatHasNoMemoryToSendWithIsSentByTheAgent() {
        try (var participant = open(DutyCycle.sleeping())) {
            var reader = reader(participant, Qos.bestEffort());
            var writer = writer(participant, Qos.bestEffort());
            awaitMatch(writer, 1);
            onNewSender.set(new OutOfMemoryError("no native memory"));
            write(writer, 0, 1);

            assertThat(take(reader, 1)).containsExactly(1L);
            onNewSender.set(null);
        }
    }

    @Test
    void anEndpointThatDiscoveryNeverRegistersIsNotReturned() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            simulation.pause(participant, true);
            assertThatThrownBy(() -> writer(participant, Qos.reliable()))
                    .isInstanceOf(GyreException.class)
                    .hasMessageContaining("Discovery has not run");

            simulation.pause(participant, false);
            simulation.advanceMillis(10);
            assertThat(participant.discovered(BuiltinTopic.PUBLICATION)).isEmpty();
        });
    }

    /** A participant whose data transport throws what the fields hold: once for a poll, and always for a sender. */
    private Participant open(DutyCycle dutyCycle) {
        ParticipantOptions options = Loopback.options(Medium.UDP).dutyCycle(dutyCycle);
        Host host = SystemHost.open(options);
        Transport transport = proxy(Transport.class, host.dataTransport(), method -> switch (method) {
            case "poll" -> onPoll.getAndSet(null);
            case "newSender" -> onNewSender.get();
            default -> null;
        });
        return LocalParticipant.open(
                options, proxy(Host.class, host, method -> method.equals("dataTransport") ? transport : null));
    }

    /** For each method's name the function gives what to throw, what to return, or null to call the real one. */
    private static <T> T proxy(Class<T> type, T real, Function<String, Object> outcomes) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    Object outcome = outcomes.apply(method.getName());
                    if (outcome instanceof Throwable error) {
                        throw error;
                    }
                    try {
                        return outcome == null ? method.invoke(real, arguments) : outcome;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
