package dev.gyre.internal.metrics;

/**
 * Judges from samples' source timestamps whether their writers' clock disagrees with this host's. A sample that is shown
 * before its timestamp proves that the clock is ahead. Its time of arrival would not, since that can be the time at which
 * a duty cycle or a drain began, before the sample was written. A clock that is behind looks like a slow network, and is
 * suspected only when even the quickest of some samples is far too slow to arrive. One thread at a time uses it.
 */
public final class ClockSkew {
    /** Each process follows its host's wall clock to within 20 µs, so two on one host can differ by twice that. */
    private static final long MIN_AHEAD_NS = 50_000;

    private static final long MIN_BEHIND_NS = 1_000_000_000;

    /** A durable writer's old samples come in a burst, and a window outlasts that. */
    private static final long MIN_WINDOW_NS = 1_000_000_000;

    private static final int MIN_WINDOW_SAMPLES = 4;

    private long windowStartNs;
    private int windowSamples;
    private long leastDelayNs;
    private long skewNs;

    /** Whether only a clock that is ahead explains this time from a timestamp to the showing of its sample. */
    public static boolean isAhead(long ageNs) {
        return ageNs < -MIN_AHEAD_NS;
    }

    /** How far the writers' clock is ahead of this host's, or if negative behind it. It is 0 if nothing shows that. */
    public long skewNs() {
        return skewNs;
    }

    /**
     * Returns whether the sample has changed {@link #skewNs()}.
     *
     * @param transitNs from its timestamp to its arrival
     * @param ageNs from its timestamp until it was shown
     */
    public boolean onSample(long arrivalNs, long transitNs, long ageNs) {
        long delayNs = isAhead(ageNs) ? ageNs : Math.max(0, transitNs);
        if (windowSamples == 0) {
            windowStartNs = arrivalNs;
            leastDelayNs = delayNs;
        }
        leastDelayNs = Math.min(leastDelayNs, delayNs);
        windowSamples = Math.min(windowSamples + 1, MIN_WINDOW_SAMPLES);

        long beforeNs = skewNs;
        if (windowSamples == MIN_WINDOW_SAMPLES && arrivalNs - windowStartNs >= MIN_WINDOW_NS) {
            windowSamples = 0;
            skewNs = leastDelayNs < 0 || leastDelayNs >= MIN_BEHIND_NS ? -leastDelayNs : 0;
        } else if (delayNs < 0) {
            skewNs = Math.max(skewNs, -delayNs);
        }
        return skewNs != beforeNs;
    }
}
