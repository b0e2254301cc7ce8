package dev.gyre.sharedmemory;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Readings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A writer that is killed says no farewell, but its ring still shows how far it got. */
@Timeout(180)
class KilledWriterTest {
    private static final int WRITTEN = 16_000;
    private static final Qos ALL = Qos.reliable().keepAll();

    @Test
    void aReaderCountsWhatNeverReachedItsRing(@TempDir Path directory) {
        ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY).sharedMemoryDirectory(directory);
        try (var participant = Participant.open(options)) {
            var reader = reader(participant, ALL.maxSamples(100));
            List<String> command = new ArrayList<>(Commands.java(Main.class.getName(), ""));
            command.addAll(List.of(options.domainTag(), directory.toString()));
            try (var child = Program.start(command)) {
                child.await("the writes", _ -> child.output().contains("written"));
                assertThat(reader.paths().values()).containsExactly(DataPath.SHARED_MEMORY);
            }

            List<Long> taken = new ArrayList<>();
            Loopback.await("the loss to be counted", () -> {
                long lost = reader.metrics().count(Counter.SAMPLES_LOST);
                taken.addAll(takeAll(reader));
                return lost > 0;
            });

            assertThat(taken).hasSizeLessThan(WRITTEN).isEqualTo(range(1, taken.size()));
            assertThat(reader.metrics().count(Counter.SAMPLES_LOST)).isEqualTo(WRITTEN - taken.size());
        }
    }

    static final class Main {
        static void main(String[] args) throws InterruptedException {
            var participant = Participant.open(Loopback.options()
                    .domainTag(args[0])
                    .sharedMemoryDirectory(Path.of(args[1]))
                    .leaseDuration(Duration.ofSeconds(3)));
            var writer = writer(participant, ALL.maxSamples(WRITTEN));
            awaitMatch(writer, 1);
            write(writer, 0, 1);
            awaitAcknowledgments(writer);
            write(writer, 0, LongStream.rangeClosed(2, WRITTEN).toArray());
            System.out.println("written");
            Thread.sleep(Readings.PATIENCE);
        }
    }
}
