package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Faults;
import dev.gyre.testing.Flow;
import dev.gyre.testing.Flow.Sink;
import dev.gyre.testing.Medium;
import dev.gyre.testing.SimulatedLink;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A process that is starting, collecting garbage or short of a CPU answers late. That must not keep a fast link slow. */
class RateRecoveryTest {
    private static final double MEGABITS = 400;
    private static final Duration DELAY = Duration.ofNanos(50_000);
    private static final int RECOVERY_MS = 3000;
    private static final int MEASURED_MS = 500;

    static LongStream seeds() {
        return Simulation.seeds(16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aStreamFillsItsLinkSoonAfterEitherEndHasPaused(long seed) {
        Simulation.runOver(Medium.UDP, seed, simulation -> {
            RandomGenerator random = simulation.random();
            var options = ParticipantOptions.defaults().leaseDuration(Duration.ofMinutes(5));
            Participant robot = simulation.participant(options);
            Participant laptop = simulation.participant(options);
            SimulatedLink link = random.nextBoolean()
                    ? SimulatedLink.ownInterface(MEGABITS, DELAY)
                    : SimulatedLink.beyondASwitch(MEGABITS, DELAY, 2_000_000);
            simulation.link(laptop, link);
            var frames = new Flow(robot, "frames", Qos.reliable().keepAll().maxSamples(8), 1 << 20, 10);
            Sink viewer = frames.to(laptop);
            simulation.faults(random.nextBoolean() ? Faults.losing(0.001) : Faults.NONE);

            double longestMs = Math.pow(10, random.nextDouble(1, 4));
            for (int pauses = random.nextInt(1, 30); pauses > 0; pauses--) {
                int pauseMs = (int) Math.pow(longestMs, random.nextDouble());
                boolean isWriters = random.nextBoolean();
                simulation.pause(isWriters ? robot : laptop, true);
                if (isWriters) {
                    simulation.advanceMillis(pauseMs);
                } else {
                    Flow.run(simulation, pauseMs, frames);
                }
                simulation.pause(isWriters ? robot : laptop, false);
                Flow.run(simulation, (int) Math.pow(50, random.nextDouble()), frames);
            }
            Flow.run(simulation, RECOVERY_MS, frames);
            Flow.run(simulation, MEASURED_MS, frames);

            assertThat(viewer.bytes() * 1000.0 / MEASURED_MS / link.bytesPerSecond())
                    .isGreaterThan(0.7);
        });
    }
}
