package dev.gyre;

import java.util.Optional;

/** One reason why samples do not arrive, or not as they should. The sentences are for people, and a later release may word them otherwise. */
public interface Finding {
    /** The kinds of fault, in the order in which a sample would meet them. Later releases may add some. */
    enum Code {
        /** A setting of ROS or of its middleware changes who can talk, and Gyre does not honour it. */
        IGNORED_SETTING,
        /** No other participant has been discovered. */
        NO_PEERS,
        /** Something is missing here, and there are participants in another domain, or with another domain tag. */
        OTHER_DOMAIN,
        /** What is missing on this topic is there on one with almost the same name. */
        NAME_MISMATCH,
        NO_PUBLISHER,
        NO_SUBSCRIBER,
        /** The two ends have different types, or different definitions of one. */
        TYPE_MISMATCH,
        PARTITION_MISMATCH,
        QOS_MISMATCH,
        /** A matched publisher sent nothing for as long as it was watched. */
        SILENT_PUBLISHER,
        /** Samples arrive with their lifespans over, as when the publisher's clock is behind this host's. */
        CLOCK_MISMATCH,
        /** Two Gyre endpoints on one host cannot share memory, and use UDP. */
        UDP_FALLBACK,
        /** A Gyre publisher offers more than the link to a subscriber's host carries. */
        SLOW_LINK,
        /** A Gyre reader on this host is not taking its samples, or not fast enough. */
        READER_STALLED
    }

    Code code();

    /** What is wrong. Control codes in peers' names are spelled out, here and in the fix. */
    String message();

    /** What to do about it. */
    String fix();

    /** The policy of a {@link Code#QOS_MISMATCH}. A pair has a finding for each policy that fails. */
    Optional<PolicyConflict> conflict();
}
