package dev.gyre.ros2;

import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.builtin_interfaces.msg.Duration;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Converts ROS's {@link Time} and {@link Duration} messages to and from nanoseconds and {@code java.time}. The methods
 * that take and return no {@code java.time} value and make no new message allocate nothing.
 *
 * <p>The messages count seconds in 32 bits, so they reach 68 years either side of zero. Converting a value beyond that
 * throws {@link IllegalArgumentException}.
 */
public final class Times {
    private static final long MIN_NS = TimeUnit.SECONDS.toNanos(Integer.MIN_VALUE);
    private static final long MAX_NS = TimeUnit.SECONDS.toNanos(Integer.MAX_VALUE + 1L) - 1;

    private Times() {}

    public static long toNanos(Time time) {
        return Stamps.toNanos(time.sec, time.nanosec);
    }

    public static long toNanos(Time.View time) {
        return Stamps.toNanos(time.sec(), time.nanosec());
    }

    public static long toNanos(Duration duration) {
        return Stamps.toNanos(duration.sec, duration.nanosec);
    }

    public static long toNanos(Duration.View duration) {
        return Stamps.toNanos(duration.sec(), duration.nanosec());
    }

    public static Instant toInstant(Time time) {
        return Instant.EPOCH.plusNanos(toNanos(time));
    }

    public static Instant toInstant(Time.View time) {
        return Instant.EPOCH.plusNanos(toNanos(time));
    }

    public static java.time.Duration toDuration(Duration duration) {
        return java.time.Duration.ofNanos(toNanos(duration));
    }

    public static java.time.Duration toDuration(Duration.View duration) {
        return java.time.Duration.ofNanos(toNanos(duration));
    }

    public static Time time(long ns) {
        return set(new Time(), ns);
    }

    public static Time time(Instant instant) {
        return time(TimeUnit.NANOSECONDS.convert(java.time.Duration.between(Instant.EPOCH, instant)));
    }

    public static Duration duration(long ns) {
        return set(new Duration(), ns);
    }

    public static Duration duration(java.time.Duration duration) {
        return duration(TimeUnit.NANOSECONDS.convert(duration));
    }

    /** Sets a message and returns it, as do the next three. */
    public static Time set(Time time, long ns) {
        return Stamps.set(time, checked(ns));
    }

    public static Time.Builder set(Time.Builder time, long ns) {
        return time.sec(Stamps.sec(checked(ns))).nanosec(Stamps.nanosec(ns));
    }

    public static Duration set(Duration duration, long ns) {
        duration.sec = Stamps.sec(checked(ns));
        duration.nanosec = Stamps.nanosec(ns);
        return duration;
    }

    public static Duration.Builder set(Duration.Builder duration, long ns) {
        return duration.sec(Stamps.sec(checked(ns))).nanosec(Stamps.nanosec(ns));
    }

    private static long checked(long ns) {
        if (ns < MIN_NS || ns > MAX_NS) {
            throw new IllegalArgumentException("A ROS time or duration counts seconds in 32 bits, and so cannot be more"
                    + " than 68 years from zero, as " + ns + " ns is");
        }
        return ns;
    }
}
