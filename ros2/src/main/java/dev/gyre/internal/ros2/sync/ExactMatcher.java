package dev.gyre.internal.ros2.sync;

import java.util.List;

/** Makes sets of equal stamps. A set drops the samples that are older than it, and a repeated stamp drops the first. */
public final class ExactMatcher implements Matcher {
    private final StampedQueue<?>[] queues;

    public ExactMatcher(List<? extends StampedQueue<?>> queues) {
        this.queues = queues.toArray(StampedQueue<?>[]::new);
    }

    @Override
    public boolean next(int[] chosen) {
        // Only the sample that came last can be a repeat or complete a set.
        for (StampedQueue<?> queue : queues) {
            int last = queue.size() - 1;
            if (last < 0) {
                continue;
            }
            long stampNs = queue.stampNs(last);
            int first = queue.indexOf(stampNs);
            if (first != last) {
                queue.drop(first);
            } else if (isInAll(stampNs)) {
                choose(stampNs, chosen);
                return true;
            }
        }
        for (StampedQueue<?> queue : queues) {
            if (queue.isOverfull()) {
                queue.drop(0);
            }
        }
        return false;
    }

    @Override
    public void clear() {
        for (StampedQueue<?> queue : queues) {
            queue.dropAll();
        }
    }

    private boolean isInAll(long stampNs) {
        for (StampedQueue<?> queue : queues) {
            if (queue.indexOf(stampNs) < 0) {
                return false;
            }
        }
        return true;
    }

    private void choose(long stampNs, int[] chosen) {
        for (int topic = 0; topic < queues.length; topic++) {
            StampedQueue<?> queue = queues[topic];
            for (int i = queue.size() - 1; i >= 0; i--) {
                if (queue.stampNs(i) < stampNs) {
                    queue.drop(i);
                }
            }
            chosen[topic] = queue.indexOf(stampNs);
        }
    }
}
