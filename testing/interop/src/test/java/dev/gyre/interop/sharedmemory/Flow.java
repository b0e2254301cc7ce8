package dev.gyre.interop.sharedmemory;

import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.spi.Samples;
import interop.Frame;
import interop.KeyedFrame;
import java.time.Duration;

/** A topic of frames, with the QoS of its writers and readers. */
enum Flow {
    KEEP_ALL,
    KEYED_KEEP_ALL,
    KEEP_LAST,
    TRANSIENT_LOCAL,
    BEST_EFFORT,

    /** For frames of one size that readers keep, so that the writer's file shows how many are held. */
    HOARDED;

    static final int DEPTH = 8;
    static final int KEEP_ALL_BYTES = 8 << 20;

    /** The two types have the same members, so one view and one builder serve both. */
    private static final DataType<Frame, Frame.View, Frame.Builder> KEYED_TYPE = Samples.type(
            KeyedFrame.SCHEMA, Frame.View::new, Frame.Builder::new, Frame.Builder::copyFrom, view -> view.copyTo(null));

    DataType<Frame, Frame.View, Frame.Builder> type() {
        return this == KEYED_KEEP_ALL || this == KEEP_LAST ? KEYED_TYPE : Frame.TYPE;
    }

    Qos writerQos() {
        return switch (this) {
            case KEEP_ALL, KEYED_KEEP_ALL -> keepAll().maxBlockingTime(Duration.ofMillis(5));
            case KEEP_LAST -> Qos.reliable().keepLast(2);
            case TRANSIENT_LOCAL, HOARDED -> Qos.reliable().keepLast(DEPTH).transientLocal();
            case BEST_EFFORT -> Qos.bestEffort().keepLast(DEPTH);
        };
    }

    Qos readerQos() {
        return switch (this) {
            case KEEP_ALL, KEYED_KEEP_ALL -> keepAll();
            case KEEP_LAST, BEST_EFFORT -> writerQos();
            // A durable keep-last reader would rightly get the history again after an outage.
            case TRANSIENT_LOCAL, HOARDED -> keepAll().transientLocal();
        };
    }

    /** Whether a reader must get every frame for as long as it is matched. */
    boolean isLossless() {
        return writerQos().isKeepAll();
    }

    private static Qos keepAll() {
        return Qos.reliable().keepAll().maxBytes(KEEP_ALL_BYTES);
    }
}
