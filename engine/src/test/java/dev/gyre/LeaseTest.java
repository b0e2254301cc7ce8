package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A link is cut for 30 s, which is longer than one lease or both, and then mended. */
class LeaseTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final Duration CUT = Duration.ofSeconds(30);
    private static final Duration RECOVERY = Duration.ofSeconds(5);

    @ParameterizedTest
    @CsvSource({"10, 60, TRANSIENT_LOCAL", "60, 10, TRANSIENT_LOCAL", "10, 10, TRANSIENT_LOCAL", "10, 60, VOLATILE"})
    void whatTheWriterKeptArrivesAndNothingTwice(int writerLease, int readerLease, Durability requested) {
        Simulation.run(simulation -> {
            Participant publisher = withLease(simulation, writerLease);
            var writer = writer(publisher, Qos.reliable().transientLocal());
            var reader = reader(withLease(simulation, readerLease), KEEP_ALL.durability(requested));
            awaitMatch(writer, 1);
            write(writer, 1, 1);
            assertThat(take(reader, 1)).containsExactly(1L);

            simulation.cutOff(publisher, true);
            write(writer, 2, 2);
            simulation.advance(CUT);
            assertThat(List.of(writer.matched(), reader.matched())).containsExactly(readerLease / 60, writerLease / 60);
            simulation.cutOff(publisher, false);
            simulation.advance(RECOVERY);
            write(writer, 3, 3);
            simulation.advanceMillis(10);

            assertThat(takeAll(reader)).containsExactly(2L, 3L);
        });
    }

    @Test
    void whatAVolatileWriterGaveUpIsCountedOnBothSides() {
        Simulation.runOver(Medium.UDP, simulation -> {
            Participant publisher = simulation.participant();
            var writer = writer(publisher, KEEP_ALL);
            var reader = reader(simulation.participant(), KEEP_ALL);
            awaitMatch(writer, 1);
            write(writer, 0, 1);
            simulation.advanceMillis(100);

            simulation.cutOff(publisher, true);
            write(writer, 0, 2, 3, 4);
            simulation.advance(CUT);
            simulation.cutOff(publisher, false);
            simulation.advance(RECOVERY);
            write(writer, 0, 5);

            assertThat(take(reader, 2)).containsExactly(1L, 5L);
            assertThat(writer.metrics().count(Counter.SAMPLES_ABANDONED)).isEqualTo(3);
            assertThat(reader.metrics().count(Counter.SAMPLES_LOST)).isEqualTo(3);
        });
    }

    @Test
    void aReaderThatClosedMeanwhileLeavesNoGhost() {
        Simulation.run(simulation -> {
            Participant publisher = withLease(simulation, 10);
            var writer = writer(publisher, KEEP_ALL);
            var reader = reader(withLease(simulation, 60), KEEP_ALL);
            awaitMatch(writer, 1);

            simulation.cutOff(publisher, true);
            simulation.advance(CUT);
            reader.close();
            simulation.advance(RECOVERY);
            assertThat(writer.matched()).isOne();
            simulation.cutOff(publisher, false);
            simulation.advance(RECOVERY);
            assertThat(writer.matched()).isZero();
        });
    }

    private static Participant withLease(Simulation simulation, int seconds) {
        return simulation.participant(ParticipantOptions.defaults().leaseDuration(Duration.ofSeconds(seconds)));
    }
}
