package dev.gyre.internal.runtime;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Something that an agent runs at a deadline, or when another thread wakes it. Times are monotonic and positive. */
public abstract class Task {
    public static final long NEVER = Long.MAX_VALUE;

    static final int NOT_SCHEDULED = -1;

    final AtomicBoolean isWoken = new AtomicBoolean();

    @Nullable
    Task nextWoken;

    long deadlineNs = NEVER;
    int heapIndex = NOT_SCHEDULED;

    /** A time and a duration added, or {@link #NEVER} if that is later. */
    public static long after(long timeNs, long durationNs) {
        return durationNs == NEVER || timeNs > NEVER - durationNs ? NEVER : timeNs + durationNs;
    }

    /** Does what is due, and returns the next deadline or {@link #NEVER}. It may be run early. */
    protected abstract long run(long nowNs);
}
