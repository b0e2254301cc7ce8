package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.DutyCycle;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GarbageTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int SAMPLES_PER_ROUND = 200;

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private long received;

    @ParameterizedTest
    @CsvSource({"SLEEPING, true", "APPLICATION, true", "APPLICATION, false"})
    void publishingAndSpinningAllocateNothing(DutyCycle.Mode mode, boolean sleeps) {
        Ros ros = system.open(mode);
        Node node = ros.node("node");
        NodeParameter<Double> gain = node.parameter("gain", 2.0);
        var stamp = new Time();
        var publisher = node.publisher("imu", Imu.TYPE, QosProfiles.DEFAULT);
        node.timer(Duration.ofNanos(100_000), () -> {
            try (var loan = publisher.loan(512)) {
                loan.builder().header().stamp(node.now(stamp)).frameId("imu_link");
                loan.builder().angularVelocity(0, 0, gain.get());
                var _ = loan.publish();
            }
        });
        node.subscription("imu", Imu.TYPE, QosProfiles.DEFAULT, (imu, _) -> {
            received += imu.angularVelocity().z() == 2.0 ? 1 : 0;
        });
        NodeExecutor executor = ros.executor(node);
        Duration sleep = sleeps ? PATIENCE : Duration.ZERO;

        // Early rounds load classes and fill pools. Garbage for each sample would spoil every round.
        eventually(() -> {
            long startNs = System.nanoTime();
            long target = received + SAMPLES_PER_ROUND;
            long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
            while (ros.isRunning() && received < target && System.nanoTime() - startNs < PATIENCE.toNanos()) {
                executor.spinOnce(sleep);
            }
            long garbage = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
            assertThat(received).isGreaterThanOrEqualTo(target);
            assertThat(garbage).isZero();
        });
    }
}
