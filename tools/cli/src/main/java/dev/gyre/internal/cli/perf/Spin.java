package dev.gyre.internal.cli.perf;

import java.util.function.IntSupplier;

/** The innermost loop of a round trip through shared memory, where a system call would cost as much as the trip. */
public final class Spin {
    private static final int MAX_SAMPLES = 256;
    /** Some tens of microseconds. */
    private static final int MAX_EMPTY_POLLS = 1024;

    private Spin() {}

    /** Polls until enough samples have come, or none has for a while, and returns how many came. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the yield.
    public static int on(IntSupplier poll) {
        int samples = 0;
        int emptyPolls = 0;
        while (samples < MAX_SAMPLES) {
            int polled = poll.getAsInt();
            if (polled > 0) {
                samples += polled;
                emptyPolls = 0;
            } else if (++emptyPolls < MAX_EMPTY_POLLS) {
                Thread.onSpinWait();
            } else {
                // The peer may be waiting for this very core.
                Thread.yield();
                break;
            }
        }
        return samples;
    }
}
