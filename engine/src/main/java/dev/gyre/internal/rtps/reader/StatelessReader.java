package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.jspecify.annotations.Nullable;

/** The reader of participants' announcements, which come from writers that nothing has matched. */
public final class StatelessReader {
    /** Takes each announcement, which is valid only during the call. */
    @FunctionalInterface
    public interface Handler {
        void onAnnouncement(Slot change, Receiver receiver, int sourceKey);
    }

    public static final int MAX_ANNOUNCEMENT_LENGTH = 256 << 10;

    private final SlotPool pool;
    private final Handler handler;

    /** Announcements are repeated and their fragments come back to back, so one in progress is enough. */
    private @Nullable Slot partial;

    private long partialSourceHigh;
    private long partialSourceLow;

    public StatelessReader(SlotPool pool, Handler handler) {
        this.pool = pool;
        this.handler = handler;
    }

    public void onData(Receiver receiver, Data data, int sourceKey) {
        if (!data.isUnderstood() || data.sampleSize() > MAX_ANNOUNCEMENT_LENGTH) {
            return;
        }
        Slot change = partial;
        boolean isSameSource = receiver.sourceHigh() == partialSourceHigh && receiver.sourceLow(0) == partialSourceLow;
        if (change == null || !isSameSource || !Reassembly.continues(change, data)) {
            change = Reassembly.begin(pool, data);
        }
        if (change == null) {
            return;
        }
        if (data.isFragment() && change != partial) {
            close();
            partial = change;
            partialSourceHigh = receiver.sourceHigh();
            partialSourceLow = receiver.sourceLow(0);
        }
        if (Reassembly.add(change, receiver, data)) {
            partial = change == partial ? null : partial;
            try {
                handler.onAnnouncement(change, receiver, sourceKey);
            } finally {
                change.release();
            }
        }
    }

    /** Drops the announcement in progress. */
    public void close() {
        if (partial != null) {
            partial.release();
            partial = null;
        }
    }
}
