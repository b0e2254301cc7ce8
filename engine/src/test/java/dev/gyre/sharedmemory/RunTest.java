package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.RingPairs.LENT;
import static dev.gyre.testing.RingPairs.burst;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Counter;
import dev.gyre.InstanceState;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.SampleState;
import dev.gyre.Selector;
import dev.gyre.Status;
import dev.gyre.ViewState;
import dev.gyre.WriteResult;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.RingPairs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Samples of one instance that are taken as they come are shown where they lie. Nothing may tell that they are. */
@Timeout(120)
class RunTest {
    private static final Qos KEEP_LAST = Qos.reliable();
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    /** The value of the first sample that a scenario writes. Those before it begin the run. */
    private static final long NEXT = 6;

    private static final long LAST = 2000;

    @ParameterizedTest
    @ValueSource(ints = {100, LENT})
    void aSampleStaysWholeWhileItsHandlerOverflowsTheRing(int length) {
        inRun(KEEP_LAST, length, pair -> {
            showNext(pair, length, (view, _) -> {
                burst(pair, 0, NEXT + 1, LAST, length);
                assertThat(checkedValue(view)).isEqualTo(NEXT);
            });
            assertThat(takeAll(pair.reader())).containsExactly(LAST);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {100, LENT})
    void aRetainedSampleOutlivesOverflowsAndBothEndpoints(int length) {
        inRun(KEEP_LAST, length, pair -> {
            List<Sample<Reading.View>> held = new ArrayList<>();
            showNext(pair, length, (_, _) -> {
                held.add(pair.reader().retain());
                held.add(pair.reader().retain());
            });
            held.removeFirst().close();
            burst(pair, 0, NEXT + 1, LAST, length);
            assertThat(takeAll(pair.reader())).containsExactly(LAST);
            awaitAcknowledgments(pair.writer());
            pair.reader().close();
            pair.advance(5000);
            burst(pair, 0, 1, LAST, length);
            pair.writer().close();
            pair.advance(5000);

            try (var sample = held.getFirst()) {
                assertThat(checkedValue(sample.view())).isEqualTo(NEXT);
                assertThat(sample.info().sequenceNumber()).isEqualTo(NEXT);
                assertThat(sample.info().writer()).isEqualTo(pair.writer().guid());
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {100, LENT})
    void aRetainedSampleHoldsUpNeitherThoseBehindItNorItsAcknowledgment(int length) {
        inRun(KEEP_ALL, length, pair -> {
            List<Sample<Reading.View>> held = new ArrayList<>();
            burst(pair, 0, NEXT, NEXT + 9, length);
            assertThat(pair.reader().poll((_, _) -> held.add(pair.reader().retain()), 100))
                    .isEqualTo(10);
            awaitAcknowledgments(pair.writer());
            burst(pair, 0, NEXT + 10, LAST, length);

            assertThat(takeAll(pair.reader())).isEqualTo(range(NEXT + 10, LAST));
            assertThat(held).map(sample -> checkedValue(sample.view())).isEqualTo(range(NEXT, NEXT + 9));
            held.forEach(Sample::close);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {100, LENT})
    void aHandlerMayCloseItsReaderWhileTheWriterGoesOn(int length) {
        inRun(KEEP_LAST, length, pair -> {
            showNext(pair, length, (view, _) -> {
                pair.reader().close();
                pair.advance(5000);
                burst(pair, 0, NEXT + 1, LAST, length);
                try (var sample = pair.reader().retain()) {
                    assertThat(checkedValue(sample.view())).isEqualTo(NEXT);
                }
                assertThat(checkedValue(view)).isEqualTo(NEXT);
            });
            assertThat(takeAll(pair.reader())).isEmpty();
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {100, LENT})
    void aHandlerMayCloseBothParticipantsAndIsShownNoMore(int length) {
        inRun(KEEP_ALL, length, pair -> {
            burst(pair, 0, NEXT, NEXT + 5, length);
            SampleHandler<Reading.View> closing = (view, _) -> {
                pair.subscriber().close();
                pair.publisher().close();
                pair.advance(5000);
                assertThat(checkedValue(view)).isEqualTo(NEXT);
            };
            assertThat(pair.reader().poll(closing, 100)).isOne();
        });
    }

    @Test
    void aHandlerThatThrowsHasTakenOnlyItsSampleAndItsViewIsSpent() {
        inRun(KEEP_ALL, 0, pair -> {
            burst(pair, 0, NEXT, NEXT + 3, 0);
            List<Reading.View> escaped = new ArrayList<>();
            SampleHandler<Reading.View> throwing = (view, _) -> {
                escaped.add(view);
                throw new IllegalStateException("from the handler");
            };
            assertThatIllegalStateException()
                    .isThrownBy(() -> pair.reader().poll(throwing, 100))
                    .withMessage("from the handler");

            assertThatIllegalStateException().isThrownBy(escaped.getFirst()::value);
            assertThat(takeAll(pair.reader())).isEqualTo(range(NEXT + 1, NEXT + 3));
            assertThat(pair.count(Counter.SAMPLES_TAKEN)).isEqualTo(NEXT + 3);
            assertThat(pair.count(Counter.SAMPLES_RECEIVED)).isEqualTo(NEXT + 3);
        });
    }

    @Test
    void theInfoIsThatOfAnyOtherSample() {
        inRun(KEEP_LAST, 0, pair -> {
            long beforeNs = pair.publisher().wallClockNs();
            showNext(pair, 0, (_, info) -> {
                assertThat(info.sequenceNumber()).isEqualTo(NEXT);
                assertThat(info.instance()).isEqualTo(pair.writer().register(reading(0, 0, 0)));
                assertThat(List.of(info.sourceTimestampNs(), info.receptionTimestampNs()))
                        .allSatisfy(ns -> assertThat(ns)
                                .isBetween(beforeNs, pair.publisher().wallClockNs()));
                assertThat(List.of(info.viewState(), info.sampleState(), info.instanceState()))
                        .isEqualTo(List.of(ViewState.NOT_NEW, SampleState.NOT_READ, InstanceState.ALIVE));
                assertThat(info.skipped()).isZero();
            });
            burst(pair, 0, NEXT + 1, NEXT + 2, 0);
            showNext(pair, 0, (_, info) -> assertThat(info.skipped()).isEqualTo(2));
        });
    }

    @Test
    void aDisposalShowsInTheSamplesBeforeItAndTheInstanceComesBackNew() {
        inRun(KEEP_ALL, 0, pair -> {
            burst(pair, 0, NEXT, NEXT, 0);
            assertThat(pair.writer().dispose(reading(0, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            SampleHandler<Reading.View> disposed =
                    (_, info) -> assertThat(info.instanceState()).isEqualTo(InstanceState.NOT_ALIVE_DISPOSED);
            assertThat(pair.reader().poll(disposed, 1)).isOne();
            assertThat(events(pair.reader())).containsExactly("0:DISPOSED");

            showNext(pair, 0, (_, info) -> {
                assertThat(info.viewState()).isEqualTo(ViewState.NEW);
                assertThat(info.generation()).isOne();
            });
        });
    }

    @Test
    void aSampleThatWasReadIsTakenBeforeNewerOnes() {
        inRun(KEEP_ALL, 0, pair -> {
            burst(pair, 0, NEXT, NEXT, 0);
            assertThat(pair.reader().read(Selector.all(), (_, _) -> {}, 10)).isOne();
            burst(pair, 0, NEXT + 1, NEXT + 5, 0);

            assertThat(takeAll(pair.reader())).isEqualTo(range(NEXT, NEXT + 5));
        });
    }

    @Test
    void aDeadlineThatIsSetMeanwhileIsWatched() {
        inRun(KEEP_ALL, 0, pair -> {
            Qos timed = KEEP_ALL.deadline(Duration.ofMillis(100));
            pair.writer().qos(timed);
            pair.reader().qos(timed);
            pair.advance(150);

            assertThat(pair.reader().status(Status.DeadlineMissed.class).total())
                    .isOne();
        });
    }

    @Test
    void aLifespanThatIsSetMeanwhileEndsLaterSamples() {
        inRun(KEEP_ALL, 0, pair -> {
            pair.writer().qos(KEEP_ALL.lifespan(Duration.ofMillis(10)));
            pair.advance(5);
            burst(pair, 0, NEXT, NEXT, 0);
            pair.advance(20);

            assertThat(takeAll(pair.reader())).isEmpty();
        });
    }

    private static void showNext(Pair pair, int length, SampleHandler<Reading.View> handler) {
        burst(pair, 0, NEXT, NEXT, length);
        assertThat(pair.reader().poll(handler, 1)).isOne();
    }

    private static void inRun(Qos qos, int length, Consumer<Pair> scenario) {
        RingPairs.run(qos, qos, pair -> {
            for (long value = 1; value < NEXT; value++) {
                burst(pair, 0, value, value, length);
                assertThat(takeAll(pair.reader())).containsExactly(value);
            }
            scenario.accept(pair);
        });
    }
}
