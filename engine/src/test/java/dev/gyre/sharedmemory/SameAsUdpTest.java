package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Selector;
import dev.gyre.WriteResult;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.RingPairs;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** By UDP each sample enters the history as it arrives. A reader that takes from rings must show just the same. */
@Timeout(120)
class SameAsUdpTest {
    private static final int STEPS = 400;
    private static final int SENSORS = 4;
    private static final List<Qos> POLICIES = List.of(
            Qos.reliable(),
            Qos.reliable().keepLast(3),
            Qos.reliable().keepAll(),
            Qos.bestEffort(),
            Qos.bestEffort().keepAll().maxSamples(4),
            Qos.reliable().keepLast(2).maxInstances(2));

    static LongStream seeds() {
        return Simulation.seeds(12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomProgramSeesTheSame(long seed) {
        Qos offered = Qos.reliable().keepAll().autodispose(false);
        Qos requested = POLICIES.get((int) (seed % POLICIES.size()));
        List<String> expected = new ArrayList<>();
        Pair.runOver(Medium.UDP, offered, requested, pair -> expected.addAll(run(pair, seed, 1)));

        RingPairs.run(offered, requested, pair -> {
            List<String> actual = run(pair, seed, 0);
            for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
                assertThat(actual.get(i))
                        .as("with -Dgyre.seed=%d, after %s", seed, actual.subList(Math.max(0, i - 8), i))
                        .isEqualTo(expected.get(i));
            }
            assertThat(actual).hasSameSizeAs(expected);
        });
    }

    private static List<String> run(Pair pair, long seed, int millisToArrive) {
        var second = writer(pair.publisher(), pair.writer().qos());
        awaitMatch(second, 1);
        pair.advance(200);
        var random = new SplittableRandom(seed);
        var log = new Log(pair.reader());
        for (int step = 1; step <= STEPS; step++) {
            var writer = random.nextInt(STEPS) < step / 20 ? second : pair.writer();
            int sensor = random.nextInt(12) == 0 ? random.nextInt(SENSORS) : 0;
            Reading sample = reading(sensor, step, random.nextInt(4) * 200);
            WriteResult result = switch (random.nextInt(40)) {
                case 0 -> writer.dispose(sample);
                case 1 -> writer.unregister(sample);
                default -> writer.write(sample);
            };
            log.lines.add("step " + step + " " + result);
            pair.advance(random.nextInt(50) == 0 ? 10 : millisToArrive);
            if (random.nextInt(4) > 0) {
                log.look(random);
            }
        }
        return log.lines;
    }

    private static final class Log implements SampleHandler<Reading.View> {
        final List<String> lines = new ArrayList<>();
        private final DataReader<Reading.View> reader;

        Log(DataReader<Reading.View> reader) {
            this.reader = reader;
        }

        void look(RandomGenerator random) {
            int limit = random.nextInt(4) == 0 ? 1 : 100;
            lines.add(
                    switch (random.nextInt(40)) {
                        case 0 -> "read " + reader.read(Selector.all(), this, limit);
                        case 1 -> "selected " + reader.take(Selector.all(), this, limit);
                        case 2 -> "latest " + reader.readLatest(this);
                        case 3, 4 -> "has data " + (mayReject() || reader.waitForData(Duration.ZERO));
                        case 5, 6 -> "held " + hold();
                        case 7 -> "counts " + counts();
                        default -> "polled " + reader.poll(this, limit);
                    });
        }

        @Override
        public void onSample(Reading.View view, SampleInfo info) {
            note(view.sensor() + "=" + checkedValue(view), info);
        }

        @Override
        public void onInstanceState(Reading.View key, SampleInfo info) {
            note(key.sensor() + ":", info);
        }

        /** A sample in a ring ends a wait, even if the history then has no room for it. */
        private boolean mayReject() {
            return reader.qos().maxInstances() < SENSORS || reader.qos().maxSamples() < STEPS;
        }

        private boolean hold() {
            try (var sample = reader.take()) {
                if (sample != null) {
                    onSample(sample.view(), sample.info());
                }
                return sample != null;
            }
        }

        private List<Long> counts() {
            return Stream.of(Counter.values())
                    .filter(counter -> counter.name().startsWith("SAMPLES_"))
                    .map(reader.metrics()::count)
                    .toList();
        }

        private void note(String what, SampleInfo info) {
            lines.add("%s #%d %s %s %s generation %d skipped %d"
                    .formatted(
                            what,
                            info.sequenceNumber(),
                            info.instanceState(),
                            info.viewState(),
                            info.sampleState(),
                            info.generation(),
                            info.skipped()));
        }
    }
}
