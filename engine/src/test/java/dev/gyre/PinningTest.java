package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.testing.Loopback;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Which thread gets the CPU of an application's duty cycle. */
@Timeout(60)
@EnabledOnOs(OS.LINUX)
class PinningTest {
    private final String allCpus = cpus();
    private final String cpu = Integer.toString(firstCpu());

    private final ParticipantOptions options =
            Loopback.options().dutyCycle(DutyCycle.application().pinnedTo(firstCpu()));

    @Test
    void theThreadThatAdoptsTheCycleIsPinnedAndOthersMayPoll() {
        try (var participant = Participant.open(options);
                var meant = Executors.newSingleThreadExecutor()) {
            CompletableFuture.runAsync(participant::adoptDutyCycle, meant).join();
            participant.poll();

            assertThat(CompletableFuture.supplyAsync(PinningTest::cpus, meant).join())
                    .isEqualTo(cpu);
            assertThat(cpus()).isEqualTo(allCpus);
            assertThatIllegalStateException().isThrownBy(participant::adoptDutyCycle);
        }
    }

    @Test
    void withoutAChoiceASecondThreadThatPollsIsRefused() {
        try (var participant = Participant.open(options);
                var first = Executors.newSingleThreadExecutor()) {
            assertThat(reader(participant, Qos.reliable()).waitForData(Duration.ofMillis(10)))
                    .isFalse();
            CompletableFuture.runAsync(participant::poll, first).join();

            assertThatIllegalStateException().isThrownBy(participant::poll).withMessageContaining("adoptDutyCycle()");
            assertThat(CompletableFuture.supplyAsync(PinningTest::cpus, first).join())
                    .isEqualTo(cpu);
            assertThat(cpus()).isEqualTo(allCpus);
        }
    }

    @Test
    void aThreadThatWaitsLeavesTheCycleToThePinnedOne() {
        try (var participant = Participant.open(options.sharedMemory(false));
                var pinned = Executors.newSingleThreadExecutor();
                var other = Executors.newSingleThreadExecutor()) {
            var reader = reader(participant, Qos.reliable());
            var writer = writer(participant, Qos.reliable());
            var idle = participant.reader(participant.topic("idle", Reading.TYPE), Qos.reliable());
            other.execute(() -> idle.waitForData(Readings.PATIENCE));
            Runnable pollUntilItHasWorked = () -> {
                participant.adoptDutyCycle();
                Loopback.await("a cycle on the pinned thread", () -> {
                    participant.poll();
                    write(writer, 0, 1);
                    return participant.poll() > 0 && !takeAll(reader).isEmpty();
                });
            };
            try {
                CompletableFuture.runAsync(pollUntilItHasWorked, pinned).join();
            } finally {
                idle.close();
            }
        }
    }

    @Test
    void aVirtualThreadDoesNotPinItsCarrier() {
        try (var participant = Participant.open(options)) {
            assertThatThrownBy(CompletableFuture.runAsync(participant::poll, Thread.ofVirtual()::start)::join)
                    .hasMessageContaining("A virtual thread cannot");
        }
    }

    static int firstCpu() {
        return Integer.parseInt(cpus().split("\\D", -1)[0]);
    }

    private static String cpus() {
        try {
            return Files.readAllLines(Path.of("/proc/thread-self/status")).stream()
                    .filter(line -> line.startsWith("Cpus_allowed_list:"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
