package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataWriter;
import dev.gyre.WriteResult;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.ros2.NodeExecutor;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.Timer;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import dev.gyre.ros2.std_msgs.msg.Float64;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Runs each example as a user would: in a process of its own, steered by arguments and the environment. */
class ExamplesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Together with the namespace, this keeps a test apart from builds that run beside it. */
    private final Map<String, String> environment = Map.of(
            "ROS_LOCALHOST_ONLY",
            "1",
            "ROS_DOMAIN_ID",
            "" + ThreadLocalRandom.current().nextInt(20, 100));

    private final String namespace = "/test_" + UUID.randomUUID().toString().replace("-", "");
    private final List<Program> programs = new ArrayList<>();

    private Program start(Class<?> example, String arguments) {
        var builder =
                new ProcessBuilder(Commands.java(example.getName(), arguments + " --ros-args -r __ns:=" + namespace));
        builder.environment().putAll(environment);
        programs.add(Program.start(builder));
        return programs.getLast();
    }

    /** A signal, unlike a kill, lets a program delete its shared memory. */
    @AfterEach
    void everyProgramEndsQuietlyOnASignal() {
        try {
            programs.forEach(Program::terminate);
            programs.forEach(Program::awaitExit);
            assertThat(programs)
                    .allSatisfy(program -> assertThat(program.errors()).doesNotContain("Exception"));
        } finally {
            programs.forEach(Program::close);
        }
    }

    @Test
    void theListenerHearsTheTalker() {
        start(Talker.class, "--ros-args -p period_ms:=20 -r chatter:=news");
        Program listener = start(Listener.class, "--ros-args -r chatter:=news");

        listener.await("a greeting", _ -> listener.errors().contains("Heard: Greeting "));
    }

    @Test
    void theLightMeterSeesTheCamerasFrames() {
        start(Camera.class, "");
        Program meter = start(LightMeter.class, "");

        meter.await(
                "a lit frame",
                _ -> meter.errors().lines().anyMatch(line -> line.matches(".*1920x1080 mono8, brightness [1-9].*")));
    }

    @Test
    void theClientSetsTheBrakeOnceThereIsAServer() {
        Program early = start(BrakeClient.class, "on --ros-args -p timeout_ms:=50");
        assertThat(early.awaitExit()).isEqualTo(1);
        assertThat(early.errors()).contains("No server");

        start(BrakeServer.class, "");
        Program client = start(BrakeClient.class, "on --ros-args -p timeout_ms:=" + PATIENCE.toMillis());

        assertThat(client.awaitSuccess().output()).contains("The brake is now on");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theControlLoopSteersFromItsCpuAndGoesSlackWithoutStates() throws IOException {
        Program loop = startControlLoop();
        try (var joint = new Joint()) {
            joint.awaitEffort(Joint.STEERING);
            joint.reporting.close();
            joint.awaitEffort(0);
        }
        try (var threads = Files.list(Path.of("/proc/" + loop.handle().pid() + "/task"))) {
            assertThat(threads.map(ExamplesTest::allowedCpus)).contains(firstCpu());
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theControlLoopLeavesTheJointSlackOnASignal() {
        Program loop = startControlLoop();
        try (var joint = new Joint()) {
            joint.awaitEffort(Joint.STEERING);

            loop.terminate();

            joint.spinUntil(() -> !loop.handle().isAlive());
            joint.awaitEffort(0);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theControlLoopDoesNotSteerFromAStateThatWaitedWhileItWasHeldUp() throws InterruptedException {
        Program loop = startControlLoop();
        try (var joint = new Joint()) {
            joint.awaitEffort(Joint.STEERING);
            joint.reporting.close();
            joint.awaitEffort(0);
            joint.efforts.clear();

            loop.signal("STOP");
            joint.report(100);
            Thread.sleep(500);
            loop.signal("CONT");

            joint.spinUntil(() -> joint.efforts.size() > 100);
            assertThat(joint.efforts).doesNotContain(Joint.effortAt(100));
        }
    }

    private Program startControlLoop() {
        return start(ControlLoop.class, firstCpu() + " --ros-args -p target:=1.0 -p stiffness:=4.0");
    }

    private static String firstCpu() {
        return allowedCpus(Path.of("/proc/self")).replaceFirst("\\D.*", "");
    }

    /** Empty for a thread that has ended. */
    private static String allowedCpus(Path task) {
        try {
            return Files.readString(task.resolve("status")).replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        } catch (IOException ended) {
            return "";
        }
    }

    /** What the control loop steers. It reports a constant state, and keeps the efforts that it is sent. */
    private final class Joint implements AutoCloseable {
        static final double STEERING = effortAt(0.25);

        final List<Double> efforts = new ArrayList<>();
        final Timer reporting;

        private final Ros ros = Ros.open(RosOptions.defaults().environment(environment));
        private final DataWriter<JointState, ?> states;
        private final NodeExecutor executor;

        Joint() {
            var node = ros.node("joint", NodeOptions.defaults().namespace(namespace));
            states = node.publisher("joint_states", JointState.TYPE, QosProfiles.SENSOR_DATA);
            reporting = node.timer(Duration.ofMillis(5), () -> report(0.25));
            node.subscription(
                    "effort",
                    Float64.TYPE,
                    QosProfiles.DEFAULT.keepLast(1000),
                    (value, _) -> efforts.add(value.data()));
            executor = ros.executor(node);
        }

        static double effortAt(double position) {
            return 4 * (1 - position) - 0.5;
        }

        void report(double position) {
            var state = new JointState();
            state.position = new double[] {position};
            state.velocity = new double[] {0.5};
            assertThat(states.write(state)).isEqualTo(WriteResult.WRITTEN);
        }

        /** Until it is the latest. */
        void awaitEffort(double expected) {
            spinUntil(() -> !efforts.isEmpty() && efforts.getLast() == expected);
        }

        void spinUntil(BooleanSupplier condition) {
            long startNs = System.nanoTime();
            while (!condition.getAsBoolean()) {
                assertThat(Duration.ofNanos(System.nanoTime() - startNs)).isLessThan(PATIENCE);
                executor.spinOnce(Duration.ofMillis(10));
            }
        }

        @Override
        public void close() {
            ros.close();
        }
    }
}
