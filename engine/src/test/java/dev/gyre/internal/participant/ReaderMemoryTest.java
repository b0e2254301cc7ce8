package dev.gyre.internal.participant;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import org.junit.jupiter.api.Test;

/** A reader's off-heap memory follows its limits, whatever its writers do, and is all given back. */
class ReaderMemoryTest {
    private static final int MIB = 1 << 20;
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void partialSamplesCannotGrowPastTheReorderLimit() {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), KEEP_ALL.maxBytes(MIB));
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.WRITER, _ -> {});
            for (int sn = 2; sn < 40; sn++) {
                sendFirstFragment(peer, sn, 32);
                sendFirstFragment(peer, sn, 8 * MIB);
            }
            assertThat(poolOf(reader).footprint()).isLessThan(2 * MIB);
            checkFreedOnClose(simulation, reader);
        });
    }

    @Test
    void instancesThatWereTakenAreReused() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var reader = reader(simulation.participant(), Qos.reliable().keepLast(1000));
            awaitMatch(writer, 1);
            for (int sensor = 0; sensor < 2000; sensor++) {
                write(writer, sensor, sensor);
                assertThat(take(reader, 1)).containsExactly((long) sensor);
            }
            assertThat(poolOf(reader).footprint()).isLessThan(MIB);
            checkFreedOnClose(simulation, reader);
        });
    }

    @Test
    void departedWritersShareOneBudgetBehindAFullReader() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            var reader = reader(simulation.participant(), KEEP_ALL.maxSamples(1).maxBytes(MIB));
            for (long value = 1; value <= 30; value++) {
                try (var writer = writer(publisher, KEEP_ALL.autodispose(false))) {
                    awaitMatch(writer, 1);
                    assertThat(writer.write(reading(0, value, 300_000))).isEqualTo(WriteResult.WRITTEN);
                }
            }
            simulation.advanceMillis(1000);

            assertThat(poolOf(reader).footprint()).isLessThan(4 * MIB);
            assertThat(reader.metrics().count(Counter.SAMPLES_REJECTED)).isEqualTo(26);
            assertThat(take(reader, 4)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
            checkFreedOnClose(simulation, reader);
        });
    }

    private static void sendFirstFragment(ScriptedPeer peer, long sn, int sampleSize) {
        peer.send(message -> {
            message.dataFrag(EntityId.UNKNOWN, ScriptedPeer.WRITER, sn, PayloadKind.DATA, 0, 16);
            message.fragments(1, 1, 16, sampleSize);
            message.zeros(16);
        });
    }

    private static void checkFreedOnClose(Simulation simulation, DataReader<?> reader) {
        reader.close();
        simulation.advanceMillis(1);
        assertThat(poolOf(reader).isFreed()).isTrue();
    }

    private static SlotPool poolOf(DataReader<?> reader) {
        return ((AbstractEndpoint) reader).pool;
    }
}
