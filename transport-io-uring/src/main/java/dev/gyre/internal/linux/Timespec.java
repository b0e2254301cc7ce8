package dev.gyre.internal.linux;

import java.util.concurrent.TimeUnit;
import org.agrona.UnsafeApi;

/** The kernel's {@code struct timespec}: seconds, and then nanoseconds. */
public final class Timespec {
    public static final int LENGTH = 16;

    /** Keeps the kernel's deadline from overflowing. */
    public static final long MAX_TIMEOUT_NS = TimeUnit.DAYS.toNanos(1);

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private Timespec() {}

    public static void putTimeout(long address, long timeoutNs) {
        long boundedNs = Math.clamp(timeoutNs, 0, MAX_TIMEOUT_NS);
        UnsafeApi.putLong(address, boundedNs / NANOS_PER_SECOND);
        UnsafeApi.putLong(address + Long.BYTES, boundedNs % NANOS_PER_SECOND);
    }
}
