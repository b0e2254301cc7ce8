package dev.gyre.internal.protocol;

import dev.gyre.Guid;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.history.Slot;
import dev.gyre.internal.history.SlotPool;
import org.jspecify.annotations.Nullable;

/** The reader of participants' announcements, which come from writers that nothing has matched. */
public final class StatelessReader {
    /** Takes each announcement, which is valid only during the call. */
    @FunctionalInterface
    public interface Handler {
        void onAnnouncement(Slot change, Receiver receiver, int sourceIpv4);
    }

    private static final int MAX_ANNOUNCEMENT_LENGTH = 256 << 10;

    private final SlotPool pool;
    private final Handler handler;

    /** Announcements are repeated and their fragments come back to back, so one in progress is enough. */
    private @Nullable Slot partial;

    public StatelessReader(SlotPool pool, Handler handler) {
        this.pool = pool;
        this.handler = handler;
    }

    void onData(Receiver receiver, Data data, int sourceIpv4) {
        if (!data.isUnderstood() || data.sampleSize() > MAX_ANNOUNCEMENT_LENGTH) {
            return;
        }
        var writer = new Guid(receiver.sourceHigh(), receiver.sourceLow(data.writerId()));
        Slot change = partial;
        if (change == null || !writer.equals(change.writer) || !Reassembly.continues(change, data)) {
            change = Reassembly.begin(pool, data);
        }
        if (change == null) {
            return;
        }
        change.writer = writer;
        if (data.isFragment() && change != partial) {
            close();
            partial = change;
        }
        if (Reassembly.add(change, receiver, data)) {
            partial = change == partial ? null : partial;
            try {
                handler.onAnnouncement(change, receiver, sourceIpv4);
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
