package dev.gyre.examples;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.ParticipantOptions;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import dev.gyre.ros2.std_msgs.msg.Float64;
import java.time.Duration;
import java.util.List;

/** Holds the first joint at a target. One pinned thread receives, computes and sends, and makes no garbage. */
public final class ControlLoop {
    private static final Duration PERIOD = Duration.ofMillis(1);
    private static final long MAX_STATE_AGE_NS = Duration.ofMillis(100).toNanos();

    private final NodeParameter<Double> target;
    private final NodeParameter<Double> stiffness;
    private final NodeParameter<Double> damping;
    private final DataReader<JointState.View> states;
    private final DataWriter<Float64, ?> efforts;
    private final Float64 effort = new Float64();

    /** Kept, because a method reference is a new object each time that it is evaluated. */
    private final SampleHandler<JointState.View> steer = this::steer;

    private ControlLoop(Node node) {
        target = node.parameter("target", 0.0);
        stiffness = node.parameter("stiffness", 10.0);
        damping = node.parameter("damping", 1.0);
        states = node.subscription("joint_states", JointState.TYPE, QosProfiles.SENSOR_DATA.keepLast(1));
        // Reliable, because no later command makes up for a lost stop.
        efforts = node.publisher("effort", Float64.TYPE, QosProfiles.DEFAULT.keepLast(1));
    }

    public static void main(String[] args) {
        if (args.length == 0 || !args[0].matches("\\d{1,4}")) {
            System.err.println("Usage: ControlLoop CPU [--ros-args ...]");
            System.exit(2);
        }
        var dutyCycle = DutyCycle.application().pinnedTo(Integer.parseInt(args[0]));
        var options = RosOptions.defaults()
                .arguments(List.of(args))
                .participant(ParticipantOptions.defaults().dutyCycle(dutyCycle));
        try (var ros = Ros.open(options)) {
            var node = ros.node("controller");
            var loop = new ControlLoop(node);
            node.timer(PERIOD, loop::step);
            try {
                ros.executor(node).busySpin(); // Returns on Ctrl-C.
            } finally {
                loop.stop();
            }
        }
    }

    /** Without a fresh state, the joint is left slack. */
    private void step() {
        effort.data = 0;
        states.readLatest(steer);
        send();
    }

    /** Leaves the joint slack. Closing ROS then waits until reliable subscribers have the command. */
    private void stop() {
        effort.data = 0;
        send();
    }

    private void send() {
        var _ = efforts.write(effort); // A keep-last publisher always has room.
    }

    /** The age counts from the state's arrival at this host, so it includes any time for which this loop was held up. */
    private void steer(JointState.View state, SampleInfo info) {
        if (info.ageNs() < MAX_STATE_AGE_NS && state.position().size() > 0) {
            double velocity = state.velocity().size() > 0 ? state.velocity().get(0) : 0;
            effort.data = stiffness.get() * (target.get() - state.position().get(0)) - damping.get() * velocity;
        }
    }
}
