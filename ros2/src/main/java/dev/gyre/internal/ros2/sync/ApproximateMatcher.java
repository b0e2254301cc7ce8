package dev.gyre.internal.ros2.sync;

import java.util.Arrays;
import java.util.List;

/**
 * Makes the sets that ROS's ApproximateTime policy makes, ties and overflows included.
 *
 * <p>The first sample of each queue together are the <i>candidate</i>, and the latest of the first candidate is the
 * <i>pivot</i>, which the set will span. A <i>window</i>, one cursor in each queue, slides forward by moving its earliest
 * cursor. A window that is tighter than the candidate replaces it. The candidate is the set once no window that spans the
 * pivot could be tighter, whatever samples are still to come.
 */
public final class ApproximateMatcher implements Matcher {
    private static final int NO_PIVOT = -1;

    private final StampedQueue<?>[] queues;
    private final long[] minPeriodsNs;
    private final long maxIntervalNs;
    private final double delayWeight;
    private final int[] window;
    private final int[] bestCase;

    /** A sample lost from such a queue may have made a better set, so the next one there is no pivot. */
    private final boolean[] hasOverflowed;

    private int pivot = NO_PIVOT;
    private long pivotNs;
    private long candidateStartNs;
    private long candidateEndNs;

    public ApproximateMatcher(
            List<? extends StampedQueue<?>> queues, long[] minPeriodsNs, long maxIntervalNs, double agePenalty) {
        this.queues = queues.toArray(StampedQueue<?>[]::new);
        this.minPeriodsNs = minPeriodsNs.clone();
        this.maxIntervalNs = maxIntervalNs;
        this.delayWeight = 1 + agePenalty;
        this.window = new int[this.queues.length];
        this.bestCase = new int[this.queues.length];
        this.hasOverflowed = new boolean[this.queues.length];
    }

    @Override
    public boolean next(int[] chosen) {
        if (search() || (dropOverflow() && search())) {
            forgetCandidate();
            Arrays.fill(chosen, 0);
            return true;
        }
        return false;
    }

    @Override
    public void clear() {
        forgetCandidate();
        Arrays.fill(hasOverflowed, false);
        for (StampedQueue<?> queue : queues) {
            queue.dropAll();
        }
    }

    /** Slides the window as far as there are samples, and returns whether the candidate is final. */
    private boolean search() {
        while (isWindowFull()) {
            int earliest = earliest(window);
            int latest = latest(window);
            long startNs = stampAt(window, earliest);
            long endNs = stampAt(window, latest);
            boolean latestHasOverflowed = hasOverflowed[latest];
            Arrays.fill(hasOverflowed, false);
            hasOverflowed[latest] = latestHasOverflowed;

            if (pivot == NO_PIVOT) {
                if (endNs - startNs > maxIntervalNs || latestHasOverflowed) {
                    queues[earliest].drop(0);
                    continue;
                }
                pivot = latest;
                pivotNs = endNs;
                adoptWindow(startNs, endNs);
            } else if (beatsCandidate(startNs, endNs)) {
                adoptWindow(startNs, endNs);
            }
            window[earliest]++;
            if (earliest == pivot || !beatsCandidate(pivotNs, endNs) || (!isWindowFull() && !mayBeBeaten())) {
                return true;
            }
        }
        return false;
    }

    /** Slides a copy of the window on, as if each sample to come had the stamp that would suit it best. */
    private boolean mayBeBeaten() {
        System.arraycopy(window, 0, bestCase, 0, window.length);
        while (true) {
            int earliest = earliest(bestCase);
            long endNs = stampAt(bestCase, latest(bestCase));
            if (!beatsCandidate(pivotNs, endNs)) {
                return false;
            }
            if (beatsCandidate(stampAt(bestCase, earliest), endNs)) {
                return true;
            }
            bestCase[earliest]++; // It is before the pivot, and so a real sample.
        }
    }

    /** A window must gain more at its start than it loses at its end, where the delay counts against it too. */
    private boolean beatsCandidate(long startNs, long endNs) {
        return Math.round((double) (endNs - candidateEndNs) * delayWeight) < startNs - candidateStartNs;
    }

    private void adoptWindow(long startNs, long endNs) {
        candidateStartNs = startNs;
        candidateEndNs = endNs;
        for (int topic = 0; topic < queues.length; topic++) {
            for (; window[topic] > 0; window[topic]--) {
                queues[topic].drop(0);
            }
        }
    }

    private boolean dropOverflow() {
        for (int topic = 0; topic < queues.length; topic++) {
            if (queues[topic].isOverfull()) {
                queues[topic].drop(0);
                hasOverflowed[topic] = true;
                forgetCandidate();
                return true;
            }
        }
        return false;
    }

    private void forgetCandidate() {
        pivot = NO_PIVOT;
        Arrays.fill(window, 0);
    }

    private boolean isWindowFull() {
        for (int topic = 0; topic < queues.length; topic++) {
            if (window[topic] == queues[topic].size()) {
                return false;
            }
        }
        return true;
    }

    /** The first of equals. */
    private int earliest(int[] cursors) {
        int earliest = 0;
        for (int topic = 1; topic < queues.length; topic++) {
            earliest = stampAt(cursors, topic) < stampAt(cursors, earliest) ? topic : earliest;
        }
        return earliest;
    }

    /** The last of equals. */
    private int latest(int[] cursors) {
        int latest = 0;
        for (int topic = 1; topic < queues.length; topic++) {
            latest = stampAt(cursors, topic) >= stampAt(cursors, latest) ? topic : latest;
        }
        return latest;
    }

    /** Past a queue's end, it is as near the pivot as the topic's next stamp can be. */
    private long stampAt(int[] cursors, int topic) {
        StampedQueue<?> queue = queues[topic];
        int index = cursors[topic];
        return index < queue.size()
                ? queue.stampNs(index)
                : Math.max(pivotNs, queue.stampNs(index - 1) + minPeriodsNs[topic]);
    }
}
