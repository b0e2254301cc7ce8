package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Finding;
import dev.gyre.Finding.Code;
import dev.gyre.Qos;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A diagnosis of a node's endpoint speaks of ROS's nodes, names and type hashes. */
class RosDiagnosisTest {
    @RegisterExtension
    final RosSystem system = new RosSystem();

    @Test
    void bothNodesOfAMismatchAreNamed() {
        system.open("-r", "__ns:=/robot").node("driver").publisher("imu", Imu.TYPE, Qos.bestEffort());
        var reader = system.open().node("filter").subscription("/robot/imu", Imu.TYPE, Qos.reliable());

        eventually(() -> assertThat(reader.diagnose(RosSystem.PATIENCE).findings())
                .map(Finding::message)
                .containsExactly(
                        "On /robot/imu, the publisher in node /robot/driver offers the reliability BEST_EFFORT,"
                                + " but the subscriber in node /filter requests RELIABLE."));
    }

    @Test
    void anotherDefinitionOfTheTypeShowsByItsHash() {
        Qos older = Qos.reliable().userData("typehash=RIHS01_01;".getBytes(StandardCharsets.UTF_8));
        system.open().node("driver").publisher("imu", Imu.TYPE, older);
        var reader = system.open().node("filter").subscription("imu", Imu.TYPE, Qos.reliable());

        assertThat(reader.diagnose(RosSystem.PATIENCE).findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.code()).isEqualTo(Code.TYPE_MISMATCH);
                    assertThat(finding.message()).contains("sensor_msgs/msg/Imu with the hash RIHS01_01,");
                });
    }
}
