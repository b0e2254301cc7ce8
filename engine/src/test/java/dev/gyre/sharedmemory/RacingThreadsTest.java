package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.WriteResult;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One thread writes, one polls and one meddles. Nothing is shown torn, twice or out of order, and all is counted. */
@Timeout(120)
class RacingThreadsTest {
    private static final long WRITING_NS = Long.getLong("gyre.raceMillis", 500) * 1_000_000;
    private static final Executor NEW_THREAD =
            task -> Thread.ofPlatform().daemon().start(task);

    /** Around each length at which a frame changes its form. */
    private static final int[] LENGTHS = {0, 8, 56, 57, 200, 440, 441, 3000};

    @ParameterizedTest
    @CsvSource({
        "0, 1, false",
        "1, 1, false",
        "1, 200, false",
        "300, 1, false",
        "0, 200, true",
        "1, 1, true",
        "1, 200, true",
        "300, 1, true"
    })
    void everySampleIsWholeAndInOrder(int depth, int sensors, boolean isLocal) {
        Qos qos = depth == 0 ? Qos.reliable().keepAll() : Qos.reliable().keepLast(depth);
        ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY);
        try (var publisher = Participant.open(options);
                var other = Participant.open(options)) {
            Participant subscriber = isLocal ? publisher : other;
            var writer = writer(publisher, qos);
            var reader = reader(subscriber, qos);
            awaitMatch(writer, 1);

            var writing = CompletableFuture.supplyAsync(() -> writeForAWhile(writer, sensors), NEW_THREAD);
            var meddling = CompletableFuture.runAsync(
                    () -> {
                        for (int round = 0; !writing.isDone(); round++) {
                            meddle(round, subscriber, reader);
                        }
                    },
                    NEW_THREAD);
            var checker = new Checker(reader);
            var random = new SplittableRandom(1);
            long endNs = System.nanoTime() + WRITING_NS + Readings.PATIENCE.toNanos();
            while (checker.last != writing.getNow(-1L) && System.nanoTime() - endNs < 0) {
                reader.poll(checker, 1 + random.nextInt(50));
            }
            meddling.join();
            checker.releaseUntil(0);

            long written = writing.join();
            assertThat(checker.last).isEqualTo(written);
            assertThat(reader.metrics().count(Counter.SAMPLES_TAKEN)).isEqualTo(checker.shown);
            assertThat(reader.metrics().count(Counter.SAMPLES_LOST)
                            + reader.metrics().count(Counter.SAMPLES_REPLACED))
                    .isEqualTo(written - checker.shown)
                    .isEqualTo(depth == 0 ? 0 : checker.skipped);
            assertThat(publisher.metrics().count(Counter.ERRORS)).isZero();
            assertThat(other.metrics().count(Counter.ERRORS)).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eitherEndMayBeClosedUnderThem(boolean isLocal) {
        ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY);
        var random = new SplittableRandom(3);
        try (var publisher = Participant.open(options);
                var other = Participant.open(options)) {
            for (long endNs = System.nanoTime() + WRITING_NS; System.nanoTime() - endNs < 0; ) {
                Qos qos = random.nextBoolean() ? Qos.reliable() : Qos.reliable().keepAll();
                var writer = writer(publisher, qos);
                var reader = reader(isLocal ? publisher : other, qos);
                awaitMatch(writer, 1);
                int length = LENGTHS[random.nextInt(LENGTHS.length)];
                var checker = new Checker(reader);
                var writing = CompletableFuture.runAsync(() -> writeUntilClosed(writer, length), NEW_THREAD);
                var polling = CompletableFuture.runAsync(
                        () -> {
                            while (!reader.isClosed()) {
                                reader.poll(checker, 100);
                            }
                        },
                        NEW_THREAD);

                for (Endpoint end : random.nextBoolean() ? List.of(reader, writer) : List.of(writer, reader)) {
                    LockSupport.parkNanos(random.nextInt(5_000_000));
                    end.close();
                }
                writing.join();
                polling.join();
                checker.releaseUntil(0);
            }
            assertThat(publisher.metrics().count(Counter.ERRORS)).isZero();
            assertThat(other.metrics().count(Counter.ERRORS)).isZero();
        }
    }

    private static void writeUntilClosed(DataWriter<Reading, ?> writer, int length) {
        assertThatIllegalStateException()
                .isThrownBy(() -> {
                    for (long written = 0; written < 10_000_000; ) {
                        written += writer.write(reading(0, written + 1, length)) == WriteResult.WRITTEN ? 1 : 0;
                    }
                })
                .withMessage("The writer is closed");
    }

    /** Bursts overflow the ring, and a slow stream lets the reader take each sample where it lies. */
    private static long writeForAWhile(DataWriter<Reading, ?> writer, int sensors) {
        var random = new SplittableRandom(2);
        long written = 0;
        for (long endNs = System.nanoTime() + WRITING_NS; System.nanoTime() - endNs < 0; ) {
            boolean isBurst = random.nextBoolean();
            for (int left = isBurst ? random.nextInt(3000) : 50; left > 0; left--) {
                int sensor = random.nextInt(8) == 0 ? random.nextInt(sensors) : 0;
                Reading next = reading(sensor, written + 1, LENGTHS[random.nextInt(LENGTHS.length)]);
                written += writer.write(next) == WriteResult.WRITTEN ? 1 : 0;
                LockSupport.parkNanos(isBurst ? 0 : 1000);
            }
        }
        return written;
    }

    private static void meddle(int round, Participant subscriber, DataReader<Reading.View> reader) {
        switch (round % 5) {
            case 0 ->
                assertThat(reader.status(Status.SampleRejected.class).total()).isZero();
            case 1 ->
                assertThat(reader.metrics().count(Counter.SAMPLES_MALFORMED)).isZero();
            case 2 -> reader.waitForData(Duration.ofMillis(1));
            case 3 -> writer(subscriber, reader.qos()).close();
            default -> {
                try (var visitor = reader(subscriber, reader.qos())) {
                    visitor.waitForData(Duration.ofMillis(5));
                    Readings.takeAll(visitor);
                }
            }
        }
        LockSupport.parkNanos(3_000_000);
    }

    private static final class Checker implements SampleHandler<Reading.View> {
        private final Queue<Sample<Reading.View>> held = new ArrayDeque<>();
        private final DataReader<Reading.View> reader;
        long last;
        long shown;
        long skipped;

        Checker(DataReader<Reading.View> reader) {
            this.reader = reader;
        }

        @Override
        public void onSample(Reading.View view, SampleInfo info) {
            assertThat(checkedValue(view)).isEqualTo(info.sequenceNumber()).isGreaterThan(last);
            last = info.sequenceNumber();
            skipped += info.skipped();
            if (++shown % 100 < 3) {
                held.add(reader.retain());
            }
            releaseUntil(shown % 100 < 20 ? 3 : 0);
        }

        void releaseUntil(int left) {
            while (held.size() > left) {
                try (var sample = held.remove()) {
                    assertThat(checkedValue(sample.view()))
                            .isEqualTo(sample.info().sequenceNumber());
                }
            }
        }
    }
}
