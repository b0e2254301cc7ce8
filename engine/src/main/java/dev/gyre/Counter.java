package dev.gyre;

/** What Gyre counts. A sample that does not arrive shows in the counter that says where it went. */
public enum Counter {
    /** A participant's: datagrams received, discovery's included. */
    DATAGRAMS_RECEIVED,

    /** A participant's: datagrams that were not RTPS 2, or that were cut short at an invalid submessage. */
    DATAGRAMS_MALFORMED,

    /** A participant's: datagrams dropped because a socket's buffer, or the queue between the agents, was full. */
    DATAGRAMS_DROPPED,

    /** A participant's: datagrams that the kernel refused to send, for want of a route for instance. */
    SEND_ERRORS,

    /** A participant's: announcements ignored because they were malformed or past a limit. */
    ANNOUNCEMENTS_REJECTED,

    /** A participant's: peers forgotten because their lease ran out. */
    LEASES_EXPIRED,

    /** A participant's: exceptions caught in an agent or a listener. Each is logged. */
    ERRORS,

    /** An endpoint's: peers on its topic that it could not match for their type or QoS. Each is logged. */
    INCOMPATIBLE_PEERS,

    /** A writer's: samples that entered its history. */
    SAMPLES_WRITTEN,

    /** A writer's: writes that returned anything but {@link WriteResult#WRITTEN}. */
    WRITES_REFUSED,

    /**
     * A writer's: samples that a reader had not acknowledged, or if best-effort been sent, when it left, its lease ran
     * out or the writer closed. They are counted for each such reader.
     */
    SAMPLES_ABANDONED,

    /** A writer's: samples, or runs of fragments, sent again because a reader asked. */
    REPAIRS_SENT,

    /** A writer's: datagrams sent to wake a sleeping reader that shares its memory. */
    DOORBELLS_RUNG,

    /**
     * A writer's or a reader's: samples that made way for newer ones in a keep-last history before they were delivered.
     */
    SAMPLES_REPLACED,

    /** A reader's: samples that entered its history. */
    SAMPLES_RECEIVED,

    /** A reader's: samples that the application took. */
    SAMPLES_TAKEN,

    /** A reader's: samples copied out of a writer's shared memory, because it held all there that it may. */
    SAMPLES_COPIED,

    /**
     * A reader's: samples that a matched writer numbered and that never arrived: the network lost them, or the writer
     * had replaced them. Those that a Gyre writer meant for another audience do not count.
     */
    SAMPLES_LOST,

    /** A reader's: samples dropped for a {@link Status.SampleRejected.Reason}. */
    SAMPLES_REJECTED,

    /** A reader's: samples dropped because they were not valid for the topic's type. */
    SAMPLES_MALFORMED,

    /** A reader's: samples dropped by its content filter or its time-based filter. */
    SAMPLES_FILTERED,

    /** A reader's: samples dropped because a stronger writer owns their instance, or a later one had arrived. */
    SAMPLES_OVERRULED,

    /** A writer's or a reader's: samples whose lifespan ended before they were delivered. */
    SAMPLES_EXPIRED,

    /** A reader's: samples that arrived again. */
    SAMPLES_DUPLICATED,

    /** A reader's: requests for lost samples or fragments. */
    NACKS_SENT,

    /** A reader's: datagrams dropped for want of room to reassemble or reorder them, as by {@link Limits}. */
    REASSEMBLIES_REFUSED,

    /**
     * A reader's: those of {@link #SAMPLES_EXPIRED} whose lifespan had ended when they arrived. If that is all of them,
     * the writer's clock is probably behind this host's.
     */
    SAMPLES_EXPIRED_ON_ARRIVAL,

    /** A durable writer's: delivered samples that made way for its resource limits, so that late readers miss them. */
    SAMPLES_EVICTED,

    /**
     * A writer's: samples that were not sent to a host because the link to it was too slow, so that newer ones could be.
     * They are counted for each participant there, and may count as {@link #SAMPLES_REPLACED} too.
     */
    SAMPLES_SKIPPED
}
