package dev.gyre.ros2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.ros2.node.Context;
import dev.gyre.internal.ros2.testing.ManualDelays;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** ROS programs on a {@link Simulation}. Each has one node, and its executor and timers run in every step of time. */
final class SimulatedRos {
    private static final Duration STEP = Duration.ofMillis(4);
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** One process. */
    final class Program {
        final Ros ros;
        final Node node;
        private final NodeExecutor executor;
        private final ManualDelays delays = new ManualDelays(simulation);
        private boolean isPaused;
        private boolean isSpinning = true;

        private Program(ParticipantOptions participant) {
            ros = Context.open(
                    RosOptions.defaults()
                            .environment(Map.of())
                            .arguments(List.of("--ros-args", "--disable-stdout-logs", "--disable-rosout-logs"))
                            .participant(simulation.options(participant))
                            .closeOnExit(false),
                    options -> simulation.unusualParticipant(options, UnaryOperator.identity()),
                    _ -> delays);
            node = ros.node("node" + programs.size(), NodeOptions.defaults().standardServices(false));
            executor = ros.executor(node);
        }

        Participant participant() {
            return ros.participant();
        }

        /** As SIGSTOP and SIGCONT do. */
        void pause(boolean pauses) {
            isPaused = pauses;
            simulation.pause(participant(), pauses);
        }

        void cutOff(boolean isCutOff) {
            simulation.cutOff(participant(), isCutOff);
        }

        /** While it does not, it is as if a callback were running. */
        void spin(boolean spins) {
            isSpinning = spins;
        }

        /** It ends with no farewell. */
        void kill() {
            pause(true);
            cutOff(true);
        }

        void close() {
            programs.remove(this);
            ros.close();
        }
    }

    final Simulation simulation;
    private final List<Program> programs = new ArrayList<>();

    SimulatedRos(Simulation simulation) {
        this.simulation = simulation;
    }

    /** Runs a scenario over each medium. */
    static void run(Consumer<SimulatedRos> scenario) {
        Simulation.run(simulation -> scenario.accept(new SimulatedRos(simulation)));
    }

    Program start() {
        return start(ParticipantOptions.defaults());
    }

    Program start(Duration lease) {
        return start(ParticipantOptions.defaults().leaseDuration(lease));
    }

    Program start(ParticipantOptions options) {
        programs.add(new Program(options));
        return programs.getLast();
    }

    void advance(Duration time) {
        runUntil(() -> false, time);
    }

    void await(String what, BooleanSupplier condition) {
        assertThat(runUntil(condition, PATIENCE)).as(what).isTrue();
    }

    void awaitEnd(Collection<? extends CompletableFuture<?>> futures) {
        await("every call has ended", () -> futures.stream().allMatch(CompletableFuture::isDone));
    }

    /** Throws what the future fails with, in a {@link java.util.concurrent.CompletionException}. */
    <T> T resultOf(CompletableFuture<T> future) {
        awaitEnd(List.of(future));
        return future.join();
    }

    private boolean runUntil(BooleanSupplier condition, Duration time) {
        long endNs = simulation.nowNs() + time.toNanos();
        while (!condition.getAsBoolean()) {
            if (simulation.nowNs() >= endNs) {
                return false;
            }
            simulation.advance(STEP);
            for (Program program : programs) {
                if (!program.isPaused) {
                    program.delays.runDue();
                }
                if (!program.isPaused && program.isSpinning) {
                    program.executor.spinOnce();
                }
            }
        }
        return true;
    }
}
