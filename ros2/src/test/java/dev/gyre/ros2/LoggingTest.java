package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DutyCycle;
import dev.gyre.ParticipantOptions;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoggingTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    @Test
    void rosoutCarriesWhatReachesTheNodesLevel() {
        Ros ros = system.open("--log-level", "robot_a:=warn");
        System.Logger logger =
                ros.node("arm", NodeOptions.defaults().namespace("robot_a")).logger();
        var rosout = system.open().node("console").subscription("/rosout", Log.TYPE, QosProfiles.ROSOUT);
        assertThat(rosout.waitForMatch(2, PATIENCE)).isTrue();

        logger.log(Level.INFO, "moving");
        logger.log(Level.WARNING, "joint {0} is hot", 3);
        logger.log(Level.ERROR, "stopped", new IllegalStateException("fuse"));

        Log warning = next(rosout, log -> log.copyTo(null));
        assertThat(warning.msg).isEqualTo("joint 3 is hot");
        assertThat(warning.level).isEqualTo(Log.WARN);
        assertThat(warning.name).isEqualTo("robot_a.arm");
        assertThat(warning.file).isEqualTo("LoggingTest.java");
        assertThat(next(rosout, log -> log.copyTo(null)).msg).contains("stopped", "IllegalStateException: fuse");
    }

    /** Waiting 100 ms for each line that the reader has no room for would take minutes. */
    @Test
    void aStoppedReaderHoldsUpNeitherTheLogNorParameters() throws Exception {
        Node arm = system.open().node("arm");
        NodeParameter<Long> count = arm.parameter("count", 0);
        ParticipantOptions stopped =
                system.options().participant().sharedMemory(false).dutyCycle(DutyCycle.application());
        Node console = system.open(system.options().participant(stopped)).node("console");
        var rosout = console.subscription("/rosout", Log.TYPE, QosProfiles.ROSOUT);
        var events = console.subscription("/parameter_events", ParameterEvent.TYPE, QosProfiles.PARAMETER_EVENTS);
        arm.logger().log(Level.INFO, "started");
        assertThat(rosout.waitForData(PATIENCE) && events.waitForMatch(2, PATIENCE))
                .isTrue();

        system.inBackground(() -> {
                    for (long i = 1; i <= 2000; i++) {
                        arm.logger().log(Level.INFO, "line");
                        count.set(i);
                    }
                })
                .awaitEnd();

        assertThat(count.get()).isEqualTo(2000);
    }

    @Test
    void aNodeCanStayOffRosout() {
        Ros ros = system.open();
        ros.node("quiet", NodeOptions.defaults().arguments(List.of("--ros-args", "--disable-rosout-logs")));
        ros.node("loud");

        eventually(() -> assertThat(ros.graph().publishers("/rosout"))
                .extracting(GraphEndpoint::node)
                .containsExactly(Optional.of("/loud")));
    }
}
