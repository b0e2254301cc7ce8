package dev.gyre.badday;

import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Everything goes wrong at once, and afterwards all endpoints must match again and account for every sample. */
@Execution(ExecutionMode.CONCURRENT)
class BadDayTest {
    private static final int STORMS = 3;

    /** It holds the level: the warnings of thousands of outages would bury a failure. */
    private static final Logger LOG = Logger.getLogger("dev.gyre");

    @BeforeAll
    static void quieten() {
        LOG.setLevel(Level.SEVERE);
    }

    @AfterAll
    static void restoreLog() {
        LOG.setLevel(null);
    }

    static LongStream seeds() {
        return Simulation.seeds(400);
    }

    /** In these a reader forgets a writer that it has not answered yet, or that still has samples to send it again. */
    @ParameterizedTest
    @ValueSource(longs = {27_027, 90_954, 94_533})
    void aWriterThatReturnsHasNothingDeliveredTwice(long seed) {
        everySampleIsDeliveredOrCounted(seed);
    }

    /** In this one a reader is away while a coherent set is broken, and counts the number that the set leaves out. */
    @Test
    void aBrokenSetCostsAnAbsentReaderOneMoreNumber() {
        everySampleIsDeliveredOrCounted(5560);
    }

    /** In these a lease runs out after the network is mended, and a best-effort reader misses a writer's last sample. */
    @ParameterizedTest
    @ValueSource(longs = {78_465, 82_073, 96_155})
    void whatALateExpiryCostsIsCountedAtTheNextSample(long seed) {
        everySampleIsDeliveredOrCounted(seed);
    }

    /** In this one a round trip spans an outage, and a sample with a short lifespan is written soon after. */
    @Test
    void anOutageIsNotTakenForAQueue() {
        everySampleIsDeliveredOrCounted(6404);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySampleIsDeliveredOrCounted(long seed) {
        Simulation.runOver(seed % 2 == 0 ? Medium.SHARED_MEMORY : Medium.UDP, seed, simulation -> {
            simulation.drop(new CountShift(simulation.random()));
            var fleet = new Fleet(simulation);
            var calm = new Calm(simulation, fleet);
            calm.restore();
            for (int i = 0; i < STORMS; i++) {
                var audit = new Audit(fleet);
                new Storm(simulation, fleet).blow();
                calm.restore();
                audit.check();
            }
        });
    }
}
