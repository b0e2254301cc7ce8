package dev.gyre.internal.history;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Every sample, in one ring whatever its instance, up to a number and a size. */
final class KeepAllHistory implements ReaderHistory {
    private final HandleRing ring;
    private final int maxSamples;
    private final long maxBytes;
    private final AtomicLong bytesTaken = new AtomicLong();
    private long bytesOffered;

    KeepAllHistory(SlotPool pool, int maxSamples, long maxBytes) {
        this.ring = new HandleRing(pool, maxSamples);
        this.maxSamples = maxSamples;
        this.maxBytes = maxBytes;
    }

    @Override
    public Outcome offer(Slot sample) {
        int size = ring.size();
        if (size == maxSamples || (size > 0 && bytesOffered - bytesTaken.getAcquire() + sample.length > maxBytes)) {
            return Outcome.FULL;
        }
        bytesOffered += sample.length;
        ring.offer(sample);
        return Outcome.ADDED;
    }

    @Override
    public @Nullable Slot take() {
        Slot sample = ring.poll();
        if (sample != null) {
            bytesTaken.setRelease(bytesTaken.getPlain() + sample.length);
        }
        return sample;
    }

    @Override
    public boolean isEmpty() {
        return ring.isEmpty();
    }

    @Override
    public void close() {
        ring.close();
    }
}
