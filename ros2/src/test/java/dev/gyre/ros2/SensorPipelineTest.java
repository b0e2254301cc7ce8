package dev.gyre.ros2;

import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.ros2.RosSystem.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.DataWriter;
import dev.gyre.Status;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensors.CloudTransformer;
import dev.gyre.ros2.sensors.PointAccessor;
import dev.gyre.ros2.sensors.PointLayout;
import dev.gyre.ros2.sensors.Points;
import dev.gyre.ros2.sensors.Synchronizer;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.StaticTransformBroadcaster;
import dev.gyre.ros2.tf2.TransformBroadcaster;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformFilter;
import dev.gyre.ros2.tf2.TransformListener;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * All the helpers for sensors together, on real threads. A driver in one process sends a cloud and then its transform. In
 * another a filter takes the cloud to {@code odom}, and a synchronizer pairs that with the original.
 */
class SensorPipelineTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final PointLayout LAYOUT = PointLayout.xyz();
    private static final int POINTS = 100;
    private static final int CLOUDS_PER_ROUND = 200;
    private static final long PERIOD_NS = 10_000_000;

    @RegisterExtension
    final RosSystem system = new RosSystem();

    private final Ros robot = system.open();
    private final Node driver = robot.node("driver");
    private final TransformBroadcaster broadcaster = TransformBroadcaster.open(driver);
    private final DataWriter<PointCloud2, PointCloud2.Builder> clouds =
            driver.publisher("points", PointCloud2.TYPE, QosProfiles.DEFAULT);
    private final Points built = new Points();
    private final PointAccessor builtX = built.field("x");
    private final RigidTransform pose = new RigidTransform();

    private final Ros ros = system.open();
    private final Node node = ros.node("fusion");
    private final TransformListener listener = TransformListener.open(node, new TransformBuffer(Duration.ofSeconds(1)));
    private final AtomicLong rightPairs = new AtomicLong();
    private long sent;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itAllocatesNothingOnAnyOfItsThreads(boolean isExact) throws Exception {
        connect(node, isExact ? Synchronizer.exact(node) : Synchronizer.approximate(node));
        NodeExecutor executor = ros.executor(node);
        long listenerThread = listenerThreadId();
        BooleanSupplier isPaired = () -> executor.spinOnce(PATIENCE) >= 0 && rightPairs.get() == sent;

        // Early rounds load classes, and fill pools and histories.
        eventually(() -> {
            long before = THREADS.getThreadAllocatedBytes(listenerThread);
            long beforeHere = THREADS.getCurrentThreadAllocatedBytes();
            exchangeClouds(isPaired);
            long garbageHere = THREADS.getCurrentThreadAllocatedBytes() - beforeHere;
            assertThat(rightPairs).hasValue(sent);
            assertThat(garbageHere).as("the driver and the executor").isZero();
            assertThat(THREADS.getThreadAllocatedBytes(listenerThread))
                    .as("the listener")
                    .isEqualTo(before);
        });
    }

    @Test
    void itsPartsRunOnThreadsOfTheirOwn() {
        connect(node.callbackGroup(), Synchronizer.approximate(node.reentrantGroup(2)));
        system.inBackground(ros.multiThreadedExecutor(node)::spin);

        exchangeClouds(() -> {
            LockSupport.parkNanos(100_000);
            return rightPairs.get() == sent;
        });

        assertThat(rightPairs).hasValue(CLOUDS_PER_ROUND);
    }

    @Test
    void aCallbackCanWaitForATransform() throws Exception {
        BlockingQueue<Boolean> events = new ArrayBlockingQueue<>(2);
        connect(node.callbackGroup(), Synchronizer.exact(node));
        node.subscription("points", PointCloud2.TYPE, QosProfiles.DEFAULT, (_, _) -> {
            events.add(false);
            events.add(listener.waitFor("map", "lidar", TransformBuffer.LATEST, PATIENCE));
        });
        assertThat(clouds.waitForMatch(3, PATIENCE)).isTrue();
        system.spin(ros, node);
        sendCloud();
        assertThat(RosSystem.next(events)).isFalse();

        StaticTransformBroadcaster.open(driver).send("map", "odom", pose);

        assertThat(RosSystem.next(events)).isTrue();
    }

    private void connect(CallbackGroup filterGroup, Synchronizer synchronizer) {
        var inOdom = node.publisher("in_odom", PointCloud2.TYPE, QosProfiles.DEFAULT);
        var transformer = new CloudTransformer();
        TransformFilter.open(filterGroup, "points", PointCloud2.TYPE, QosProfiles.DEFAULT, PointCloud2.View::header)
                .start(listener.buffer(), "odom", (cloud, transform) -> {
                    try (var loan = inOdom.loan(Points.loanSize("odom", cloud))) {
                        if (transformer.apply(transform, "odom", cloud, loan.builder())) {
                            var _ = loan.publish();
                        }
                    }
                });

        var original = synchronizer.input("points", PointCloud2.TYPE, QosProfiles.DEFAULT, PointCloud2.View::header);
        var moved = synchronizer.input("in_odom", PointCloud2.TYPE, QosProfiles.DEFAULT, PointCloud2.View::header);
        var points = new Points();
        PointAccessor x = points.field("x");
        var back = new RigidTransform();
        synchronizer.start(() -> {
            boolean isRight = listener.buffer()
                            .tryLookup("odom", original.view().header(), back)
                    && !listener.buffer().tryLookup("nowhere", "lidar", moved.stampNs(), back)
                    && listener.waitFor("odom", "lidar", moved.stampNs(), PATIENCE)
                    && listener.buffer().tryLookup("odom", moved.stampNs(), "lidar", moved.stampNs(), "base", back)
                    && points.wrap(moved.view())
                    && x.getFloat(POINTS - 1) == back.x() + 1;
            rightPairs.addAndGet(isRight ? 1 : 0);
        });

        StaticTransformBroadcaster.open(driver).send("base", "lidar", new RigidTransform().setTranslation(0.5, 0, 0));
        assertThat(clouds.waitForMatch(2, PATIENCE)).isTrue();
        assertThat(inOdom.waitForMatch(1, PATIENCE)).isTrue();
        eventually(() -> {
            broadcaster.send("odom", "base", 1, pose);
            assertThat(listener.buffer().canTransform("odom", "lidar", 1)).isTrue();
        });
    }

    private void exchangeClouds(BooleanSupplier isPaired) {
        long startNs = System.nanoTime();
        for (int i = 0; i < CLOUDS_PER_ROUND; i++) {
            sendCloud();
            while (!isPaired.getAsBoolean()) {
                if (System.nanoTime() - startNs > PATIENCE.toNanos()) {
                    return;
                }
            }
        }
    }

    private void sendCloud() {
        long stampNs = ++sent * PERIOD_NS;
        try (var loan = clouds.loan(LAYOUT.loanSize("lidar", POINTS))) {
            Times.set(loan.builder().header().stamp(), stampNs);
            loan.builder().header().frameId("lidar");
            built.build(loan.builder(), LAYOUT, POINTS);
            builtX.set(POINTS - 1, 1);
            var _ = loan.publish();
        }
        broadcaster.send("odom", "base", stampNs, pose.setTranslation((double) sent, 0, 0));
    }

    private long listenerThreadId() throws Exception {
        var id = new CompletableFuture<Long>();
        node.subscription("points", PointCloud2.TYPE, QosProfiles.DEFAULT)
                .watch(
                        Status.Matched.class,
                        _ -> id.complete(Thread.currentThread().threadId()));
        return RosSystem.resultOf(id);
    }
}
