package dev.gyre.internal.cli.demo;

import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.internal.ros2.names.RosEnvironment;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.time.Duration;
import java.util.Map;

/** What the demo's two processes agree on. */
final class Robot {
    static final String NAMESPACE = "/robot_a";
    static final NodeOptions NODE = NodeOptions.defaults().namespace(NAMESPACE);

    /** The sensors share threads, so one whose history is full must not hold up another. */
    static final Qos QOS = Qos.reliable().keepAll().maxBlockingTime(Duration.ZERO);

    private Robot() {}

    /** ROS's other variables are left out, since they could part the two processes. Each closes itself on a signal. */
    static Ros join(ParticipantOptions options, String distro) {
        return Ros.open(RosOptions.defaults()
                .participant(options)
                .environment(Map.of(RosEnvironment.DISTRO, distro))
                .closeOnExit(false));
    }
}
