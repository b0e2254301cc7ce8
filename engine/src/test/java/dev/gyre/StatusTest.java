package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Status.DataAvailable;
import dev.gyre.Status.Matched;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Readings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Listeners and wait sets. */
@Timeout(120)
class StatusTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void aConditionHoldsUntilItsStatusIsAskedForOrItsDataIsShown() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            Condition matched = pair.reader().condition(Matched.class);
            Condition data = pair.reader().condition(DataAvailable.class);
            try (WaitSet waitSet = pair.subscriber().waitSet()) {
                waitSet.attach(matched);
                waitSet.attach(data);
                assertThat(waitSet.await(Duration.ZERO)).isTrue();
                assertThat(pair.reader().status(Matched.class).current()).isOne();
                assertThat(waitSet.await(Duration.ofSeconds(1))).isFalse();

                write(pair.writer(), 0, 1);
                assertThat(waitSet.await(Duration.ofSeconds(1))).isTrue();
                assertThat(List.of(matched.isTriggered(), data.isTriggered())).containsExactly(false, true);
                waitSet.detach(data);
                assertThat(waitSet.await(Duration.ZERO)).isFalse();
                takeAll(pair.reader());
                assertThat(data.isTriggered()).isFalse();
            }
            assertThatThrownBy(() -> pair.writer().status(DataAvailable.class))
                    .hasMessage("A writer has no status DataAvailable");
        });
    }

    @Test
    void aListenerThatThrowsIsCalledAgainUntilItsWatchCloses() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            List<Long> values = new ArrayList<>();
            pair.send(0, 1);
            Watch watch = pair.reader().watch(DataAvailable.class, _ -> {
                values.addAll(takeAll(pair.reader()));
                throw new IllegalStateException("a faulty listener");
            });
            pair.advance(1);
            pair.send(0, 2);
            watch.close();
            pair.send(0, 3);
            assertThat(values).containsExactly(1L, 2L);
            assertThat(pair.subscriber().metrics().count(Counter.ERRORS)).isEqualTo(2);
        });
    }

    @ParameterizedTest
    @EnumSource
    void aStuckListenerStopsNeitherSamplesNorDiscoveryNorAClose(Medium medium) throws InterruptedException {
        var isStuck = new CountDownLatch(1);
        var release = new CompletableFuture<Void>();
        ParticipantOptions options = Loopback.options(medium);
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            var reader = reader(subscriber, KEEP_ALL);
            reader.watch(DataAvailable.class, _ -> {
                isStuck.countDown();
                release.join();
            });
            for (long value = 1; value <= 3; value++) {
                var writer = writer(publisher, KEEP_ALL);
                awaitMatch(writer, 1);
                medium.checkCarries(writer);
                write(writer, 0, value);
                awaitAcknowledgments(writer);
                isStuck.await();
            }
            assertThat(takeAll(reader)).containsExactly(1L, 2L, 3L);
        } finally {
            release.complete(null);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "UDP, data",
        "SHARED_MEMORY, data",
        "UDP, guard",
        "UDP, close",
        "UDP, participant",
        "SHARED_MEMORY, participant"
    })
    void aSleepingWaitIsEndedFromAnotherThread(Medium medium, String cause) {
        ParticipantOptions options = Loopback.options(medium);
        var participant = Participant.open(options);
        try (participant;
                var publisher = Participant.open(options);
                WaitSet waitSet = participant.waitSet()) {
            var writer = writer(publisher, KEEP_ALL);
            GuardCondition guard = participant.guardCondition();
            waitSet.attach(guard);
            waitSet.attach(reader(participant, KEEP_ALL).condition(DataAvailable.class));
            Readings.awaitMatch(writer, 1);
            medium.checkCarries(writer);
            Runnable end = switch (cause) {
                case "data" -> () -> write(writer, 0, 1);
                case "guard" -> () -> guard.set(true);
                case "close" -> waitSet::close;
                default -> participant::close;
            };
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(end);
            assertThat(waitSet.await(Duration.ofDays(1)))
                    .isEqualTo(List.of("data", "guard").contains(cause));
        }
    }
}
