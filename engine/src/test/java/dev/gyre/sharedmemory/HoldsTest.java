package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.Sample;
import dev.gyre.WriteResult;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.WritersFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a reader may hold of a writer's memory, and what that costs the others. */
@Timeout(120)
class HoldsTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    /** A payload that is too long to travel in its frame. */
    private static final int LENT = 500;

    @ParameterizedTest
    @EnumSource
    void aSampleHandedToAnotherThreadNeverChangesWhileItsWriterGoesOnAndCloses(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        var isOver = new AtomicBoolean();
        CompletableFuture<Void> holding;
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            var writer = writer(publisher, Qos.reliable());
            var reader = reader(subscriber, Qos.reliable());
            awaitMatch(writer, 1);
            medium.checkCarries(reader);
            assertThat(writer.write(reading(0, 1, 1000))).isEqualTo(WriteResult.WRITTEN);
            awaitAcknowledgments(writer);
            Sample<Reading.View> held = reader.take();
            holding = CompletableFuture.runAsync(() -> checkUntil(isOver, held));

            for (long value = 2; value <= 2000; value++) {
                assertThat(writer.write(reading(0, value, 1000))).isEqualTo(WriteResult.WRITTEN);
                takeAll(reader);
            }
            awaitAcknowledgments(writer);
        } finally {
            isOver.set(true);
        }
        holding.join();
    }

    @Test
    void aLoanOpenWhileItsWriterClosesDoesNotGetTheMemoryOfAHeldSample() {
        Pair.runOver(SHARED_MEMORY, Qos.reliable(), Qos.reliable(), pair -> {
            assertThat(pair.writer().write(reading(0, 1, 1000))).isEqualTo(WriteResult.WRITTEN);
            try (var held = pair.reader().take();
                    var loan = pair.writer().loan(1024)) {
                pair.writer().close();
                pair.advance(2000);
                loan.builder().copyFrom(reading(0, 2, 1000));
                assertThat(checkedValue(held.view())).isOne();
            }
        });
    }

    @Test
    void pastItsHoldsAReaderCopiesUntilItLetsGo() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            range(1, RingLayout.MAX_HOLDS)
                    .forEach(value -> assertThat(pair.writer().write(reading(0, value, LENT)))
                            .isEqualTo(WriteResult.WRITTEN));
            pair.advance(10);
            assertThat(pair.count(Counter.SAMPLES_COPIED)).isZero();

            long last = RingLayout.MAX_HOLDS + 1000;
            for (long value : range(RingLayout.MAX_HOLDS + 1, last)) {
                assertThat(pair.writer().write(reading(0, value, LENT))).isEqualTo(WriteResult.WRITTEN);
                pair.advance(10);
            }
            assertThat(takeAll(pair.reader())).isEqualTo(range(1, last));
            pair.send(0, last + 1);
            assertThat(takeAll(pair.reader())).containsExactly(last + 1);
            assertThat(pair.count(Counter.SAMPLES_COPIED)).isEqualTo(1000);
        });
    }

    @Test
    void pastItsBytesAReaderCopiesToo() {
        Pair.runOver(SHARED_MEMORY, Qos.reliable(), Qos.reliable(), pair -> {
            Reading large = reading(0, 1, (16 << 20) - 100);
            long fitting = RingLayout.MAX_HELD_BYTES / large.payload.length;
            List<Sample<Reading.View>> held = new ArrayList<>();
            while (held.size() <= fitting) {
                assertThat(pair.count(Counter.SAMPLES_COPIED)).isZero();
                assertThat(pair.writer().write(large)).isEqualTo(WriteResult.WRITTEN);
                held.add(pair.reader().take());
            }
            assertThat(checkedValue(held.getLast().view())).isOne();

            held.forEach(Sample::close);
            assertThat(pair.writer().write(large)).isEqualTo(WriteResult.WRITTEN);
            pair.reader().take().close();
            assertThat(pair.count(Counter.SAMPLES_COPIED)).isOne();
        });
    }

    @ParameterizedTest
    @CsvSource({"RELIABLE, stopped", "BEST_EFFORT, stopped", "RELIABLE, full", "BEST_EFFORT, full"})
    void aStuckReaderPinsABoundedPartOfTheFileAndStarvesNobody(Reliability reliability, String how) {
        Pair.runOver(SHARED_MEMORY, Qos.reliable().keepLast(4), KEEP_ALL, pair -> {
            Participant host = pair.simulation().participant();
            var stuck = reader(host, KEEP_ALL.reliability(reliability).maxSamples(RingLayout.MAX_HOLDS + 10));
            awaitMatch(pair.writer(), 2);
            pair.simulation().pause(host, how.equals("stopped"));
            var file = WritersFile.of(pair.simulation(), pair.writer());

            long mostPinned = RingLayout.MAX_CAPACITY + RingLayout.MAX_HOLDS;
            stream(pair, 1, mostPinned + 100);
            long length = file.length();
            stream(pair, mostPinned + 101, 2 * mostPinned);
            assertThat(file.length()).isEqualTo(length);
            assertThat(pair.writer().matched()).isEqualTo(2);

            pair.simulation().pause(host, false);
            assertThat(take(stuck, RingLayout.MAX_HOLDS)).isEqualTo(range(1, RingLayout.MAX_HOLDS));
        });
    }

    @Test
    void aLeaseThatRunsOutEndsAReadersBackPressureButNotItsHolds() {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL.maxSamples(1), KEEP_ALL, pair -> {
            assertThat(pair.writer().write(reading(0, 1, LENT))).isEqualTo(WriteResult.WRITTEN);
            try (var held = pair.reader().take()) {
                pair.simulation().stall(pair.subscriber(), true);
                assertThat(pair.writer().write(reading(0, 2, LENT))).isEqualTo(WriteResult.WRITTEN);
                assertThat(pair.writer().write(reading(0, 3, LENT))).isEqualTo(WriteResult.BACK_PRESSURED);
                pair.advance(15_000);

                assertThat(range(3, 1000))
                        .map(value -> pair.writer().write(reading(0, value, LENT)))
                        .containsOnly(WriteResult.WRITTEN);
                assertThat(checkedValue(held.view())).isOne();
                assertThat(takeAll(pair.reader())).containsExactly(2L);
            }
        });
    }

    private static void stream(Pair pair, long first, long last) {
        for (long value = first; value <= last; value++) {
            assertThat(pair.writer().write(reading(0, value, LENT))).isEqualTo(WriteResult.WRITTEN);
            pair.simulation().advance(Duration.ofNanos(100_000));
            assertThat(takeAll(pair.reader())).containsExactly(value);
        }
    }

    private static void checkUntil(AtomicBoolean isOver, Sample<Reading.View> sample) {
        try (sample) {
            for (boolean isLast = false; !isLast; LockSupport.parkNanos(100_000)) {
                isLast = isOver.get();
                assertThat(checkedValue(sample.view())).isOne();
            }
        }
    }
}
