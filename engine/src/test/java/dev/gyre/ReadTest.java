package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Status.SampleRejected;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.status.Snapshots;
import dev.gyre.testing.Events;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading without taking, selecting, and what histories hold meanwhile. */
class ReadTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final Selector UNREAD = Selector.all().sampleState(SampleState.NOT_READ);

    @ParameterizedTest
    @CsvSource({"3, '20 50 1, 40 30 0, 60 10 0'", "1, '60 10 3'"})
    void keepLastHoldsTheNewestWithTheirAgesAndTheCountSkipped(int depth, String expected) {
        Pair.run(KEEP_ALL, Qos.reliable().keepLast(depth), pair -> {
            for (int millis = 0; millis <= 60; millis += 20) {
                write(pair.writer(), 0, millis);
                pair.advance(millis < 60 ? 20 : 10);
            }
            List<String> held = new ArrayList<>();
            pair.reader()
                    .poll(
                            (view, info) -> held.add(
                                    view.value() + " " + Math.round(info.ageNs() / 1e6) + " " + info.skipped()),
                            9);
            assertThat(String.join(", ", held)).isEqualTo(expected);
        });
    }

    @Test
    void keepAllStopsAtItsLimitsAndPushesBackUntilSamplesAreTakenNotRead() {
        Pair.run(KEEP_ALL.maxSamples(1), KEEP_ALL.maxSamples(2), pair -> {
            for (int millis = 0; millis <= 40; millis += 20) {
                write(pair.writer(), 0, millis);
                pair.advance(20);
            }
            assertThat(read(pair, Selector.all())).containsExactly("0=0", "0=20");
            pair.advance(100);
            assertThat(pair.writer().write(reading(0, 60, 0))).isEqualTo(WriteResult.BACK_PRESSURED);

            assertThat(pair.events()).containsExactly("0=0", "0=20");
            awaitAcknowledgments(pair.writer());
            pair.send(0, 60);
            assertThat(pair.events()).containsExactly("0=40", "0=60");
        });
    }

    @Test
    void readSamplesGiveUpTheirRoomAtTheEndOfTheirLifespanThoughOnlyUnreadOnesAreAskedFor() {
        Pair.run(KEEP_ALL.lifespan(Duration.ofMillis(100)), KEEP_ALL.maxSamples(3), pair -> {
            write(pair.otherWriter(KEEP_ALL), 1, 0);
            pair.advance(1);
            assertThat(read(pair, UNREAD)).containsExactly("1=0");
            for (int value = 1; value <= 9; value++) {
                pair.send(0, value);
                assertThat(read(pair, UNREAD)).containsExactly("0=" + value);
                pair.advance(110);
            }
            assertThat(pair.count(Counter.SAMPLES_EXPIRED)).isZero();
            assertThat(pair.events()).containsExactly("1=0");
        });
    }

    @Test
    void readingLeavesSamplesMarkedAndDepthStillHolds() {
        Pair.run(KEEP_ALL, Qos.reliable().keepLast(2), pair -> {
            pair.send(0, 1, 2);
            assertThat(read(pair, UNREAD)).containsExactly("0=1", "0=2");
            assertThat(pair.reader().waitForData(Duration.ZERO)).isFalse();

            pair.send(0, 3);
            assertThat(read(pair, Selector.all().sampleState(SampleState.READ))).containsExactly("0=2");
            assertThat(pair.reader().waitForData(Duration.ZERO)).isTrue();
            assertThat(pair.events()).containsExactly("0=2", "0=3");
            assertThat(pair.count(Counter.SAMPLES_REPLACED)).isZero();
        });
    }

    @Test
    void selectorsPickByInstanceAndStateAndKeepInstancesTogether() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            InstanceHandle second = pair.writer().register(reading(2, 0, 0));
            for (int value = 0; value < 6; value++) {
                pair.send(1 + value % 3, value);
            }
            assertThat(pair.writer().dispose(reading(3, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(1);

            assertThat(read(pair, Selector.all().viewState(ViewState.NEW))).containsExactly("1=0", "2=1", "3=2");
            assertThat(read(pair, Selector.all()))
                    .containsExactly("1=0", "1=3", "2=1", "2=4", "3=2", "3=5", "3:DISPOSED");
            assertThat(take(pair, Selector.all().instance(second))).containsExactly("2=1", "2=4");
            assertThat(take(pair, Selector.all().instanceStates(InstanceState.ALIVE)))
                    .containsExactly("1=0", "1=3");
            assertThat(pair.events()).containsExactly("3=2", "3=5", "3:DISPOSED");
        });
    }

    @Test
    void theLatestValueCanBeReadAgainAndAgain() {
        Pair.run(KEEP_ALL, Qos.reliable(), pair -> {
            var events = new Events();
            InstanceHandle first = pair.writer().register(reading(1, 0, 0));
            assertThat(pair.reader().readLatest(events)).isFalse();
            pair.send(1, 1, 2);
            pair.send(2, 3);
            assertThat(pair.writer().dispose(reading(2, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(1);

            assertThat(pair.reader().readLatest(events)).isTrue();
            assertThat(pair.reader().readLatest(events)).isTrue();
            assertThat(pair.reader().readLatest(first, events)).isTrue();
            assertThat(pair.reader().readLatest(new InstanceHandle(9, 9), events))
                    .isFalse();
            assertThat(events.drain()).containsExactly("2=3", "2=3", "1=2");
        });
    }

    @Test
    void lostSamplesAreReportedAndCountAsSkipped() {
        Pair.runOver(Medium.UDP, Qos.bestEffort(), Qos.bestEffort().keepAll(), pair -> {
            pair.send(0, 1);
            pair.simulation().cutOff(pair.publisher(), true);
            pair.send(0, 2, 3);
            pair.simulation().cutOff(pair.publisher(), false);
            pair.send(0, 4);

            List<Long> skipped = new ArrayList<>();
            pair.reader().poll((_, info) -> skipped.add(info.skipped()), 9);
            assertThat(skipped).containsExactly(0L, 2L);
            assertThat(pair.reader().status(Status.SampleLost.class).total()).isEqualTo(2);
        });
    }

    /** The burst is longer than a ring, which otherwise loses nothing. */
    @Test
    void whatAStalledReaderMissesIsReportedAndCountsAsSkipped() {
        Pair.run(Qos.bestEffort(), Qos.bestEffort().keepAll(), pair -> {
            long last = 2L * RingLayout.MAX_CAPACITY;
            pair.send(0, 1);
            pair.simulation().stall(pair.subscriber(), true);
            pair.send(0, LongStream.range(2, last).toArray());
            pair.simulation().stall(pair.subscriber(), false);
            pair.advance(500);
            pair.send(0, last);

            List<Long> skipped = new ArrayList<>();
            long taken = pair.reader().poll((_, info) -> skipped.add(info.skipped()), Integer.MAX_VALUE);
            assertThat(skipped).filteredOn(count -> count != 0).containsExactly(last - taken);
            assertThat(pair.reader().status(Status.SampleLost.class).total()).isEqualTo(last - taken);
        });
    }

    @Test
    void eachResourceLimitNamesItselfWhenItRejects() {
        Pair.run(KEEP_ALL, Qos.bestEffort().keepAll().maxSamples(3).maxSamplesPerInstance(2), pair -> {
            pair.send(1, 1, 2, 3);
            assertThat(pair.reader().status(SampleRejected.class))
                    .isEqualTo(new Snapshots.SampleRejected(1, SampleRejected.Reason.SAMPLES_PER_INSTANCE_LIMIT));
            pair.send(2, 4, 5);
            assertThat(pair.reader().status(SampleRejected.class))
                    .isEqualTo(new Snapshots.SampleRejected(2, SampleRejected.Reason.SAMPLES_LIMIT));
            assertThat(pair.events()).containsExactly("1=1", "1=2", "2=4");
        });
    }

    @Test
    void maxSamplesBindsAKeepLastHistoryOnlyWhereNothingIsReplaced() {
        Pair.run(Qos.reliable().maxSamples(2), Qos.bestEffort().maxSamples(2), pair -> {
            pair.send(1, 1);
            pair.send(2, 2, 3);
            pair.send(3, 4);
            assertThat(pair.events()).containsExactly("1=1", "2=3");
        });
    }

    @Test
    void aKeepAllWriterPushesBackOnOneInstanceAtItsLimit() {
        Pair.run(KEEP_ALL.maxSamplesPerInstance(2).maxBlockingTime(Duration.ZERO), KEEP_ALL, pair -> {
            write(pair.writer(), 1, 1, 2);
            assertThat(pair.writer().write(reading(1, 3, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
            write(pair.writer(), 2, 4);
            awaitAcknowledgments(pair.writer());
            pair.send(1, 3);
            assertThat(pair.events()).containsExactly("1=1", "1=2", "2=4", "1=3");
        });
    }

    @Test
    void aContentFilterTakesNewParametersAsValues() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            Participant subscriber = simulation.participant();
            var filtered = subscriber.topic(Readings.TOPIC, Reading.TYPE).filtered("sensor = %0 AND value > 1", 1);
            var reader = subscriber.reader(filtered, KEEP_ALL);
            awaitMatch(writer, 1);
            write(writer, 1, 1, 2);
            write(writer, 2, 3);
            assertThat(writer.dispose(reading(2, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            awaitAcknowledgments(writer);

            assertThatThrownBy(() -> filtered.parameters(List.of("2 OR sensor = 1")))
                    .isInstanceOf(IllegalArgumentException.class);
            filtered.parameters(List.of(2));
            write(writer, 1, 4);
            write(writer, 2, 5);
            awaitAcknowledgments(writer);
            assertThat(events(reader)).containsExactly("1=2", "2=5");
            assertThat(reader.metrics().count(Counter.SAMPLES_FILTERED)).isEqualTo(3);
        });
    }

    @Test
    void waitForDataSleepsAgainAfterReadLatestOnceTheWriterHasGone() {
        Pair.run(Qos.reliable(), Qos.reliable(), pair -> {
            pair.send(1, 1);
            pair.writer().close();
            pair.advance(500);
            assertThat(pair.reader().readLatest((_, _) -> {})).isTrue();
            assertThat(pair.reader().waitForData(Duration.ZERO)).isFalse();
        });
    }

    @Test
    void waitForDataSleepsAgainAfterReadLatestPassedOverASample() {
        Pair.run(Qos.reliable().keepLast(2), Qos.reliable().keepLast(2), pair -> {
            pair.send(1, 1, 2);
            assertThat(pair.reader().readLatest((_, _) -> {})).isTrue();
            assertThat(pair.reader().waitForData(Duration.ZERO)).isFalse();
        });
    }

    @Test
    void aKeepLastReaderThatOnlyReadsIsNotFrozenByDeadInstances() {
        Pair.run(Qos.reliable(), Qos.reliable().maxInstances(2), pair -> {
            pair.send(1, 1);
            pair.send(2, 2);
            assertThat(pair.writer().unregister(reading(2, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(10);
            pair.reader().read(Selector.all(), new Events(), 100);
            pair.send(3, 3);
            pair.send(1, 4);
            pair.advance(5000);
            var events = new Events();
            pair.reader().read(Selector.all(), events, 100);
            assertThat(events.drain()).containsExactly("1=4");
            pair.send(3, 5);
            assertThat(pair.events()).containsExactly("1=4", "3=5");
        });
    }

    /** Letting the simulation run inside the handler stands for the agent's thread. */
    @Test
    void aDisposalThatArrivesDuringAPollIsShown() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            pair.send(1, 1);
            var events = new Events();
            var handler = new SampleHandler<Reading.View>() {
                @Override
                public void onSample(Reading.View view, SampleInfo info) {
                    events.onSample(view, info);
                    if (view.value() == 1) {
                        assertThat(pair.writer().dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
                        pair.send(1, 2);
                    }
                }

                @Override
                public void onInstanceState(Reading.View key, SampleInfo info) {
                    events.onInstanceState(key, info);
                }
            };
            pair.reader().poll(handler, 10);
            assertThat(events.drain()).containsExactly("1=1", "1:DISPOSED", "1=2");
        });
    }

    private static List<String> read(Pair pair, Selector selector) {
        var events = new Events();
        pair.reader().read(selector, events, Integer.MAX_VALUE);
        return events.drain();
    }

    private static List<String> take(Pair pair, Selector selector) {
        var events = new Events();
        pair.reader().take(selector, events, Integer.MAX_VALUE);
        return events.drain();
    }
}
