package dev.gyre.internal.cli.watch;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A time that starts now, and that a signal cuts short. */
public final class Wait {
    private static final long POLL_INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private final long startNs = System.nanoTime();
    private final long lengthNs;
    private final BooleanSupplier signal;

    Wait(Duration length, BooleanSupplier signal) {
        this.lengthNs = length.toNanos();
        this.signal = signal;
    }

    public boolean isOver() {
        return remainingNs() <= 0 || signal.getAsBoolean();
    }

    /** Returns whether the condition came to hold. */
    public boolean until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (isOver()) {
                return false;
            }
            LockSupport.parkNanos(Math.min(remainingNs(), POLL_INTERVAL_NS));
        }
        return true;
    }

    void sleep() {
        until(() -> false);
    }

    private long remainingNs() {
        return lengthNs - (System.nanoTime() - startNs);
    }
}
