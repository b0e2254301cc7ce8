package dev.gyre.internal.status;

import dev.gyre.Status;

/** The statuses, and which endpoints have each. */
@SuppressWarnings("EnumOrdinal") // The bits never leave an endpoint.
enum StatusKind {
    MATCHED(Status.Matched.class, true, true),
    INCOMPATIBLE_QOS(Status.IncompatibleQos.class, true, true),
    INCONSISTENT_TOPIC(Status.InconsistentTopic.class, true, true),
    DEADLINE_MISSED(Status.DeadlineMissed.class, true, true),
    LIVELINESS_LOST(Status.LivelinessLost.class, true, false),
    LIVELINESS_CHANGED(Status.LivelinessChanged.class, false, true),
    SAMPLE_LOST(Status.SampleLost.class, false, true),
    SAMPLE_REJECTED(Status.SampleRejected.class, false, true),
    DATA_AVAILABLE(Status.DataAvailable.class, false, true);

    private static final StatusKind[] ALL = values();

    private final Class<? extends Status> type;
    private final boolean isWriters;
    private final boolean isReaders;

    StatusKind(Class<? extends Status> type, boolean isWriters, boolean isReaders) {
        this.type = type;
        this.isWriters = isWriters;
        this.isReaders = isReaders;
    }

    static StatusKind of(Class<? extends Status> type, boolean isWriter) {
        for (StatusKind kind : ALL) {
            if (kind.type == type && (isWriter ? kind.isWriters : kind.isReaders)) {
                return kind;
            }
        }
        throw new IllegalArgumentException(
                "A %s has no status %s".formatted(isWriter ? "writer" : "reader", type.getSimpleName()));
    }

    /** Set when it changes, and cleared when it is read. */
    int changedBit() {
        return 1 << ordinal();
    }

    int everChangedBit() {
        return changedBit() << Short.SIZE;
    }
}
