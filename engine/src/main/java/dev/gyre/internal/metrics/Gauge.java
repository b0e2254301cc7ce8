package dev.gyre.internal.metrics;

/** What a record holds besides its counters. Each has one writer at a time. Times are monotonic, and 0 is none. */
public enum Gauge {
    MATCHED(128),

    /** The matches that share memory. */
    SHARED(136),

    /** A writer's: the last change that batching has let go, while some reader is behind. */
    RELEASED_SN(144),

    /** A writer's: the changes that it holds for readers that have yet to get them. */
    UNDELIVERED(152),

    /** A reader's: the samples that made way or expired before the application came for them. */
    DISPLACED(160),

    /**
     * When the oldest sample was written or arrived, as whoever adds samples last knew it. In a reader that time only
     * rises, so the later of this and {@link #TAKERS_OLDEST_NS} is the truer, and neither thread waits for the other.
     */
    OLDEST_NS(168),

    /** A host's: the bytes that writers have sent it, with their headers. */
    SENT_BYTES(176),

    /** A host's: the bytes a second that its link was last found to carry. Until the next time, that is the limit. */
    RATE(184),
    CONGESTED_UNTIL_NS(192),
    ROUND_TRIP_NS(200),
    LOSS_PPM(208),

    TAKEN(512),

    /** The samples that the application has come for, to take or to read. */
    COLLECTED(520),

    TAKERS_OLDEST_NS(528),

    /** The samples that were collected and are still in the history. */
    READ_CACHE_SAMPLES(536),

    READ_CACHE_OLDEST_NS(544),

    /** A reader's {@link ClockSkew}, which is the one gauge that can be negative. */
    CLOCK_SKEW_NS(552);

    private final int offset;

    Gauge(int offset) {
        this.offset = offset;
    }

    public int offset() {
        return offset;
    }
}
