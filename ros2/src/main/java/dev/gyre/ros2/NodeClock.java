package dev.gyre.ros2;

import dev.gyre.Condition;
import dev.gyre.Watch;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Consumer;

/**
 * A node's time. That is the wall clock, unless the node's parameter {@code use_sim_time} is true: then it is the time of
 * the last message on {@code /clock}, or zero until the first. The clock follows that topic by itself, with no executor.
 * It is thread-safe.
 *
 * <p>A wait returns false early if the time goes back or changes its source, the node closes, the JVM is exiting or the
 * thread is interrupted. While a simulation is paused, nothing else ends it.
 */
public interface NodeClock extends InstantSource {
    /** Nanoseconds since 1970, or since the simulation's zero. It neither blocks nor allocates. */
    long nowNs();

    @Override
    default Instant instant() {
        return Instant.EPOCH.plusNanos(nowNs());
    }

    boolean isSimulated();

    /** Waits until the time is not zero. Unlike the other waits, it counts its timeout in real time. */
    boolean waitUntilStarted(Duration timeout);

    /** Returns true when so much of this clock's time has passed. It allocates nothing, after the first call. */
    boolean sleep(Duration duration);

    /** Returns true when {@link #nowNs()} has reached a time. It allocates nothing, after the first call. */
    boolean sleepUntil(long timeNs);

    /** Waits for a condition, for at most so much of this clock's time, and returns whether it is triggered. */
    boolean await(Condition condition, Duration timeout);

    /**
     * Calls a listener when simulated time goes back, as when a recording starts again, and when {@code use_sim_time}
     * changes. It runs on the node's executor, ahead of the node's other callbacks that are due.
     */
    Watch onJump(Consumer<? super TimeJump> listener);

    /** As {@link #onJump(Consumer)}, and also when one message takes the time forward by at least so much. */
    Watch onJump(Duration minForward, Consumer<? super TimeJump> listener);
}
