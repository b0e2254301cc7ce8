package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.DutyCycle;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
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

    /** One thread ticks and sleeps by simulated time, the listener thread follows it, and a timer feeds a reentrant group. */
    @Test
    void simulatedTimeAndAMultiThreadedExecutorAllocateNothing() {
        Set<Thread> others = Thread.getAllStackTraces().keySet();
        Ros ros = system.open("-p", "use_sim_time:=true");
        Node node = ros.node("node");
        var ticks = node.publisher("/clock", Clock.TYPE, QosProfiles.DEFAULT);
        var publisher = node.publisher("imu", Imu.TYPE, QosProfiles.DEFAULT);
        var imu = new Imu();
        var handled = new AtomicLong();
        node.clock().onJump(_ -> handled.set(Long.MIN_VALUE));
        node.timer(Duration.ofNanos(1), () -> {
            var _ = publisher.write(imu);
        });
        node.reentrantGroup(2).subscription("imu", Imu.TYPE, QosProfiles.DEFAULT, (_, _, shown) -> {
            shown.retain().close();
            handled.incrementAndGet();
        });
        system.inBackground(ros.multiThreadedExecutor(node)::spin);
        var tick = new Clock();

        eventually(() -> {
            long[] threads = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> !others.contains(thread))
                    .filter(thread -> thread.getName().matches("gyre-(executor|listeners).*"))
                    .mapToLong(Thread::threadId)
                    .toArray();
            long before =
                    LongStream.of(THREADS.getThreadAllocatedBytes(threads)).sum();
            long ownBefore = THREADS.getCurrentThreadAllocatedBytes();
            long handledBefore = handled.get();
            for (int i = 0; i < SAMPLES_PER_ROUND; i++) {
                long nextNs = node.clock().nowNs() + 1;
                Times.set(tick.clock, nextNs);
                var _ = ticks.write(tick);
                node.clock().sleepUntil(nextNs);
            }
            long own = THREADS.getCurrentThreadAllocatedBytes() - ownBefore;
            assertThat(own).isZero();
            assertThat(LongStream.of(THREADS.getThreadAllocatedBytes(threads)).sum())
                    .isEqualTo(before);
            assertThat(threads).hasSize(5);
            assertThat(handled).hasValueGreaterThan(handledBefore);
        });
    }
}
