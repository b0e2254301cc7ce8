package dev.gyre.sharedmemory;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.WriteResult;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.WritersFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Descriptors, mappings and rings all come back. */
@Timeout(120)
class CleanUpTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void endpointsAndSamplesThatCloseInAnyOrderLeaveNothingOpen() {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            RandomGenerator random = simulation.random();
            List<Participant> hosts = List.of(simulation.participant(), simulation.participant());
            for (long value = 1; value <= 100; value++) {
                var writer = writer(hosts.getFirst(), KEEP_ALL.transientLocal());
                var reader = reader(hosts.get(random.nextInt(2)), KEEP_ALL.transientLocal());
                assertThat(writer.write(reading(0, value, random.nextInt(100_000))))
                        .isEqualTo(WriteResult.WRITTEN);
                List<Runnable> closes = new ArrayList<>(List.of(writer::close, reader::close));

                // The other rounds close at some point of the settling.
                simulation.advance(Duration.ofNanos(value % 2 == 0 ? 500_000_000 : random.nextInt(500_000)));
                if (value % 2 == 0) {
                    closes.add(reader.take()::close);
                }
                Collections.shuffle(closes, random);
                for (Runnable close : closes) {
                    close.run();
                    simulation.advanceMillis(random.nextInt(2) * 200L);
                }
            }
            simulation.advanceMillis(2000);
            assertThat(inUse(simulation.directory())).isEmpty();
        });
    }

    @Test
    void participantsLeaveOnlyWhatASampleInHandNeeds(@TempDir Path directory) {
        ParticipantOptions options = Loopback.options(SHARED_MEMORY).sharedMemoryDirectory(directory);
        for (long value = 1; value <= 10; value++) {
            Sample<Reading.View> held;
            try (var subscriber = Participant.open(options);
                    var publisher = Participant.open(options)) {
                var writer = writer(publisher, KEEP_ALL);
                var reader = reader(subscriber, KEEP_ALL);
                awaitMatch(writer, 1);
                assertThat(writer.write(Readings.reading(0, value, 1000))).isEqualTo(WriteResult.WRITTEN);
                write(writer, 0, 0);
                awaitAcknowledgments(writer);
                held = reader.take();
            }
            assertThat(directory).isEmptyDirectory();
            assertThat(inUse(directory)).isNotEmpty();
            assertThat(checkedValue(held.view())).isEqualTo(value);
            held.close();
            assertThat(inUse(directory)).isEmpty();
        }
    }

    @Test
    void readersThatComeAndGoDoNotGrowTheWritersFile() {
        Pair.runOver(SHARED_MEMORY, Qos.reliable(), Qos.reliable(), pair -> {
            var file = WritersFile.of(pair.simulation(), pair.writer());
            List<Long> lengths = new ArrayList<>();
            for (long value = 1; value <= 100; value++) {
                try (var _ = reader(pair.subscriber(), Qos.reliable().keepLast(10))) {
                    awaitMatch(pair.writer(), 2);
                    range(1, 10)
                            .forEach(each -> assertThat(pair.writer().write(reading(0, each, 1000)))
                                    .isEqualTo(WriteResult.WRITTEN));
                    pair.advance(1);
                }
                pair.advance(500);
                lengths.add(file.length());
            }
            assertThat(lengths.getLast()).isPositive().isEqualTo(lengths.get(10));
        });
    }

    /** This process's mappings of a directory's files, and its descriptors of them. */
    private static List<String> inUse(Path directory) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            String prefix = directory.toRealPath() + "/";
            List<String> uses = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps")));
            for (Path descriptor : descriptors.toList()) {
                uses.add(target(descriptor));
            }
            return uses.stream().filter(use -> use.contains(prefix)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String target(Path descriptor) throws IOException {
        try {
            return "descriptor of " + Files.readSymbolicLink(descriptor);
        } catch (NoSuchFileException closedMeanwhile) {
            return "";
        }
    }
}
