package dev.gyre.internal.bench.rivals;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/** A mapped file through which two ends keep in step, apart from the link that is measured. driver.hpp has its twin. */
final class Rendezvous {
    /** Further apart than a prefetcher reaches. */
    static final int SPACING = 4096;

    private static final int STEPS = 0;
    private static final int LINES = 2 * SPACING;
    private static final int STOP = 4 * SPACING;
    private static final int PROBE_TRIPS = 2001;
    private static final int SPINS_PER_CLOCK_READ = 1 << 16;
    private static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(30);

    private final UnsafeBuffer words;
    private final End end;
    private final int own;
    private final int other;
    private final long[] tripsNs = new long[PROBE_TRIPS];
    private long step;
    private long probed;

    Rendezvous(Path directory, End end) {
        this.end = end;
        words = map(directory.resolve("rendezvous"), STOP + SPACING);
        own = end == End.MEASURER ? 0 : SPACING;
        other = SPACING - own;
    }

    static UnsafeBuffer map(Path file, int length) {
        try (var channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            return new UnsafeBuffer(channel.map(MapMode.READ_WRITE, 0, length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void requireBefore(long deadlineNs, String awaited) {
        if (System.nanoTime() - deadlineNs > 0) {
            throw new IllegalStateException("Timed out waiting for " + awaited);
        }
    }

    /** Keeps the link going until both ends have come this far, and are connected. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the yield.
    void meet(Link link) {
        long deadlineNs = System.nanoTime() + TIMEOUT_NS;
        step++;
        while (words.getLong(STEPS + own) < step || words.getLongAcquire(STEPS + other) < step) {
            requireBefore(deadlineNs, "the other end");
            link.maintain();
            if (words.getLong(STEPS + own) < step && link.isConnected()) {
                words.putLongRelease(STEPS + own, step);
            }
            Thread.yield();
        }
    }

    /** Both ends call it. The measurer gets a cache line's median round trip, which says how far apart the CPUs are. */
    long probe() {
        for (int i = 0; i < PROBE_TRIPS; i++) {
            tripsNs[i] = probeOnce();
        }
        Arrays.sort(tripsNs);
        return tripsNs[PROBE_TRIPS / 2];
    }

    void stop(long turn) {
        words.putLongRelease(STOP, turn);
    }

    boolean isStopped(long turn) {
        return words.getLongAcquire(STOP) == turn;
    }

    private long probeOnce() {
        probed++;
        if (end == End.PARTNER) {
            awaitLine(System.nanoTime());
            words.putLongRelease(LINES + own, probed);
            return 0;
        }
        long startNs = System.nanoTime();
        words.putLongRelease(LINES + own, probed);
        awaitLine(startNs);
        return System.nanoTime() - startNs;
    }

    private void awaitLine(long startNs) {
        for (int spins = 1; words.getLongAcquire(LINES + other) < probed; spins++) {
            if (spins % SPINS_PER_CLOCK_READ == 0) {
                requireBefore(startNs + TIMEOUT_NS, "the other end's cache line");
            }
        }
    }
}
