package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Faults;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Submessages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A keep-last writer sends most small samples of a steady stream before it stores them. That changes nothing else. */
class EarlySendTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final Qos DEEP = Qos.reliable().keepLast(500);

    @Test
    void mostSamplesLeaveBeforeTheyAreCountedAndNoneLeavesTwice() {
        Pair.runOver(Medium.UDP, DEEP, KEEP_ALL, pair -> {
            stream(pair, 1, 20);
            List<Long> countsAtSending = new ArrayList<>();
            pair.simulation().drop(datagram -> {
                List<String> parts =
                        Submessages.describe(datagram, pair.reader().guid());
                if (!parts.isEmpty() && parts.getFirst().startsWith("DATA") && datagram.bytes().length < 200) {
                    countsAtSending.add(pair.writer().metrics().count(Counter.SAMPLES_WRITTEN));
                }
                return false;
            });

            stream(pair, 21, 120);

            assertThat(countsAtSending).hasSize(100);
            assertThat(range(0, 99))
                    .filteredOn(i -> countsAtSending.get(i.intValue()) == 20 + i)
                    .hasSizeGreaterThan(90);
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 120));
        });
    }

    @Test
    void whatIsLostOrFindsTheSocketFullIsSentAgain() {
        Pair.runOver(Medium.UDP, DEEP, KEEP_ALL, pair -> {
            pair.simulation().faults(new Faults(0.05, 0, 0.05, Faults.NONE.delayNs(), 0));

            stream(pair, 1, 400);
            awaitAcknowledgments(pair.writer());

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 400));
        });
    }

    @Test
    void aBestEffortSampleThatFindsTheSocketFullIsNotLost() {
        Qos bestEffort = Qos.bestEffort().keepLast(500);
        Pair.runOver(Medium.UDP, bestEffort, bestEffort, pair -> {
            pair.simulation().faults(new Faults(0, 0, 0.1, Faults.NONE.delayNs(), 0));

            stream(pair, 1, 400);
            pair.advance(10);

            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 400));
        });
    }

    @Test
    void aReaderThatJoinsTheStreamGetsTheNextSample() {
        Pair.runOver(Medium.UDP, DEEP, KEEP_ALL, pair -> {
            stream(pair, 1, 20);
            var joiner = reader(pair.simulation().participant(), KEEP_ALL);
            awaitMatch(pair.writer(), 2);

            stream(pair, 21, 40);

            assertThat(takeAll(joiner)).isEqualTo(range(21, 40));
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, 40));
        });
    }

    @Test
    void aSampleThatTheHistoryRefusesIsNotSent() {
        Pair.runOver(
                Medium.UDP, Qos.reliable().keepLast(1).maxSamples(2).maxBlockingTime(Duration.ZERO), KEEP_ALL, pair -> {
                    stream(pair, 1, 20);
                    pair.advance(50);
                    pair.simulation().pause(pair.subscriber(), true);
                    write(pair.writer(), 1, 21);
                    write(pair.writer(), 2, 22);

                    assertThat(pair.writer().write(reading(3, 23, 0))).isNotEqualTo(WriteResult.WRITTEN);

                    pair.simulation().pause(pair.subscriber(), false);
                    awaitAcknowledgments(pair.writer());
                    assertThat(takeAll(pair.reader())).isEqualTo(range(1, 22));
                });
    }

    private static void stream(Pair pair, long first, long last) {
        for (long value = first; value <= last; value++) {
            pair.send(0, value);
        }
    }
}
