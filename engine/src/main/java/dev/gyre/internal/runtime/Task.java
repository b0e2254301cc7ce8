package dev.gyre.internal.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Something that an agent runs at a deadline, or when another thread wakes it. Times are monotonic and positive. */
public abstract class Task {
    public static final long NEVER = Long.MAX_VALUE;

    static final int NOT_SCHEDULED = -1;

    private static final VarHandle IS_WOKEN = VarHandles.field(MethodHandles.lookup(), "isWoken", int.class);

    @Nullable
    Task nextWoken;

    long deadlineNs = NEVER;
    int heapIndex = NOT_SCHEDULED;

    @SuppressWarnings("UnusedVariable") // Read through its VarHandle.
    private volatile int isWoken;

    /** A time and a duration added, or {@link #NEVER} if that is later. */
    public static long after(long timeNs, long durationNs) {
        return durationNs == NEVER || timeNs > NEVER - durationNs ? NEVER : timeNs + durationNs;
    }

    /** Returns false if it is marked already. */
    final boolean tryMarkWoken() {
        return IS_WOKEN.compareAndSet(this, 0, 1);
    }

    final void clearWoken() {
        isWoken = 0;
    }

    /** Does what is due, and returns the next deadline or {@link #NEVER}. It may be run early. */
    protected abstract long run(long nowNs);
}
