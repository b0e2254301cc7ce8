package dev.gyre.ros2;

import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.runtime.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** Delayed actions that go by a simulated clock, and run when the scenario says. */
final class SimulatedDelays implements Delays {
    private record Delayed(long dueNs, long order, Runnable action) {}

    private final NavigableSet<Delayed> delayed =
            new TreeSet<>(Comparator.comparingLong(Delayed::dueNs).thenComparingLong(Delayed::order));
    private final Clock clock;
    private long count;

    SimulatedDelays(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Runnable after(Duration delay, Runnable action) {
        long delayNs = Math.min(TimeUnit.NANOSECONDS.convert(delay), Long.MAX_VALUE - clock.nowNs());
        var entry = new Delayed(clock.nowNs() + delayNs, count++, action);
        delayed.add(entry);
        return () -> delayed.remove(entry);
    }

    @Override
    public void close() {
        delayed.clear();
    }

    void runDue() {
        long nowNs = clock.nowNs();
        while (!delayed.isEmpty() && delayed.first().dueNs <= nowNs) {
            delayed.removeFirst().action.run();
        }
    }
}
