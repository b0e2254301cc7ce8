package dev.gyre.sharedmemory;

import static dev.gyre.testing.MatchPaths.awaitPath;
import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.discovery.UdpFallbacks;
import dev.gyre.testing.Faults;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.WrappedMemory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A match stays in shared memory while space is only short, and returns to it after there was none. */
class SpaceTest {
    private static final int MIB = 1 << 20;
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final ParticipantOptions PATIENT =
            ParticipantOptions.defaults().leaseDuration(Duration.ofHours(1));

    @AutoClose
    private final LogCapture log = new LogCapture();

    private long space;

    static LongStream seeds() {
        return Simulation.seeds(30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void leavingAndReturningInMidStreamLosesAndDoublesNothing(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            RandomGenerator random = simulation.random();
            boolean isReliable = seed % 3 != 0;
            Qos qos = !isReliable ? Qos.bestEffort().keepAll() : seed % 3 == 1 ? KEEP_ALL : KEEP_ALL.transientLocal();
            if (isReliable) {
                simulation.faults(Faults.random(random));
            }
            space = random.nextBoolean() ? 0 : Long.MAX_VALUE;
            var writer = writer(limited(simulation), qos);
            Participant subscriber = simulation.participant(PATIENT);
            var readers = List.of(reader(subscriber, qos), reader(subscriber, qos));
            List<List<Long>> values = List.of(new ArrayList<>(), new ArrayList<>());
            awaitMatch(writer, 2);
            long written = 0;
            for (int round = 0; round < 4; round++) {
                DataPath path = round % 2 == 0 ? DataPath.UDP_NO_SPACE : DataPath.SHARED_MEMORY;
                space = round % 2 == 0 ? 0 : Long.MAX_VALUE;
                for (int extra = 5;
                        extra > 0;
                        extra -= writer.paths().values().stream().allMatch(path::equals) ? 1 : 0) {
                    assertThat(written).as("samples before the path changes").isLessThan(2000);
                    write(writer, ++written, random.nextBoolean() ? 100 : 1000 << (2 * (round / 2)));
                    simulation.advanceMillis(random.nextBoolean() ? 0 : random.nextInt(200));
                    int which = random.nextInt(2);
                    values.get(which).addAll(takeAll(readers.get(which)));
                }
                readers.forEach(reader -> awaitPath(simulation, writer, reader, path));
            }
            for (int i = 0; i < 2; i++) {
                values.get(i)
                        .addAll(take(
                                readers.get(i), (int) written - values.get(i).size()));
                assertThat(values.get(i)).isEqualTo(range(1, written));
                assertThat(readers.get(i).metrics().count(Counter.SAMPLES_LOST)).isZero();
            }
            simulation.advanceMillis(1000);
            assertThat(subscriber.discovered(BuiltinTopic.PARTICIPANT))
                    .filteredOn(known -> known.guid().equals(subscriber.guid()))
                    .allMatch(known -> UdpFallbacks.of(known).reasons().isEmpty());
        });
    }

    @Test
    void aLateReaderGetsInSharedMemoryWhatWasWrittenWithoutSpace() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            Qos qos = KEEP_ALL.transientLocal();
            var writer = writer(limited(simulation), qos);
            LongStream.rangeClosed(1, 5).forEach(value -> write(writer, value, 10_000));
            space = Long.MAX_VALUE;
            simulation.advanceMillis(1100);

            var reader = reader(simulation.participant(), qos);
            assertThat(take(reader, 5)).isEqualTo(range(1, 5));
            assertThat(reader.paths().values()).containsOnly(DataPath.SHARED_MEMORY);
        });
    }

    @Test
    void aMatchWhoseSamplesDoNotFitStaysOnUdp() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            space = MIB / 2;
            var writer = writer(limited(simulation), KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            awaitPath(simulation, writer, reader, DataPath.SHARED_MEMORY);
            for (int value = 1; value <= 20; value++) {
                write(writer, value, MIB);
                assertThat(take(reader, 1)).hasSize(1);
                simulation.advanceMillis(1500);
                assertThat(writer.paths().values()).containsOnly(DataPath.UDP_NO_SPACE);
            }
        });
    }

    /** The file has room for nine frames, as Docker's has for a 1080p camera. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecorderThatFallsBehindCopiesOrWaitsAndKeepsItsPath(boolean isStopped) {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            space = 9 * MIB + MIB / 2;
            var writer = writer(limited(simulation), Qos.reliable().keepLast(5));
            Participant subscriber = simulation.participant(PATIENT);
            var reader = reader(subscriber, KEEP_ALL.maxBytes(256 * MIB));
            awaitPath(simulation, writer, reader, DataPath.SHARED_MEMORY);
            simulation.pause(subscriber, isStopped);
            writeFrames(simulation, writer);
            simulation.pause(subscriber, false);
            simulation.advanceMillis(1000);

            List<Long> values = takeAll(reader);
            assertThat(values).isSorted().endsWith(26L, 27L, 28L, 29L, 30L);
            assertThat(values.size() + reader.metrics().count(Counter.SAMPLES_LOST))
                    .isEqualTo(30);
            assertThat(isStopped || values.size() == 30).isTrue();
            assertThat(reader.metrics().count(Counter.SAMPLES_COPIED)).isPositive();
            assertThat(log.containing("goes by UDP")).isEmpty();
        });
    }

    @Test
    void aStoppedKeepLastReaderLosesOldFramesBeforeTheFileIsFull() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            space = 9 * MIB + MIB / 2;
            Qos qos = Qos.reliable().keepLast(5);
            var writer = writer(limited(simulation), qos);
            Participant subscriber = simulation.participant(PATIENT);
            var reader = reader(subscriber, qos);
            awaitPath(simulation, writer, reader, DataPath.SHARED_MEMORY);
            simulation.pause(subscriber, true);
            writeFrames(simulation, writer);
            simulation.pause(subscriber, false);
            simulation.advanceMillis(1000);

            assertThat(takeAll(reader)).isEqualTo(range(26, 30));
            assertThat(log.containing("UDP")).isEmpty();
        });
    }

    private static void writeFrames(Simulation simulation, DataWriter<Reading, ?> writer) {
        for (int value = 1; value <= 30; value++) {
            write(writer, value, MIB - 100);
            simulation.advanceMillis(33);
        }
    }

    private static void write(DataWriter<Reading, ?> writer, long value, int length) {
        assertThat(writer.write(reading(0, value, length))).isEqualTo(WriteResult.WRITTEN);
    }

    private Participant limited(Simulation simulation) {
        return simulation.unusualParticipant(simulation.options(PATIENT), real -> new WrappedMemory(real) {
            @Override
            protected long capacityBytes() {
                return space;
            }
        });
    }
}
