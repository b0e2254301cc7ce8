package dev.gyre.ros2.testing;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.ros2.testing.ManualRos;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/**
 * A {@link Ros} for tests. It opens no socket and starts no thread, and its clock moves only when the test moves it or
 * waits, so a test does the same on every run. It runs the callbacks of all its nodes on the test's thread, and so makes
 * no executors. What a callback throws comes out of the call that ran it.
 *
 * {@snippet :
 * try (var ros = TestRos.open("--ros-args", "-p", "limit:=0.3")) {
 *     new Tilt(ros.node("tilt"));
 *     List<Bool> alarms = ros.record("alarm", Bool.TYPE);
 *     ros.publish("imu", Imu.TYPE, tilted);
 *     ros.advance(Duration.ofSeconds(1));
 *     assertTrue(alarms.getLast().data);
 * }
 * }
 *
 * <p>Gyre's own waits, such as a service call or a clock's sleep, run the nodes and move the clock meanwhile. The JDK's,
 * such as {@code Future.get}, do not: use {@link #resultOf}.
 */
public interface TestRos extends Ros {
    /** The time at which each test starts. */
    Instant START = Instant.parse("2025-01-01T00:00:00Z");

    /** Takes a command line, as {@link Ros#open(String...)} does, but reads nothing from the environment. */
    static TestRos open(String... arguments) {
        return new ManualRos(List.of(arguments));
    }

    Instant now();

    /**
     * Runs callbacks until none is due. The clock stands still, unless one of them waits.
     *
     * @throws IllegalStateException if the nodes keep each other busy for 100,000 rounds
     */
    void runUntilIdle();

    /** Moves the clock on. It stops at each timer and time-out on the way, and at the end, to run until idle. */
    void advance(Duration time);

    /** As {@link #advance}, but stops as soon as a condition holds, and returns whether it does. */
    boolean runUntil(BooleanSupplier condition, Duration limit);

    /**
     * Runs until a future is done, and returns its result.
     *
     * @throws java.util.concurrent.CompletionException with the cause, if it has failed or the time is up
     */
    <T> T resultOf(Future<T> future, Duration limit);

    /** Publishes a message, reliably and latched so that it suits every subscription, and runs until idle. */
    <T> void publish(String topic, DataType<T, ?, ?> type, T message);

    /** Subscribes to a topic, and returns the list that a copy of each message is added to as the nodes run. */
    <T> List<T> record(String topic, DataType<T, ?, ?> type);
}
