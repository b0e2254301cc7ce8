package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import java.util.function.Consumer;

/** Pairs on both kinds of ring: that in a writer's file, and that within one participant. */
public final class RingPairs {
    /** The shortest payload that is lent, and does not travel in its frame. */
    public static final int LENT = 500;

    private RingPairs() {}

    public static void run(Qos offered, Qos requested, Consumer<Pair> scenario) {
        Pair.runOver(Medium.SHARED_MEMORY, offered, requested, scenario);
        Simulation.runOver(Medium.SHARED_MEMORY, simulation -> {
            Participant both = simulation.participant();
            scenario.accept(
                    new Pair(simulation, both, both, Readings.writer(both, offered), Readings.reader(both, requested)));
        });
    }

    /** Writes a range of values of one sensor, while no time passes and so no agent runs. */
    public static void burst(Pair pair, int sensor, long first, long last, int payloadLength) {
        for (long value = first; value <= last; value++) {
            assertThat(pair.writer().write(Readings.reading(sensor, value, payloadLength)))
                    .isEqualTo(WriteResult.WRITTEN);
        }
    }
}
