package dev.gyre.interop.sharedmemory;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** A thread that writes bursts of frames, from no bytes to megabytes, with rests between them. */
final class Traffic {
    private static final Duration REST = Duration.ofMillis(15);
    private static final int MAX_BURST = 8;
    private static final int MAX_SMALL_SIZE = 4 << 10;
    private static final int SMALL_FRAMES_PER_LARGE = 10;

    private final List<FrameWriter> writers;
    private final SplittableRandom random;
    private final int maxSize;
    private final Thread thread;
    private volatile long sprintEndNs = System.nanoTime();
    private volatile boolean isRunning = true;

    Traffic(List<FrameWriter> writers, SplittableRandom random, int maxSize) {
        this.writers = writers;
        this.random = random;
        this.maxSize = maxSize;
        this.thread = Thread.ofPlatform().daemon().start(this::run);
    }

    /** Leaves out the rests for a while. */
    void sprint(Duration time) {
        sprintEndNs = System.nanoTime() + time.toNanos();
        LockSupport.unpark(thread);
    }

    void stop() throws InterruptedException {
        isRunning = false;
        thread.join();
    }

    private void run() {
        while (isRunning) {
            FrameWriter writer = writers.get(random.nextInt(writers.size()));
            int burst = 1 + random.nextInt(MAX_BURST);
            while (burst > 0 && writer.offer(nextSize())) {
                burst--;
            }
            if (System.nanoTime() - sprintEndNs > 0) {
                LockSupport.parkNanos(REST.toNanos());
            }
        }
    }

    /** Within its range, each order of magnitude is as likely as another. */
    private int nextSize() {
        int limit = random.nextInt(SMALL_FRAMES_PER_LARGE) == 0 ? maxSize : MAX_SMALL_SIZE;
        return (int) Math.pow(limit, random.nextDouble()) - 1;
    }
}
