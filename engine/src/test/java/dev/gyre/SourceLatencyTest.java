package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Readings;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A reader's times from the source timestamp, and what it makes of its writer's clock. */
class SourceLatencyTest {
    private static final Qos QOS = Qos.reliable().keepLast(100);
    private static final long MS = 1_000_000;

    @ParameterizedTest
    @EnumSource
    void itRunsFromTheTimestampToTheFirstShowingAndOutlastsTheReader(Medium medium) {
        Pair.runOver(medium, QOS, QOS, pair -> {
            long nowNs = pair.publisher().wallClockNs();
            assertThat(pair.writer()
                            .write(Readings.reading(0, 1, 0), new WriteOptions().sourceTimestampNs(nowNs - 30 * MS)))
                    .isEqualTo(WriteResult.WRITTEN);
            pair.advance(10);
            pair.reader().read(Selector.all(), (_, _) -> {}, 1);
            pair.advance(100);
            takeAll(pair.reader());
            pair.reader().close();

            Histogram times = sourceTimes(pair);
            assertThat(times.getTotalCount()).isOne();
            assertThat(times.getMaxValue()).isCloseTo(40 * MS, within(2 * MS));
            assertThat(pair.reader()
                            .metrics()
                            .histogram(Latency.RECEIVE_TO_DELIVERY)
                            .getMaxValue())
                    .isCloseTo(10 * MS, within(MS));
            assertThat(pair.reader().metrics().clockSkewNs()).isZero();
            assertThat(pair.writer()
                            .metrics()
                            .histogram(Latency.SOURCE_TO_DELIVERY)
                            .getTotalCount())
                    .isZero();
        });
    }

    /** Each sample is taken a millisecond after its write, which hides that much of a lead. */
    @ParameterizedTest
    @CsvSource({"6, 5, 0", "3600001, 3600000, 0", "-3000, -3000, 15", "-200, 0, 15", "0, 0, 15"})
    void itSaysWhenTheWritersClockDisagreesUntilThatIsSet(long leadMs, long skewMs, long timed) {
        Pair.runOver(Medium.UDP, QOS, QOS, pair -> {
            pair.simulation().stepWallClock(pair.publisher(), Duration.ofMillis(leadMs));
            stream(pair, 15);
            assertThat(pair.reader().metrics().clockSkewNs()).isCloseTo(skewMs * MS, within(skewMs == 0 ? 0 : MS));
            assertThat(sourceTimes(pair).getTotalCount()).isEqualTo(timed);

            pair.simulation().stepWallClock(pair.publisher(), Duration.ofMillis(-leadMs));
            stream(pair, 25);
            assertThat(pair.reader().metrics().clockSkewNs()).isZero();
        });
    }

    @Test
    void neitherOldHistoryNorASlowApplicationIsTakenForAWrongClock() {
        Qos durable = QOS.durability(Durability.TRANSIENT_LOCAL);
        Pair.run(durable, durable, pair -> {
            for (int i = 0; i < 10; i++) {
                pair.send(0, i);
                pair.advance(500);
            }
            pair.advance(5000);
            var late = reader(pair.simulation().participant(), durable);
            pair.advance(2000);

            for (var reader : List.of(pair.reader(), late)) {
                assertThat(takeAll(reader)).hasSize(10);
                assertThat(reader.metrics()
                                .histogram(Latency.SOURCE_TO_DELIVERY)
                                .getMinValue())
                        .isGreaterThan(5000 * MS);
                assertThat(reader.metrics().clockSkewNs()).isZero();
            }
        });
    }

    private static void stream(Pair pair, int samples) {
        for (int i = 0; i < samples; i++) {
            pair.send(0, i);
            assertThat(takeAll(pair.reader())).hasSize(1);
            pair.advance(100);
        }
    }

    private static Histogram sourceTimes(Pair pair) {
        return pair.reader().metrics().histogram(Latency.SOURCE_TO_DELIVERY);
    }
}
