package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A busy writer sends the samples of one instance in runs, which skip its checks. Nothing else shows that. */
class WriteRunTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll().maxBlockingTime(Duration.ZERO);
    private static final Qos BATCHING = KEEP_ALL.batching(Duration.ofMillis(1));

    /** Enough for a run to have begun. */
    private static final int BURST = 5;

    private record Written(int sensor, long fromNs, long toNs) {}

    static Stream<Arguments> writers() {
        return Stream.of(
                Arguments.of(Medium.SHARED_MEMORY, KEEP_ALL),
                Arguments.of(Medium.SHARED_MEMORY, BATCHING),
                Arguments.of(Medium.UDP, BATCHING));
    }

    @ParameterizedTest
    @MethodSource("writers")
    void eachSampleHasItsOwnNumberTimeAndInstanceAndIsCountedAtOnce(Medium medium, Qos qos) {
        Pair.runOver(medium, qos, KEEP_ALL, pair -> {
            Simulation simulation = pair.simulation();
            RandomGenerator random = simulation.random();
            List<Written> written = new ArrayList<>();
            int sensor = 0;
            for (long value = 1; value <= 4000; value++) {
                sensor = random.nextInt(100) == 0 ? random.nextInt(3) : sensor;
                int length = random.nextInt(random.nextInt(200) == 0 ? 1000 : 120);
                long fromNs = simulation.epochNs(simulation.nowNs());
                assertThat(pair.writer().write(reading(sensor, value, length))).isEqualTo(WriteResult.WRITTEN);
                written.add(new Written(sensor, fromNs, simulation.epochNs(simulation.nowNs())));
                assertThat(pair.writer().metrics().count(Counter.SAMPLES_WRITTEN))
                        .isEqualTo(value);
                simulation.advance(Duration.ofNanos(random.nextInt(random.nextInt(300) == 0 ? 2_000_000 : 1000)));
            }
            awaitAcknowledgments(pair.writer());

            List<Long> taken = new ArrayList<>();
            pair.reader()
                    .poll(
                            (view, info) -> {
                                Written expected = written.get(taken.size());
                                assertThat(info.sequenceNumber()).isEqualTo(view.value());
                                assertThat(info.sourceTimestampNs()).isBetween(expected.fromNs, expected.toNs);
                                assertThat(info.instance())
                                        .isEqualTo(pair.writer().register(reading(expected.sensor, 0, 0)));
                                taken.add(checkedValue(view));
                            },
                            Integer.MAX_VALUE);
            assertThat(taken).isEqualTo(range(1, written.size()));
        });
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aSampleAfterAnUnregistrationRegistersItsInstanceAgain(Medium medium, Qos qos) {
        Pair.runOver(medium, qos.maxInstances(1), KEEP_ALL, pair -> {
            burst(pair, 1);
            assertThat(pair.writer().unregister(reading(0, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            write(pair.writer(), 0, BURST + 1);

            assertThat(pair.writer().write(reading(1, 0, 0))).isEqualTo(WriteResult.TOO_MANY_INSTANCES);
        });
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aNewDeadlineHoldsForTheNextSample(Medium medium, Qos qos) {
        Pair.runOver(medium, qos, KEEP_ALL, pair -> {
            burst(pair, 1);
            pair.writer().qos(qos.deadline(Duration.ofMillis(1)));
            long changedNs = pair.simulation().nowNs();
            pair.simulation().advance(Duration.ofNanos(8000));
            write(pair.writer(), 0, BURST + 1);
            pair.simulation()
                    .advance(Duration.ofMillis(1)
                            .plusNanos(changedNs + 3000 - pair.simulation().nowNs()));

            assertThat(pair.writer().status(Status.DeadlineMissed.class).total())
                    .isZero();
        });
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aNewReaderHasTheNextSample(Medium medium, Qos qos) {
        Pair.runOver(medium, qos, KEEP_ALL, pair -> {
            burst(pair, 1);
            var local = reader(pair.publisher(), KEEP_ALL);
            burst(pair, BURST + 1);
            awaitMatch(pair.writer(), 2);
            awaitAcknowledgments(pair.writer());

            assertThat(takeAll(local)).isEqualTo(range(BURST + 1, 2 * BURST));
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 2 * BURST));
        });
    }

    @ParameterizedTest
    @MethodSource("writers")
    void theHistorysLimitHoldsExactly(Medium medium, Qos qos) {
        Pair.runOver(medium, qos.maxSamples(50), KEEP_ALL, pair -> {
            pair.simulation().pause(pair.subscriber(), true);
            range(1, 50).forEach(value -> write(pair.writer(), 0, value));
            assertThat(pair.writer().write(reading(0, 51, 0))).isEqualTo(WriteResult.BACK_PRESSURED);

            pair.simulation().pause(pair.subscriber(), false);
            assertThat(Readings.take(pair.reader(), 50)).isEqualTo(range(1, 50));
        });
    }

    @ParameterizedTest
    @MethodSource("writers")
    void aLoanIsPublishedOnlyOnceAndNotAfterItsWritersClose(Medium medium, Qos qos) {
        Pair.runOver(medium, qos, KEEP_ALL, pair -> {
            burst(pair, 1);
            try (var first = pair.writer().loan(100);
                    var second = pair.writer().loan(100)) {
                first.builder().copyFrom(reading(0, BURST + 1, 0));
                second.builder().copyFrom(reading(0, BURST + 2, 0));
                assertThat(first.publish()).isEqualTo(WriteResult.WRITTEN);
                assertThatIllegalStateException().isThrownBy(first::publish);
                pair.writer().close();
                assertThatIllegalStateException().isThrownBy(second::publish);
            }
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, BURST + 1));
        });
    }

    private static void burst(Pair pair, long first) {
        range(first, first + BURST - 1).forEach(value -> write(pair.writer(), 0, value));
    }
}
