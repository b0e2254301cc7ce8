package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.ParticipantOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.ros2.Motor.Style;
import dev.gyre.ros2.std_msgs.msg.Int64;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The motor's lease and exit timeout outlast the test's patience, so neither can stand in for a proper exit. */
@EnabledOnOs(OS.LINUX)
class ExitTest {
    private static final Duration LONG_TIMEOUT = Duration.ofMinutes(5);

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final AtomicLong speed = new AtomicLong(-1);
    private final Ros ros = system.open();
    private final Node base = ros.node("base");

    @ParameterizedTest
    @CsvSource({
        "SPIN, INT",
        "BUSY_SPIN, TERM",
        "SPIN_ON_ANOTHER_THREAD, TERM",
        "LOOP_THAT_ASKS, INT",
        "LOOP_WITHOUT_EXECUTOR, TERM",
        "OWN_HOOK_JOINS_MAIN, TERM"
    })
    void aSlowCleanUpStillPublishesAndRunsToItsEnd(Style style, String signal) {
        try (Program motor = startDriving(style, LONG_TIMEOUT)) {
            motor.signal(signal);

            assertStopsAndLeaves(motor);
            assertThat(motor.output()).contains("finished");
            assertThat(motor.errors()).doesNotContain("Exception");
        }
    }

    @ParameterizedTest
    @CsvSource({"NEVER_CLOSES", "SPIN_IN_A_POOL", "OWN_HOOK", "EXITS_IN_CLEAN_UP"})
    void aProgramThatNeverClosesStopsAndLeavesToo(Style style) {
        try (Program motor = startDriving(style, LONG_TIMEOUT)) {
            motor.signal("INT");

            assertStopsAndLeaves(motor);
            assertThat(motor.errors()).doesNotContain("Exception");
        }
    }

    @ParameterizedTest
    @CsvSource({"OWN_HOOK_WHILE_MAIN_CLOSES", "WORKER_THAT_MAIN_JOINS", "THREAD_THAT_JOINS_THE_SPIN"})
    void aThreadThatNeverAsksAboutTheExitHasTimeToCleanUp(Style style) {
        try (Program motor = startDriving(style, LONG_TIMEOUT)) {
            assertStopsAndLeaves(motor.signal("TERM"));
            assertThat(motor.errors()).doesNotContain("Exception");
        }
    }

    @Test
    void aLoopThatNeverAsksIsThrownIntoItsCleanUp() {
        try (Program motor = startDriving(Style.LOOP_THAT_NEVER_ASKS, LONG_TIMEOUT)) {
            motor.signal("INT");

            assertStopsAndLeaves(motor);
            assertThat(motor.errors()).contains("CancellationException", "ros.isRunning()");
        }
    }

    @Test
    void anExitFromACallbackDoesNotWaitForItself() {
        try (Program motor = startDriving(Style.EXITS_IN_CALLBACK, LONG_TIMEOUT)) {
            tellToExit();

            assertThat(motor.awaitExit()).isEqualTo(Motor.EXIT_STATUS);
            assertLeaves(motor);
        }
    }

    @Test
    void anExitFromACallbackLetsAnotherThreadCleanUp() {
        try (Program motor = startDriving(Style.EXITS_IN_ANOTHER_THREADS_CALLBACK, LONG_TIMEOUT)) {
            tellToExit();

            assertStopsAndLeaves(motor);
            assertThat(motor.awaitExit()).isEqualTo(Motor.EXIT_STATUS);
        }
    }

    @Test
    void aCleanUpThatHangsIsNamedAndCutShort() {
        try (Program motor = startDriving(Style.HANGS_IN_CLEAN_UP, Duration.ofMillis(300))) {
            motor.signal("TERM");

            assertLeaves(motor);
            assertThat(motor.errors()).contains("300 ms", "main", "exitTimeout");
        }
    }

    @Test
    void aProgramThatCannotLearnOfTheExitIsNotGivenTheWholeTime() {
        try (Program motor = startDriving(Style.NEVER_NOTICES, LONG_TIMEOUT)) {
            assertLeaves(motor.signal("INT"));
        }
    }

    private Program startDriving(Style style, Duration exitTimeout) {
        base.subscription("speed", Int64.TYPE, Motor.QOS, (value, _) -> speed.set(value.data()));
        system.spin(ros, base);
        ParticipantOptions options = system.options().participant();
        // A shell's background jobs ignore SIGINT, and a JVM keeps to that.
        List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
        command.addAll(Commands.java(
                List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")),
                Motor.class.getName(),
                "%s %d %s %d".formatted(style, options.domain(), options.domainTag(), exitTimeout.toMillis())));
        Program motor = Program.start(command).patience(PATIENCE);
        try {
            return motor.await(
                    "a speed", _ -> speed.get() == 1 && ros.graph().nodes().contains("/motor"));
        } catch (RuntimeException e) {
            motor.close();
            throw e;
        }
    }

    private void tellToExit() {
        assertThat(base.publisher("exit", Int64.TYPE, QosProfiles.LATCHED).write(new Int64()))
                .isEqualTo(WriteResult.WRITTEN);
    }

    private void assertStopsAndLeaves(Program motor) {
        assertLeaves(motor);
        eventually(() -> assertThat(speed).as(motor.toString()).hasValue(0));
    }

    private void assertLeaves(Program motor) {
        motor.awaitExit();
        eventually(() -> assertThat(ros.graph().nodes()).as(motor.toString()).containsExactly("/base"));
    }
}
