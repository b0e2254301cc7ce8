package dev.gyre;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to an endpoint, DDS 1.4 section 2.2.4.1. Totals count from its creation, and what is "last" is null
 * until the first event. Each is an immutable snapshot. Later releases may add kinds.
 */
public interface Status {
    /** PUBLICATION_MATCHED or SUBSCRIPTION_MATCHED. The last peer has come or gone. */
    interface Matched extends Status {
        long total();

        int current();

        @Nullable
        Guid lastPeer();
    }

    /** OFFERED_INCOMPATIBLE_QOS or REQUESTED_INCOMPATIBLE_QOS, with every policy in which the last peer conflicts. */
    interface IncompatibleQos extends Status {
        long total();

        @Nullable
        Guid lastPeer();

        List<PolicyConflict> lastConflicts();
    }

    /** A peer has the topic's name with another type, or with another definition of the same type. */
    interface InconsistentTopic extends Status {
        long total();

        @Nullable
        Guid lastPeer();

        @Nullable
        String lastTypeName();

        /** The last peer's ROS 2 type hash, if it announces one. Where the type names are equal, this is what differs. */
        @Nullable
        String lastTypeHash();

        /** If the last peer was refused for its type's definition: the member that differs, and the rule, for a person. */
        @Nullable
        String lastReason();
    }

    /** OFFERED_DEADLINE_MISSED or REQUESTED_DEADLINE_MISSED. Each period that an instance misses counts. */
    interface DeadlineMissed extends Status {
        long total();

        @Nullable
        InstanceHandle lastInstance();
    }

    /** A writer's: it let its manual liveliness run out. */
    interface LivelinessLost extends Status {
        long total();
    }

    /** A reader's: how many of its writers are alive, and how many are not. */
    interface LivelinessChanged extends Status {
        int alive();

        int notAlive();

        @Nullable
        Guid lastWriter();
    }

    /** A reader's: {@link Counter#SAMPLES_LOST} has risen. */
    interface SampleLost extends Status {
        long total();
    }

    /** A reader's: {@link Counter#SAMPLES_REJECTED} has risen. */
    interface SampleRejected extends Status {
        long total();

        @Nullable
        Reason lastReason();

        /** Why a sample was dropped. */
        enum Reason {
            /** {@link Qos#maxSamples()} or {@link Qos#maxBytes()}. */
            SAMPLES_LIMIT,

            SAMPLES_PER_INSTANCE_LIMIT,
            INSTANCES_LIMIT,

            /** It is longer than {@link Limits#maxSampleLength}, or needs an extension of RTPS that Gyre lacks. */
            UNSUPPORTED,

            /** It is part of a coherent set that did not arrive whole. */
            INCOMPLETE_SET
        }
    }

    /** A reader's: it has something that it has not shown. Its condition holds for as long as that is so. */
    interface DataAvailable extends Status {}
}
