package dev.gyre.internal.ros2.testing;

import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.runtime.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Delayed actions that go by a given clock, and run when their owner says. */
public final class ManualDelays implements Delays {
    private record Delayed(long dueNs, long order, Runnable action) {}

    private final NavigableSet<Delayed> delayed =
            new ConcurrentSkipListSet<>(Comparator.comparingLong(Delayed::dueNs).thenComparingLong(Delayed::order));
    private final AtomicLong count = new AtomicLong();
    private final Clock clock;

    public ManualDelays(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Runnable after(Duration delay, Runnable action) {
        long delayNs = Math.min(TimeUnit.NANOSECONDS.convert(delay), Long.MAX_VALUE - clock.nowNs());
        var entry = new Delayed(clock.nowNs() + delayNs, count.getAndIncrement(), action);
        delayed.add(entry);
        return () -> delayed.remove(entry);
    }

    @Override
    public void close() {
        delayed.clear();
    }

    /** Returns whether any was due. */
    public boolean runDue() {
        boolean hasRun = false;
        for (long nowNs = clock.nowNs(); nextDueNs() <= nowNs; hasRun = true) {
            delayed.removeFirst().action.run();
        }
        return hasRun;
    }

    long nextDueNs() {
        return delayed.stream().findFirst().map(Delayed::dueNs).orElse(Long.MAX_VALUE);
    }
}
