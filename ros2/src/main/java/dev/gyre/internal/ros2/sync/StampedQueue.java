package dev.gyre.internal.ros2.sync;

import dev.gyre.Sample;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One topic's held samples with their stamps, in the order of arrival. It has room for one more than its limit, so that a
 * new sample can be tried before an old one is dropped for it.
 *
 * @param <V> the view
 */
public final class StampedQueue<V> {
    /** A reader lends 256 samples. This leaves a few for those on their way in and out. */
    private static final int MAX_LIMIT = 250;

    private final @Nullable Sample<V>[] samples;
    private final long[] stamps;
    private final AtomicLong dropped = new AtomicLong();
    private int size;

    @SuppressWarnings("unchecked") // It holds only what add is given.
    public StampedQueue(int limit) {
        samples = (Sample<V>[]) new Sample<?>[limit + 1];
        stamps = new long[limit + 1];
    }

    public static int checkedLimit(int limit) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new IllegalArgumentException("A queue holds from 1 to " + MAX_LIMIT + " samples, not " + limit);
        }
        return limit;
    }

    public int size() {
        return size;
    }

    public boolean isOverfull() {
        return size == samples.length;
    }

    public long stampNs(int index) {
        return stamps[index];
    }

    public Sample<V> get(int index) {
        return Objects.requireNonNull(samples[index]);
    }

    /** The first with a stamp, or -1. */
    public int indexOf(long stampNs) {
        for (int i = 0; i < size; i++) {
            if (stamps[i] == stampNs) {
                return i;
            }
        }
        return -1;
    }

    public void add(Sample<V> sample, long stampNs) {
        samples[size] = sample;
        stamps[size++] = stampNs;
    }

    /** The caller must close the sample. */
    public Sample<V> remove(int index) {
        Sample<V> sample = get(index);
        size--;
        System.arraycopy(samples, index + 1, samples, index, size - index);
        System.arraycopy(stamps, index + 1, stamps, index, size - index);
        samples[size] = null;
        return sample;
    }

    public void drop(int index) {
        drop(remove(index));
    }

    /** Closes and counts a sample that is not in the queue. */
    public void drop(Sample<V> sample) {
        dropped.incrementAndGet();
        sample.close();
    }

    public void dropAll() {
        while (size > 0) {
            drop(size - 1);
        }
    }

    /** Any thread may ask. */
    public long dropped() {
        return dropped.get();
    }
}
