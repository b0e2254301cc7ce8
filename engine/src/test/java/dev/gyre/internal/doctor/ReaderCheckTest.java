package dev.gyre.internal.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Diagnosis;
import dev.gyre.Finding;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.SystemHost;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Readings;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReaderCheckTest {
    /** A writer's diagnosis does not subscribe, so only the reader's counters can show this. */
    @Test
    void aReaderThatDropsSamplesAsTheyArriveIsNotBlamedForIt() {
        ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY).sharedMemory(false);
        try (Participant publisher = LocalParticipant.open(options, behind(SystemHost.open(options)));
                Participant subscriber = Participant.open(options)) {
            var writer = Readings.writer(publisher, Qos.bestEffort().lifespan(Duration.ofSeconds(10)));
            Readings.reader(subscriber, Qos.bestEffort());
            Readings.awaitMatch(writer, 1);

            CompletableFuture<Diagnosis> diagnosis =
                    CompletableFuture.supplyAsync(() -> writer.diagnose(Duration.ofMillis(1500)));
            Loopback.await("the diagnosis", () -> {
                Readings.write(writer, 0, 1);
                return diagnosis.isDone();
            });

            assertThat(diagnosis.join().findings()).map(Finding::code).containsExactly(Finding.Code.CLOCK_MISMATCH);
        }
    }

    /** The same host, with its wall clock 15 s behind. */
    private static Host behind(Host host) {
        var clock = new Clock() {
            @Override
            public long nowNs() {
                return host.clock().nowNs();
            }

            @Override
            public long epochNs(long monotonicNs) {
                return host.clock().epochNs(monotonicNs)
                        - Duration.ofSeconds(15).toNanos();
            }
        };
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(),
                new Class<?>[] {Host.class},
                (_, method, arguments) -> method.getName().equals("clock") ? clock : method.invoke(host, arguments));
    }
}
