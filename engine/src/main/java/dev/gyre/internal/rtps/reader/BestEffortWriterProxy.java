package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Gap;
import dev.gyre.internal.codec.Heartbeat;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.wire.Outbox;

/** Delivers each change that arrives whole before any later one does, and asks for nothing. */
final class BestEffortWriterProxy extends WriterProxy {
    /** Changes whose fragments may arrive mixed up. */
    private static final int MAX_PARTIAL_CHANGES = 4;

    BestEffortWriterProxy(RtpsReader reader, Match match) {
        super(reader, match);
    }

    @Override
    void onSubmessage(Receiver receiver, EntitySubmessage submessage, long nowNs) {
        if (submessage instanceof Heartbeat heartbeat) {
            onHeartbeat(heartbeat, nowNs);
        } else if (submessage instanceof Gap gap && gap.isForOthers() && gap.gapStart() >= window.base()) {
            firstLiveSn = Math.min(firstLiveSn, gap.gapStart());
            skipTo(gap.gapStart(), nowNs);
            if (window.base() == gap.gapStart()) {
                window.set(gap.gapStart(), ReorderWindow.State.FOR_OTHERS, null);
                advance(nowNs);
            }
        } else if (submessage instanceof Data data && isNew(data, nowNs)) {
            long sn = data.writerSn();
            firstLiveSn = Math.min(firstLiveSn, sn);
            if (sn - window.base() >= MAX_PARTIAL_CHANGES) {
                skipTo(sn - MAX_PARTIAL_CHANGES + 1, nowNs);
            }
            if (store(receiver, data)) {
                skipTo(sn, nowNs);
            }
        }
    }

    @Override
    boolean deliver(Slot change) {
        if (!sink.offer(change)) {
            sink.onRefused(1);
            change.release();
        }
        return true;
    }

    @Override
    long respond(Outbox outbox, long nowNs) {
        return NEVER;
    }

    private void onHeartbeat(Heartbeat heartbeat, long nowNs) {
        firstLiveSn = Math.min(firstLiveSn, heartbeat.lastSn() + 1);
        if (heartbeat.assertsLiveliness()) {
            sink.onAsserted(nowNs);
        }
        if (heartbeat.currentGsn() != 0) {
            skipTo(heartbeat.lastSn() + 1, nowNs);
            sink.onGroupProgress(heartbeat.currentGsn(), heartbeat.lastSn());
        }
    }
}
