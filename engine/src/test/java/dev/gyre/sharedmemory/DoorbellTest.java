package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.Metrics;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.WaitSet;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A reader that sleeps is woken, and one that spins costs its writer no system call. */
@Timeout(120)
class DoorbellTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final Duration POLL_INTERVAL = Duration.ofNanos(20_000);

    /** The ways to sleep until a sample comes. */
    enum Sleep {
        WAIT_FOR_DATA,
        WAIT_SET,
        LISTENER
    }

    @Test
    void aBurstCostsASleepingReadersWriterOneDoorbellAndIdlingNone() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            pair.advance(2000);
            long before = doorbells(pair.writer());
            Metrics metrics = pair.reader().metrics();
            pair.send(0, 1, 2, 3);
            pair.advance(7);
            assertThat(metrics.count(Counter.SAMPLES_RECEIVED)).isEqualTo(3);
            pair.advance(10_000);
            assertThat(doorbells(pair.writer()) - before).isOne();
        });
    }

    @Test
    void aLostDoorbellIsRungAgain() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            pair.advance(2000);
            pair.simulation().drop(_ -> true);
            Metrics metrics = pair.reader().metrics();
            pair.send(0, 1);
            pair.advance(10);
            assertThat(metrics.count(Counter.SAMPLES_RECEIVED)).isZero();
            pair.simulation().drop(_ -> false);
            pair.advance(20);
            assertThat(metrics.count(Counter.SAMPLES_RECEIVED)).isOne();
        });
    }

    @Test
    void doorbellsStopWhileAReaderSpinsAndItsAgentTakesOverWhenItNoLongerDoes() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            exchangeSpinning(pair, 20);
            long before = doorbells(pair.writer());
            exchangeSpinning(pair, 200);
            assertThat(doorbells(pair.writer())).isEqualTo(before);

            write(pair.writer(), 0, 1);
            assertThat(pair.writer().waitForAcknowledgments(Duration.ofMillis(50)))
                    .isTrue();
        });
    }

    /** Batching holds the sample back until the sleep has begun. The simulator's waiters ask for doorbells. */
    @ParameterizedTest
    @EnumSource
    void aSleepRightAfterSpinningIsEndedByADoorbellAndNotByATimer(Sleep sleep) {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL.batching(Duration.ofMillis(1)), KEEP_ALL, pair -> {
            for (int millis = 30; millis < 36; millis++) {
                exchangeSpinning(pair, millis);
                write(pair.writer(), 0, 1);
                Simulation simulation = pair.simulation();
                long startNs = simulation.nowNs();
                sleep(
                        sleep,
                        pair.subscriber(),
                        pair.reader(),
                        isCalled -> simulation.runUntil(isCalled, PATIENCE.toNanos()));
                assertThat(Duration.ofNanos(simulation.nowNs() - startNs))
                        .isBetween(Duration.ofMillis(1), Duration.ofNanos(1_000_000 + 2 * Faults.NONE.delayNs()));
                assertThat(takeAll(pair.reader())).containsExactly(1L);
            }
        });
    }

    /** A round has a doorbell if the spinner lost its core, so one clean round is enough. */
    @ParameterizedTest
    @EnumSource
    void aSpinningThreadNeedsNoDoorbellUnderAnyDutyCycle(DutyCycle.Mode mode) {
        withRealPair(
                mode,
                (subscriber, writer, reader) -> Loopback.await("a round with no doorbell", () -> {
                    long before = doorbells(writer);
                    for (long value = 1; value <= 30; value++) {
                        write(writer, 0, value);
                        assertThat(spin(subscriber, mode, reader, Duration.ofNanos(500_000), 1))
                                .containsExactly(value);
                    }
                    return doorbells(writer) == before;
                }));
    }

    @ParameterizedTest
    @CsvSource({
        "SLEEPING, WAIT_FOR_DATA",
        "SLEEPING, WAIT_SET",
        "SLEEPING, LISTENER",
        "SPINNING, WAIT_FOR_DATA",
        "SPINNING, LISTENER",
        "APPLICATION, WAIT_FOR_DATA",
        "APPLICATION, WAIT_SET"
    })
    void aSleepingThreadIsWokenWhetherOrNotItHasJustSpun(DutyCycle.Mode mode, Sleep sleep) {
        withRealPair(mode, (subscriber, writer, reader) -> {
            for (int round = 0; round < 6; round++) {
                spin(subscriber, mode, reader, Duration.ofMillis(round % 2 * 15L), 0);
                Executor later = CompletableFuture.delayedExecutor(round, TimeUnit.MILLISECONDS);
                var writing = CompletableFuture.runAsync(() -> write(writer, 0, 1), later);
                sleep(sleep, subscriber, reader, isCalled -> Loopback.await("the listener", isCalled));
                writing.join();
                assertThat(takeAll(reader)).containsExactly(1L);
            }
        });
    }

    private interface RealScenario {
        void run(Participant subscriber, DataWriter<Reading, ?> writer, DataReader<Reading.View> reader);
    }

    private static void withRealPair(DutyCycle.Mode readersMode, RealScenario scenario) {
        ParticipantOptions options = Loopback.options(SHARED_MEMORY);
        try (var subscriber = Participant.open(options.dutyCycle(Loopback.dutyCycle(readersMode)));
                var publisher = Participant.open(options)) {
            var writer = writer(publisher, KEEP_ALL.transientLocal().autodispose(false));
            var reader = reader(subscriber, KEEP_ALL.transientLocal());
            write(writer, 0, 0);
            assertThat(take(reader, 1)).containsExactly(0L);
            Loopback.await("the path", () -> {
                spin(subscriber, readersMode, reader, Duration.ZERO, 0);
                return reader.paths().containsValue(DataPath.SHARED_MEMORY);
            });
            scenario.run(subscriber, writer, reader);
            reader.close();
        }
    }

    private static void sleep(
            Sleep sleep, Participant subscriber, DataReader<?> reader, Consumer<BooleanSupplier> await) {
        switch (sleep) {
            case WAIT_FOR_DATA -> assertThat(reader.waitForData(PATIENCE)).isTrue();
            case WAIT_SET -> {
                try (WaitSet waitSet = subscriber.waitSet()) {
                    waitSet.attach(reader.condition(Status.DataAvailable.class));
                    assertThat(waitSet.await(PATIENCE)).isTrue();
                }
            }
            case LISTENER -> {
                var isCalled = new AtomicBoolean();
                try (var _ = reader.watch(Status.DataAvailable.class, _ -> isCalled.set(true))) {
                    await.accept(isCalled::get);
                }
            }
        }
    }

    /** Polls for at least some time, and until it has some samples. */
    private static List<Long> spin(
            Participant subscriber, DutyCycle.Mode mode, DataReader<Reading.View> reader, Duration time, int samples) {
        List<Long> values = new ArrayList<>();
        long startNs = System.nanoTime();
        long elapsedNs;
        do {
            if (mode == DutyCycle.Mode.APPLICATION) {
                subscriber.poll();
            }
            values.addAll(takeAll(reader));
            elapsedNs = System.nanoTime() - startNs;
        } while (elapsedNs < (values.size() < samples ? PATIENCE : time).toNanos());
        return values;
    }

    /** A sample each millisecond, which is long enough for the agent to sleep. */
    private static void exchangeSpinning(Pair pair, int millis) {
        for (long value = 1; value <= millis; value++) {
            write(pair.writer(), 0, value);
            pair.writer().flush();
            List<Long> values = new ArrayList<>();
            for (long polls = Duration.ofMillis(1).dividedBy(POLL_INTERVAL); polls > 0; polls--) {
                values.addAll(takeAll(pair.reader()));
                pair.simulation().advance(POLL_INTERVAL);
            }
            assertThat(values).containsExactly(value);
        }
    }

    private static long doorbells(DataWriter<?, ?> writer) {
        return writer.metrics().count(Counter.DOORBELLS_RUNG);
    }
}
