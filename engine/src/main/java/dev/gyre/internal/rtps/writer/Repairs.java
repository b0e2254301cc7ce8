package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Fragmentation;
import dev.gyre.internal.rtps.wire.Outbox;
import org.jspecify.annotations.Nullable;

/**
 * Answers a writer's ACKNACKs and NACK_FRAGs. It remembers no request: what the pace does not allow now, the reader asks
 * for again when it hears the HEARTBEAT that follows.
 */
final class Repairs {
    private final WriterState writer;
    private final NumberSet gapList = new NumberSet();
    private final NumberSet scratch = new NumberSet();

    Repairs(WriterState writer) {
        this.writer = writer;
    }

    void onAckNack(ReaderProxy reader, Feedback ackNack, Outbox outbox, long nowNs) {
        if (!reader.ackNacks.accept(ackNack.count, nowNs)) {
            return;
        }
        Destination destination = reader.destination;
        boolean wasReady = reader.isReady;
        if (reader.onAckNack(ackNack.numbers, ackNack.isFinal, writer.history.lastSn())) {
            destination.onProgress(reader);
        }

        writer.advances += reader.advanceTo(reader.acknowledgedSn + 1, 0) ? 1 : 0;
        boolean hasAsked = !ackNack.numbers.isEmpty();
        if (hasAsked) {
            writer.history.restoreLogged();
            destination.repairPacer.refill(nowNs);
            repairSamples(reader, ackNack.numbers, outbox);
        }
        if (hasAsked || !ackNack.isFinal || (!wasReady && reader.needsHeartbeat(destination.lastSentSn()))) {
            destination.sendHeartbeat(outbox, reader);
        }
    }

    void onNackFrag(ReaderProxy reader, Feedback nackFrag, Outbox outbox, long nowNs) {
        Destination destination = reader.destination;
        long sn = nackFrag.fragmentedSn;
        if (!reader.nackFrags.accept(nackFrag.count, nowNs) || sn > destination.lastSentSn() + 1) {
            return;
        }
        writer.history.restoreLogged();
        boolean isNext = sn == reader.acknowledgedSn + 1;
        writer.advances += isNext && reader.advanceTo(sn, nackFrag.numbers.base()) ? 1 : 0;
        Slot change = owedChange(reader, sn);
        if (change != null) {
            destination.repairPacer.refill(nowNs);
            repairFragments(reader, change, nackFrag.numbers, outbox);
        } else if (sn <= destination.lastSentSn()) {
            outbox.gap(destination.route, reader.guid, writer.writerId, sn, gapList.reset(sn + 1));
        }
        destination.onProgress(reader);
        destination.sendHeartbeat(outbox, reader);
    }

    /** Numbers past the last one sent are ignored: the stream will get to them, and a GAP would lose them. */
    private void repairSamples(ReaderProxy reader, NumberSet wanted, Outbox outbox) {
        Destination destination = reader.destination;
        long lastSn = destination.lastSentSn();
        // The GAP goes first, or a socket that the repairs fill could keep it from ever leaving.
        sendGap(reader, wanted, outbox);
        for (long sn = wanted.ceiling(1); sn != NumberSet.NONE && sn <= lastSn; sn = wanted.ceiling(sn + 1)) {
            Slot change = owedChange(reader, sn);
            if (change != null) {
                resend(reader, change, 1, Fragmentation.fragments(destination.route, change), outbox);
            }
        }
    }

    private void sendGap(ReaderProxy reader, NumberSet wanted, Outbox outbox) {
        long lastSn = reader.destination.lastSentSn();
        long gapStart = NumberSet.NONE;
        for (long sn = wanted.ceiling(1); sn != NumberSet.NONE && sn <= lastSn; sn = wanted.ceiling(sn + 1)) {
            if (owedChange(reader, sn) != null) {
                continue;
            }
            if (reader.peer.isGyre() && heldChange(reader, sn) != null) {
                outbox.gapForOthers(reader.destination.route, reader.guid, writer.writerId, sn, scratch);
                continue;
            }
            if (gapStart == NumberSet.NONE) {
                gapStart = sn;
                gapList.reset(endOfGap(reader, sn));
            } else if (sn >= gapList.base()) {
                gapList.add(sn);
            }
        }
        if (gapStart != NumberSet.NONE) {
            outbox.gap(reader.destination.route, reader.guid, writer.writerId, gapStart, gapList);
        }
    }

    private void repairFragments(ReaderProxy reader, Slot change, NumberSet wanted, Outbox outbox) {
        int fragments = Fragmentation.fragments(reader.destination.route, change);
        long first = wanted.ceiling(1);
        while (first != NumberSet.NONE && first <= fragments) {
            long last = first;
            while (last < fragments && wanted.contains(last + 1)) {
                last++;
            }
            resend(reader, change, (int) first, (int) last, outbox);
            first = wanted.ceiling(last + 1);
        }
    }

    private void resend(ReaderProxy reader, Slot change, int firstFragment, int lastFragment, Outbox outbox) {
        Pacer pacer = reader.destination.repairPacer;
        writer.counters.addAsOwner(Counter.REPAIRS_SENT, pacer.hasCredit() ? 1 : 0);
        for (int fragment = firstFragment; fragment <= lastFragment && pacer.hasCredit(); ) {
            long before = outbox.cost();
            fragment = outbox.changeFor(
                    reader.destination.route, reader.match, writer.writerId, change, fragment, lastFragment);
            pacer.spend(outbox.cost() - before);
        }
    }

    private static @Nullable Slot owedChange(ReaderProxy reader, long sn) {
        Slot change = heldChange(reader, sn);
        return change != null && reader.isInAudience(change) ? change : null;
    }

    /** The change, whatever its audience, if the history has it and it is not from before the reader's start. */
    private static @Nullable Slot heldChange(ReaderProxy reader, long sn) {
        Slot change = sn < reader.destination.firstOwedSn(reader) ? null : reader.destination.ceiling(sn);
        return change != null && change.sequenceNumber == sn ? change : null;
    }

    /** One GAP covers a hole of any length, so the work does not grow with the writer's age. */
    private static long endOfGap(ReaderProxy reader, long gapStart) {
        Destination destination = reader.destination;
        Slot next = destination.ceiling(Math.max(gapStart + 1, destination.firstOwedSn(reader)));
        return Math.min(next == null ? Long.MAX_VALUE : next.sequenceNumber, destination.lastSentSn() + 1);
    }
}
