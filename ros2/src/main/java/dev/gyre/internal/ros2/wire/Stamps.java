package dev.gyre.internal.ros2.wire;

import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.math.BigDecimal;

/** Times as ROS's messages hold them: signed seconds, and nanoseconds that always count forward from those. */
public final class Stamps {
    private static final long NS_PER_SECOND = 1_000_000_000;

    private Stamps() {}

    /** The seconds wrap after 2038, as ROS's do, so a wall clock that is far off does not stop a node. */
    public static Time set(Time stamp, long ns) {
        stamp.sec = sec(ns);
        stamp.nanosec = nanosec(ns);
        return stamp;
    }

    public static int sec(long ns) {
        return (int) Math.floorDiv(ns, NS_PER_SECOND);
    }

    public static int nanosec(long ns) {
        return (int) Math.floorMod(ns, NS_PER_SECOND);
    }

    public static long toNanos(int sec, int nanosec) {
        return sec * NS_PER_SECOND + Integer.toUnsignedLong(nanosec);
    }

    /** A time or a duration in seconds, with the digits that it needs. */
    public static String seconds(long ns) {
        return BigDecimal.valueOf(ns, 9).stripTrailingZeros().toPlainString();
    }
}
