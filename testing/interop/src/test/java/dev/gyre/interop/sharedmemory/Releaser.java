package dev.gyre.interop.sharedmemory;

import dev.gyre.DataReader;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Releases a reader's frames on another thread, each after a random time, and so out of order. */
final class Releaser {
    private static final int MAX_HOLD_MS = 200;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());
    private final Checksum checksum = new Checksum();
    private final SplittableRandom random;

    /** One less than the limit, because the reader has its next frame in hand while it waits here. */
    private final Semaphore room = new Semaphore(DataReader.MAX_HELD_SAMPLES - 1);

    Releaser(SplittableRandom random) {
        this.random = random;
    }

    void add(HeldFrame frame) {
        room.acquireUninterruptibly();
        var _ = thread.schedule(() -> release(frame), random.nextInt(MAX_HOLD_MS), TimeUnit.MILLISECONDS);
    }

    private void release(HeldFrame frame) {
        try {
            frame.verifyAndRelease(checksum);
            room.release();
        } catch (RuntimeException | Error failure) {
            NodeMain.fail(failure); // The executor would keep it to itself.
        }
    }
}
