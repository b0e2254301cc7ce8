package dev.gyre.internal.monitor;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.Selector;
import dev.gyre.WriteResult;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Depth, age and overflow are right from outside, whatever the application has stopped doing. */
@Timeout(120)
class BacklogTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @TempDir
    Path directory;

    /** It runs only when the test does, so a sample's time of arrival lies between two readings of the clock. */
    private Participant subscriber;

    /** When a sample came: after one reading of the clock and before another. */
    private record Arrival(long afterNs, long beforeNs) {}

    @ParameterizedTest
    @EnumSource
    void theOldestSampleIsTheNextToBeTaken(Medium medium) {
        try (var host = new Watched(medium, directory)) {
            var writer = writer(host.open(), KEEP_ALL);
            var reader = reader(driven(host), KEEP_ALL.maxSamples(100));
            awaitMatch(writer);
            List<Arrival> arrivals = deliver(writer, reader, 0, 1, 0);

            for (int taken = 0; taken < 3; taken++) {
                Backlog backlog = checkOldest(host, reader, arrivals.get(taken));
                assertThat(backlog.depth()).isEqualTo(3 - taken);
                assertThat(backlog.collected()).isEqualTo(taken);
                take(reader, 1);
            }
            assertThat(host.read(reader).backlog()).isEqualTo(new Backlog(0, 100, false, Duration.ZERO, 0, 3, 0));

            checkOldest(host, reader, deliver(writer, reader, 0, 0).getFirst());
        }
    }

    @Test
    void theAgeFollowsReplacementWhileNothingIsTaken() {
        try (var host = new Watched(Medium.UDP, directory)) {
            Participant publisher = host.open();
            Qos qos = Qos.reliable().keepLast(2);
            var keyed = reader(driven(host), qos);
            var unkeyed = subscriber.reader(subscriber.topic("pulses", Pulse.TYPE), qos);
            var readings = writer(publisher, qos);
            var pulses = publisher.writer(publisher.topic("pulses", Pulse.TYPE), qos);
            awaitMatch(readings);
            awaitMatch(pulses);

            Map<DataReader<?>, Runnable> writes = Map.of(
                    keyed,
                    () -> write(readings, 0, 0),
                    unkeyed,
                    () -> assertThat(pulses.write(new Pulse())).isEqualTo(WriteResult.WRITTEN));
            writes.forEach((reader, write) -> {
                List<Arrival> arrivals =
                        Stream.generate(() -> deliver(write, reader)).limit(5).toList();
                Backlog backlog = checkOldest(host, reader, arrivals.get(3));
                assertThat(backlog).isEqualTo(new Backlog(2, 2, reader.equals(keyed), backlog.oldestAge(), 2, 0, 0));
                assertThat(host.read(reader).count(Counter.SAMPLES_REPLACED)).isEqualTo(3);
            });
        }
    }

    @Test
    void aQuietInstanceStaysTheOldestWhileAnotherIsReplaced() {
        try (var host = new Watched(Medium.UDP, directory)) {
            var writer = writer(host.open(), KEEP_ALL);
            var reader = reader(driven(host), Qos.reliable().keepLast(1));
            awaitMatch(writer);
            List<Arrival> arrivals = deliver(writer, reader, 0, 1, 0, 0, 0, 0, 0);

            assertThat(checkOldest(host, reader, arrivals.get(1)).depth()).isEqualTo(2);
            take(reader, 1);
            checkOldest(host, reader, arrivals.getLast());
        }
    }

    @Test
    void samplesThatAreReadStayInTheHistoryButAreCollected() {
        try (var host = new Watched(Medium.UDP, directory)) {
            var writer = writer(host.open(), KEEP_ALL);
            var reader = reader(driven(host), KEEP_ALL.maxSamples(100));
            awaitMatch(writer);
            Arrival first = deliver(writer, reader, 0, 0).getFirst();
            reader.read(Selector.all(), (_, _) -> {}, 10);
            deliver(writer, reader, 0);

            Backlog backlog = checkOldest(host, reader, first);
            assertThat(backlog).isEqualTo(new Backlog(3, 100, false, backlog.oldestAge(), 1, 2, 0));
            takeAll(reader);
            assertThat(host.read(reader).backlog().depth()).isZero();
        }
    }

    @Test
    void aHandlerThatIsStuckLeavesTheFiguresCurrent() {
        try (var host = new Watched(Medium.UDP, directory)) {
            var writer = writer(host.open(), KEEP_ALL);
            var reader = reader(driven(host), KEEP_ALL);
            awaitMatch(writer);
            deliver(writer, reader, 0);

            int shown = reader.poll(
                    (_, _) -> {
                        Arrival first = deliver(writer, reader, 0, 0).getFirst();
                        assertThat(checkOldest(host, reader, first).depth()).isEqualTo(2);
                    },
                    1);
            assertThat(shown).isOne();
        }
    }

    /** With the duty cycle on the application's thread, nothing in the reader's process runs at all. */
    @Test
    void aRingThatNothingDrainsShowsItsDepthAgeAndOverflow() {
        try (var host = new Watched(Medium.SHARED_MEMORY, directory)) {
            Qos qos = Qos.reliable().keepLast(10);
            Participant publisher = host.open();
            var writer = publisher.writer(publisher.topic("pulses", Pulse.TYPE), qos);
            var reader = driven(host).reader(subscriber.topic("pulses", Pulse.TYPE), qos);
            drive(() -> host.read(reader).shared() == 1 && host.read(writer).shared() == 1);

            long afterNs = System.nanoTime();
            pulse(writer, 1, 1);
            var first = new Arrival(afterNs, System.nanoTime());
            pulse(writer, 2, 4);
            Backlog backlog = checkOldest(host, reader, first);
            assertThat(backlog).isEqualTo(new Backlog(4, 10, false, backlog.oldestAge(), 4, 0, 0));

            // Far more than the ring holds, which keeps the newest 256.
            pulse(writer, 5, 744);
            afterNs = System.nanoTime();
            pulse(writer, 745, 745);
            first = new Arrival(afterNs, System.nanoTime());
            pulse(writer, 746, 1000);
            backlog = checkOldest(host, reader, first);
            assertThat(backlog).isEqualTo(new Backlog(10, 10, false, backlog.oldestAge(), 10, 0, 990));
            assertThat(host.read(reader).count(Counter.SAMPLES_RECEIVED)).isZero();
            assertThat(host.read(writer).backlog().depth()).isZero();

            List<Long> taken = new ArrayList<>();
            while (!taken.contains(1000L) && reader.waitForData(PATIENCE)) {
                reader.poll((view, _) -> taken.add(view.count()), 100);
            }
            EndpointSnapshot after = host.read(reader);
            assertThat(after.backlog().depth() + after.backlog().overrun()).isZero();
            assertThat(after.count(Counter.SAMPLES_REPLACED) + after.count(Counter.SAMPLES_LOST))
                    .isEqualTo(1000 - taken.size());
        }
    }

    @Test
    void whatWaitsForAFullReliableReaderIsNotCalledLost() {
        try (var host = new Watched(Medium.SHARED_MEMORY, directory)) {
            var writer = writer(host.open(), KEEP_ALL);
            var reader = reader(driven(host), KEEP_ALL.maxSamples(5));
            awaitMatch(writer);
            drive(() -> host.read(reader).shared() == 1);
            write(writer, 0, LongStream.rangeClosed(1, 50).toArray());

            drive(() -> reader.metrics().count(Counter.SAMPLES_RECEIVED) == 5);
            Backlog backlog = host.read(reader).backlog();
            assertThat(backlog.depth()).isEqualTo(50);
            assertThat(backlog.overrun()).isZero();
            assertThat(backlog.capacity()).isEqualTo(5);
        }
    }

    private Participant driven(Watched host) {
        subscriber = host.open(options -> options.dutyCycle(DutyCycle.application()));
        return subscriber;
    }

    private void drive(BooleanSupplier until) {
        Loopback.await("the subscriber", () -> {
            subscriber.poll();
            return until.getAsBoolean();
        });
    }

    private void awaitMatch(DataWriter<?, ?> writer) {
        drive(() -> writer.waitForMatch(1, Duration.ZERO));
    }

    /** Writes a sample of each sensor, when the one before has arrived. */
    private List<Arrival> deliver(DataWriter<Reading, ?> writer, DataReader<?> reader, int... sensors) {
        return IntStream.of(sensors)
                .mapToObj(sensor -> deliver(() -> write(writer, sensor, 0), reader))
                .toList();
    }

    private Arrival deliver(Runnable write, DataReader<?> reader) {
        long received = reader.metrics().count(Counter.SAMPLES_RECEIVED);
        long afterNs = System.nanoTime();
        write.run();
        drive(() -> reader.metrics().count(Counter.SAMPLES_RECEIVED) > received);
        return new Arrival(afterNs, System.nanoTime());
    }

    private static void pulse(DataWriter<Pulse, ?> writer, long first, long last) {
        var pulse = new Pulse();
        for (pulse.count = first; pulse.count <= last; pulse.count++) {
            assertThat(writer.write(pulse)).isEqualTo(WriteResult.WRITTEN);
        }
    }

    private static Backlog checkOldest(Watched host, Endpoint reader, Arrival arrival) {
        long startNs = System.nanoTime();
        Backlog backlog = host.read(reader).backlog();
        assertThat(backlog.oldestAge().toNanos())
                .isBetween(startNs - arrival.beforeNs(), System.nanoTime() - arrival.afterNs());
        return backlog;
    }
}
