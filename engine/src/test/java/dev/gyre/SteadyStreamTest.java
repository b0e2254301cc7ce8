package dev.gyre;

import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Submessages;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream at 1 kHz by UDP has few HEARTBEATs, and loses nothing by that. */
class SteadyStreamTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void fewSamplesHaveAHeartbeatAndNoneGoesAlone() {
        Pair.runOver(Medium.UDP, KEEP_ALL, KEEP_ALL, pair -> {
            stream(pair, 1, 20);
            List<List<String>> datagrams = new ArrayList<>();
            pair.simulation().drop(datagram -> {
                datagrams.add(Submessages.describe(datagram, pair.reader().guid()));
                return false;
            });

            stream(pair, 21, 340);

            assertThat(datagrams)
                    .filteredOn(parts -> parts.stream().anyMatch(part -> part.matches("HEARTBEAT .*\\.\\.\\d{2,}")))
                    .hasSizeBetween(9, 11)
                    .allMatch(parts -> parts.getFirst().startsWith("DATA"));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLostSampleIsRepairedWithinMillisecondsEvenIfItIsTheLast(boolean isLast) {
        Pair.runOver(Medium.UDP, KEEP_ALL, KEEP_ALL, pair -> {
            stream(pair, 1, 40);
            pair.simulation().drop(_ -> true);
            write(pair.writer(), 0, 41);
            pair.simulation().drop(_ -> false);
            pair.advance(1);

            if (isLast) {
                pair.advance(5);
            } else {
                stream(pair, 42, 44);
            }

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, isLast ? 41 : 44));
        });
    }

    @Test
    void aKeepLastHistoryIsAcknowledgedBeforeItTurnsOver() {
        Pair.runOver(Medium.UDP, Qos.reliable().keepLast(10), KEEP_ALL, pair -> {
            stream(pair, 1, 200);

            assertThat(pair.writer().metrics().count(Counter.SAMPLES_REPLACED)).isZero();
        });
    }

    private static void stream(Pair pair, long first, long last) {
        for (long value = first; value <= last; value++) {
            write(pair.writer(), 0, value);
            pair.advance(1);
        }
    }
}
