package dev.gyre.internal.policy;

import dev.gyre.internal.runtime.Task;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Timers that all have one period, and so fall due in the order in which they were started. Starting, restarting and
 * stopping take constant time and allocate nothing. For one thread at a time.
 *
 * @param <T> what is timed
 */
public final class Timers<T> {
    /**
     * A place in the list, which its subject keeps for reuse.
     *
     * @param <T> what is timed
     */
    public static final class Timer<T> {
        private final T subject;
        private @Nullable Timer<T> previous;
        private @Nullable Timer<T> next;
        private boolean isRunning;
        private long startNs;

        public Timer(T subject) {
            this.subject = subject;
        }

        public T subject() {
            return subject;
        }
    }

    private @Nullable Timer<T> first;
    private @Nullable Timer<T> last;
    private long periodNs = Task.NEVER;

    /** It applies to the running timers too. */
    public void period(Duration period) {
        periodNs = period.toNanos();
    }

    public boolean isFinite() {
        return periodNs != Task.NEVER;
    }

    public void restart(Timer<T> timer, long nowNs) {
        stop(timer);
        timer.isRunning = true;
        timer.startNs = nowNs;
        timer.previous = last;
        if (last == null) {
            first = timer;
        } else {
            last.next = timer;
        }
        last = timer;
    }

    public void stop(Timer<T> timer) {
        if (!timer.isRunning) {
            return;
        }
        if (timer.previous == null) {
            first = timer.next;
        } else {
            timer.previous.next = timer.next;
        }
        if (timer.next == null) {
            last = timer.previous;
        } else {
            timer.next.previous = timer.previous;
        }
        timer.isRunning = false;
        timer.previous = null;
        timer.next = null;
    }

    /** After a change of period: stops a timer if that is infinite, or else starts it if it should run and does not. */
    public void adapt(Timer<T> timer, boolean shouldRun, long nowNs) {
        if (!isFinite()) {
            stop(timer);
        } else if (shouldRun && !timer.isRunning) {
            restart(timer, nowNs);
        }
    }

    public long nextDueNs() {
        return first == null ? Task.NEVER : Task.after(first.startNs, periodNs);
    }

    /** The timer that has been due the longest, if any is. It runs on until it is restarted or stopped. */
    public @Nullable Timer<T> due(long nowNs) {
        return nowNs >= nextDueNs() ? first : null;
    }

    /** Restarts a timer that is due, and returns how many whole periods it had run for. */
    public long lap(Timer<T> timer, long nowNs) {
        long periods = (nowNs - timer.startNs) / periodNs;
        restart(timer, nowNs);
        return periods;
    }
}
