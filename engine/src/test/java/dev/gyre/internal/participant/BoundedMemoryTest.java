package dev.gyre.internal.participant;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.WritersFile;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The memory that a topic really holds follows its limits, and goes back when it is no longer needed. */
class BoundedMemoryTest {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;
    private static final int MAX_BYTES = 2 * MIB;
    private static final Qos KEEP_ALL =
            Qos.reliable().keepAll().maxBytes(MAX_BYTES).maxBlockingTime(Duration.ofMillis(20));

    @ParameterizedTest
    @EnumSource
    void sizesThatDriftStayNearMaxBytesAndAllGoesBackWhenIdle(Medium medium) {
        Simulation.runOver(medium, simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            var file = WritersFile.of(simulation, writer);
            awaitMatch(writer, 1);
            for (double size = 8 * KIB; size < 512 * KIB; size *= 1.2) {
                fillAndEmpty(writer, reader, (int) size);
                // Both histories, and what other sizes may have free in each pool.
                assertThat(footprint(writer) + footprint(reader)).isLessThan(4 * MAX_BYTES);
                assertThat(file.length()).isLessThan(5 * MAX_BYTES);
            }
            assertThat(footprint(writer)).isGreaterThan(MAX_BYTES / 2);

            simulation.advanceMillis(10_000);
            // The indexes of the histories stay.
            assertThat(footprint(writer) + footprint(reader)).isLessThan(128 * KIB);
            if (medium == Medium.SHARED_MEMORY) {
                assertThat(file.storedBytes()).isLessThan(256 * KIB);
            }
            fillAndEmpty(writer, reader, 100 * KIB);
        });
    }

    @Test
    void theRingsOfReadersThatHaveLeftGoBack() {
        Simulation.runOver(Medium.SHARED_MEMORY, simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable());
            var file = WritersFile.of(simulation, writer);
            Participant subscriber = simulation.participant();
            List<DataReader<Reading.View>> readers = Stream.generate(() -> reader(subscriber, KEEP_ALL))
                    .limit(50)
                    .toList();
            awaitMatch(writer, readers.size());
            for (int value = 0; value < 200; value++) {
                assertThat(writer.write(reading(0, value, 300))).isEqualTo(WriteResult.WRITTEN);
            }
            long used = file.storedBytes();

            readers.forEach(Endpoint::close);
            simulation.advanceMillis(10_000);
            assertThat(file.storedBytes()).isLessThan(used / 20);
        });
    }

    private static void fillAndEmpty(DataWriter<Reading, ?> writer, DataReader<Reading.View> reader, int size) {
        Reading sample = reading(0, size, size);
        int written = 0;
        while (written < 1000 && writer.write(sample) == WriteResult.WRITTEN) {
            written++;
        }
        assertThat(take(reader, written)).hasSize(written).isNotEmpty();
    }

    private static long footprint(Endpoint endpoint) {
        return ((AbstractEndpoint) endpoint).pool.footprint();
    }
}
