package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataWriter;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.RingPairs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A reader stops looking at the rings of silent writers, and misses nothing by it. */
@Timeout(120)
class IdleRingsTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final int IDLE_WRITERS = 5;

    @Test
    void writersThatWakeAreShownAtOnceAndInTheOrderOfTheirWrites() {
        besideIdleWriters((pair, idle) -> {
            for (int round = 0; round < 3; round++) {
                long value = 0;
                for (var writer : idle) {
                    write(writer, 0, ++value);
                    write(pair.writer(), 0, ++value);
                }
                assertThat(takeAll(pair.reader())).isEqualTo(range(1, value));
                stream(pair);
            }
        });
    }

    @Test
    void oneThatWakesAloneEndsAWait() {
        besideIdleWriters((pair, idle) -> {
            write(idle.getFirst(), 0, 1);
            assertThat(pair.reader().waitForData(Duration.ZERO)).isTrue();
            assertThat(takeAll(pair.reader())).containsExactly(1L);

            assertThat(pair.reader().waitForData(Duration.ofMillis(1))).isFalse();
            write(idle.getLast(), 0, 2);
            assertThat(takeAll(pair.reader())).containsExactly(2L);
        });
    }

    @Test
    void oneThatWakesReachesAListener() {
        besideIdleWriters((pair, idle) -> {
            List<Long> values = new ArrayList<>();
            try (var _ = pair.reader().watch(Status.DataAvailable.class, _ -> values.addAll(takeAll(pair.reader())))) {
                pair.advance(500);
                write(idle.getFirst(), 0, 1);
                pair.advance(1);
                assertThat(values).containsExactly(1L);
            }
        });
    }

    @Test
    void aDisposalByOneIsShownBeforeTheNextSample() {
        besideIdleWriters((pair, idle) -> {
            write(idle.getFirst(), 1, 1);
            idle.getFirst().close();
            write(pair.writer(), 0, 2);

            assertThat(Readings.events(pair.reader())).containsExactly("1=1", "1:DISPOSED", "0=2");
        });
    }

    private static void besideIdleWriters(BiConsumer<Pair, List<DataWriter<Reading, Reading.Builder>>> scenario) {
        RingPairs.run(KEEP_ALL, KEEP_ALL, pair -> {
            var idle = Stream.generate(() -> writer(pair.publisher(), KEEP_ALL))
                    .limit(IDLE_WRITERS)
                    .toList();
            idle.forEach(writer -> awaitMatch(writer, 1));
            stream(pair);
            scenario.accept(pair, idle);
        });
    }

    /** Lets the others fall idle, and then keeps one writer busy for long enough that the reader notices. */
    private static void stream(Pair pair) {
        pair.advance(200);
        for (long value = 1; value <= 200; value++) {
            write(pair.writer(), 0, value);
            assertThat(takeAll(pair.reader())).containsExactly(value);
        }
    }
}
