package dev.gyre.internal.ros2.sync;

/** Picks sets of one sample from each of several queues, and drops the samples that will be in none. */
public interface Matcher {
    /**
     * Looks for the next set. After adding one sample to a queue, call it until it returns false; no queue is overfull then.
     *
     * @param chosen receives each queue's member, which the caller must remove before the next call
     */
    boolean next(int[] chosen);

    /** Drops all samples. */
    void clear();
}
