package dev.gyre.sharedmemory;

import static dev.gyre.testing.MatchPaths.awaitPath;
import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataPath;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Finding;
import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.discovery.UdpFallbacks;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.testing.Faults;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.WrappedMemory;
import dev.gyre.testing.WritersFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A match that cannot share memory uses UDP, loses nothing by it, and has the reason on both sides. */
class FallbackTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final ParticipantOptions PATIENT =
            ParticipantOptions.defaults().leaseDuration(Duration.ofHours(1));
    private static final Duration DIAGNOSIS_TIME = Duration.ofSeconds(3);
    private static final int SAMPLES = 60;
    private static final int VERSION_IN_FILE = 8;

    @AutoClose
    private final LogCapture log = new LogCapture();

    static LongStream seeds() {
        return Simulation.seeds(40);
    }

    @ParameterizedTest
    @CsvSource({
        "turned off, UDP_TURNED_OFF",
        "missing directory, UDP_UNAVAILABLE",
        "other directory, UDP_OTHER_CONTAINER",
        "other host, UDP_OTHER_HOST",
        "other version, UDP_OTHER_VERSION"
    })
    void eitherSideMayBeTheObstacle(String obstacle, DataPath path, @TempDir Path elsewhere) {
        Simulation.seeds(4)
                .forEach(seed -> Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
                    simulation.faults(Faults.random(simulation.random()));
                    ParticipantOptions options = simulation.options(PATIENT);
                    Participant odd = simulation.unusualParticipant(
                            switch (obstacle) {
                                case "turned off" -> options.sharedMemory(false);
                                case "missing directory" -> options.sharedMemoryDirectory(elsewhere.resolve("missing"));
                                case "other directory" -> options.sharedMemoryDirectory(elsewhere);
                                default -> options;
                            },
                            real -> switch (obstacle) {
                                case "other host" -> offering(real, real.offer().text() + "-other");
                                case "other version" ->
                                    offering(real, "9" + real.offer().text());
                                default -> real;
                            });
                    Participant usual = simulation.participant(PATIENT);
                    boolean doesOddOneWrite = seed % 2 == 0;
                    checkDelivery(
                            simulation,
                            writer(doesOddOneWrite ? odd : usual, KEEP_ALL),
                            reader(doesOddOneWrite ? usual : odd, KEEP_ALL),
                            path);
                }));
    }

    @ParameterizedTest
    @EnumSource(names = {"UDP_OTHER_USER", "UDP_OTHER_CONTAINER", "UDP_OTHER_VERSION", "UDP_UNAVAILABLE"})
    void aReadersRefusalReachesItsWriter(DataPath reason) {
        Simulation.seeds(5)
                .forEach(seed -> Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
                    simulation.faults(Faults.random(simulation.random()));
                    var writer = writer(simulation.participant(PATIENT), KEEP_ALL);
                    checkDelivery(simulation, writer, reader(refusing(simulation, reason), KEEP_ALL), reason);
                }));
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "UDP_OTHER_USER",
                "UDP_OTHER_CONTAINER",
                "UDP_OTHER_VERSION",
                "UDP_UNAVAILABLE",
                "UDP_NO_DESCRIPTORS"
            })
    void aFallThatNobodyChoseIsLoggedOnceAtEachEndAndDiagnosed(DataPath reason) {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var writer = writer(simulation.unusualParticipant(), KEEP_ALL);
            Participant subscriber = refusing(simulation, reason);
            var first = reader(subscriber, KEEP_ALL);
            simulation.advanceMillis(1000);
            var second = reader(subscriber, KEEP_ALL);
            write(writer, 0, 1);

            checkReported(writer, first, reason);

            first.close();
            second.close();
            simulation.advanceMillis(1000);
            assertThat(subscriber.discovered(BuiltinTopic.PARTICIPANT))
                    .allMatch(known -> UdpFallbacks.of(known).reasons().isEmpty());
        });
    }

    @Test
    void aFallInMidStreamIsReportedToo() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var writer = writer(runningOut(simulation, 5), KEEP_ALL);
            var reader = reader(simulation.participant(PATIENT), KEEP_ALL);
            awaitPath(simulation, writer, reader, DataPath.SHARED_MEMORY);
            simulation.advanceMillis(5000);
            checkDelivery(simulation, writer, reader, DataPath.UDP_NO_SPACE);

            checkReported(writer, reader, DataPath.UDP_NO_SPACE);
        });
    }

    @Test
    void turningSharedMemoryOffIsNothingToReport() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var writer = writer(simulation.unusualParticipant(PATIENT.sharedMemory(false), real -> real), KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            write(writer, 0, 1);

            assertThat(writer.diagnose(DIAGNOSIS_TIME).findings()).isEmpty();
            assertThat(log.containing(writer.guid().participant().toString())).isEmpty();
            assertThat(log.containing(reader.guid().participant().toString())).isEmpty();
        });
    }

    @Test
    void aBestEffortReaderThatRefusesGetsWhatWasPutInItsRingMeanwhile() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            Qos qos = Qos.bestEffort().keepAll();
            var writer = writer(simulation.participant(), qos);
            Participant subscriber = refusing(simulation, DataPath.UDP_OTHER_USER);
            var reader = reader(subscriber, qos);
            simulation.runUntil(() -> writer.matched() == 1, Readings.PATIENCE.toNanos());
            assertThat(writer.paths()).containsValue(DataPath.PENDING);

            write(writer, 0, 1, 2, 3);
            awaitPath(simulation, writer, reader, DataPath.UDP_OTHER_USER);
            write(writer, 0, 4);
            assertThat(take(reader, 4)).isEqualTo(range(1, 4));
        });
    }

    @Test
    void aFileOfAnotherLayoutIsRefusedWhateverWasAnnounced() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            WritersFile.of(simulation, writer).put(VERSION_IN_FILE, (byte) (SharedMemory.LAYOUT_VERSION + 1));
            checkDelivery(
                    simulation, writer, reader(simulation.unusualParticipant(), KEEP_ALL), DataPath.UDP_OTHER_VERSION);
        });
    }

    /** The seed is also the allocation that fails: the ring's, the first sample's, or one in mid-stream. */
    @ParameterizedTest
    @MethodSource("seeds")
    void runningOutOfSpaceAtAnyPointLosesNothing(long seed) {
        Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
            RandomGenerator random = simulation.random();
            simulation.faults(Faults.random(random));
            var writer = writer(runningOut(simulation, seed % 20), KEEP_ALL);
            var reader = reader(simulation.participant(PATIENT), KEEP_ALL.maxSamples(random.nextInt(1, 2 * SAMPLES)));
            checkDelivery(simulation, writer, reader, DataPath.UDP_NO_SPACE);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 10})
    void runningOutOfSpaceCostsABestEffortReaderNothingOnASoundNetwork(int allocations) {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            Qos qos = Qos.bestEffort().keepAll();
            var writer = writer(runningOut(simulation, allocations), qos);
            checkDelivery(simulation, writer, reader(simulation.participant(), qos), DataPath.UDP_NO_SPACE);
        });
    }

    @Test
    void aGroupThatDoesNotExistFailsTheOpenByName() {
        ParticipantOptions options = Loopback.options(SHARED_MEMORY).sharedMemoryGroup("gyre-no-such-group");
        assertThatThrownBy(() -> Participant.open(options))
                .isInstanceOf(GyreException.class)
                .hasMessageContaining("gyre-no-such-group");
    }

    private void checkReported(Endpoint writer, Endpoint reader, DataPath reason) {
        assertThat(writer.diagnose(DIAGNOSIS_TIME).findings())
                .singleElement()
                .returns(Finding.Code.UDP_FALLBACK, Finding::code)
                .returns(reason.description(), Finding::fix);
        for (Endpoint end : List.of(writer, reader)) {
            assertThat(log.containing(end.guid().participant().toString()))
                    .singleElement()
                    .asString()
                    .contains(Readings.TOPIC, reason.description());
        }
    }

    /** The samples grow, so the writer keeps needing more of its file. */
    private static void checkDelivery(
            Simulation simulation, DataWriter<Reading, ?> writer, DataReader<Reading.View> reader, DataPath path) {
        awaitMatch(writer, 1);
        RandomGenerator random = simulation.random();
        List<Long> values = new ArrayList<>();
        for (int value = 1; value <= SAMPLES; value++) {
            assertThat(writer.write(reading(0, value, 4 * value * value))).isEqualTo(WriteResult.WRITTEN);
            simulation.advanceMillis(random.nextInt(3));
            reader.poll((view, _) -> values.add(checkedValue(view)), random.nextInt(2));
        }
        values.addAll(take(reader, SAMPLES - values.size()));
        awaitAcknowledgments(writer);
        awaitPath(simulation, writer, reader, path);
        values.addAll(takeAll(reader));
        assertThat(values).isEqualTo(range(1, SAMPLES));
    }

    private static SharedMemory offering(SharedMemory real, String offer) {
        return new WrappedMemory(real) {
            @Override
            public SharingOffer offer() {
                return new SharingOffer(offer);
            }
        };
    }

    private static Participant refusing(Simulation simulation, DataPath reason) {
        return simulation.unusualParticipant(simulation.options(PATIENT), real -> new WrappedMemory(real) {
            @Override
            public PeerFile open(Guid writer, long ringPosition, int ringLength) throws Refusal {
                throw new Refusal(reason);
            }
        });
    }

    private static Participant runningOut(Simulation simulation, long allocations) {
        return simulation.unusualParticipant(simulation.options(PATIENT), real -> new WrappedMemory(real) {
            private long left = allocations;

            @Override
            protected boolean hasSpace() {
                return left-- > 0;
            }
        });
    }
}
