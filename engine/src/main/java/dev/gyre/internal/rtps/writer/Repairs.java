package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.rate.HostShare;
import dev.gyre.internal.rtps.wire.Fragmentation;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.runtime.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers a writer's ACKNACKs and NACK_FRAGs. What the pace does not allow now, the reader asks for again when it hears the
 * HEARTBEAT that follows. Only a request that a link's rate cuts short is remembered, and finished as the rate allows.
 */
final class Repairs {
    private final WriterState writer;
    private final NumberSet gapList = new NumberSet();
    private final NumberSet scratch = new NumberSet();

    private boolean mayHaveUnfinished;

    Repairs(WriterState writer) {
        this.writer = writer;
    }

    void onAckNack(ReaderProxy reader, Feedback ackNack, Outbox outbox, long nowNs) {
        if (!reader.ackNacks.accept(ackNack.count, nowNs)) {
            return;
        }
        Destination destination = reader.destination;
        destination.onAnswer(reader, ackNack, nowNs);
        boolean wasReady = reader.isReady;
        if (reader.onAckNack(ackNack.numbers, ackNack.isFinal, writer.history.lastSn())) {
            destination.onProgress(reader);
        }

        writer.advances += reader.advanceTo(reader.acknowledgedSn + 1, 0) ? 1 : 0;
        boolean hasAsked = !ackNack.numbers.isEmpty();
        if (hasAsked) {
            writer.history.restoreLogged();
            // The GAP goes first, or a socket that the repairs fill could keep it from ever leaving.
            sendGap(reader, ackNack.numbers, outbox);
            repair(reader, ackNack, 1, 1, outbox, nowNs);
        }
        boolean isOwed = !ackNack.isFinal || (!wasReady && reader.needsHeartbeat(destination.lastSentSn()));
        if (hasAsked) {
            endRepair(reader, outbox, nowNs);
        } else if (isOwed && !reader.hasUnfinishedRepair()) {
            destination.sendHeartbeat(outbox, reader, nowNs);
        }
    }

    void onNackFrag(ReaderProxy reader, Feedback nackFrag, Outbox outbox, long nowNs) {
        Destination destination = reader.destination;
        long sn = nackFrag.fragmentedSn;
        if (!reader.nackFrags.accept(nackFrag.count, nowNs) || sn > destination.lastSentSn() + 1) {
            return;
        }
        destination.onAnswer(reader, nackFrag, nowNs);
        writer.history.restoreLogged();
        boolean isNext = sn == reader.acknowledgedSn + 1;
        writer.advances += isNext && reader.advanceTo(sn, nackFrag.numbers.base()) ? 1 : 0;
        destination.onProgress(reader);
        if (owedChange(reader, sn) != null) {
            repair(reader, nackFrag, sn, 1, outbox, nowNs);
        } else if (sn <= destination.lastSentSn()) {
            outbox.gap(destination.route(), reader.guid, writer.writerId, sn, gapList.reset(sn + 1));
        }
        endRepair(reader, outbox, nowNs);
    }

    /** Goes on with the requests that were cut short, and returns when to do so again. */
    long resume(List<ReaderProxy> readers, Outbox outbox, long nowNs) {
        long deadlineNs = Task.NEVER;
        for (int i = 0; mayHaveUnfinished && i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            PacedRepair paced = reader.repair;
            HostShare share = reader.destination.share;
            if (paced != null && paced.isUnfinished) {
                paced.isUnfinished = false;
                boolean hasArrived = reader.acknowledgedSn >= paced.nextSn && paced.nextSn >= reader.firstSn;
                if (!hasArrived) {
                    repair(reader, paced.request, paced.nextSn, paced.nextFragment, outbox, nowNs);
                }
                if (paced.isUnfinished && share != null) {
                    deadlineNs = Math.min(deadlineNs, share.host().roomForRepairNs());
                } else {
                    endRepair(reader, outbox, nowNs);
                }
            }
        }
        mayHaveUnfinished = deadlineNs != Task.NEVER;
        return deadlineNs;
    }

    /** Asks the reader what it still lacks. */
    private static void endRepair(ReaderProxy reader, Outbox outbox, long nowNs) {
        PacedRepair paced = reader.repair;
        HostShare share = reader.destination.share;
        long roundTripNs = share != null && share.isBulk() ? share.host().roundTripNs(nowNs) : 0;
        if (paced == null || paced.takeHeartbeat(roundTripNs, nowNs)) {
            reader.destination.sendHeartbeat(outbox, reader, nowNs);
        }
    }

    /** Sends what a request asks for, from a fragment of a change on. */
    private void repair(
            ReaderProxy reader, Feedback request, long fromSn, int fromFragment, Outbox outbox, long nowNs) {
        reader.destination.repairPacer.refill(nowNs);
        if (request.isAckNack()) {
            repairSamples(reader, request, fromSn, fromFragment, outbox, nowNs);
        } else {
            repairFragments(reader, request, fromFragment, outbox, nowNs);
        }
    }

    /** Numbers past the last one sent are ignored: the stream will get to them, and a GAP would lose them. */
    private void repairSamples(
            ReaderProxy reader, Feedback request, long fromSn, int fromFragment, Outbox outbox, long nowNs) {
        Destination destination = reader.destination;
        NumberSet wanted = request.numbers;
        for (long sn = wanted.ceiling(fromSn);
                sn != NumberSet.NONE && sn <= destination.lastSentSn();
                sn = wanted.ceiling(sn + 1)) {
            Slot change = owedChange(reader, sn);
            if (change != null) {
                int fragments = Fragmentation.fragments(destination.route(), change);
                if (!resend(reader, request, change, sn == fromSn ? fromFragment : 1, fragments, outbox, nowNs)) {
                    return;
                }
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
                outbox.gapForOthers(reader.destination.route(), reader.guid, writer.writerId, sn, scratch);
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
            outbox.gap(reader.destination.route(), reader.guid, writer.writerId, gapStart, gapList);
        }
    }

    private void repairFragments(ReaderProxy reader, Feedback request, int fromFragment, Outbox outbox, long nowNs) {
        Slot change = owedChange(reader, request.fragmentedSn);
        if (change == null) {
            return;
        }
        NumberSet wanted = request.numbers;
        int fragments = Fragmentation.fragments(reader.destination.route(), change);
        long first = wanted.ceiling(fromFragment);
        while (first != NumberSet.NONE && first <= fragments) {
            long last = first;
            while (last < fragments && wanted.contains(last + 1)) {
                last++;
            }
            boolean mayGoOn = resend(reader, request, change, (int) first, (int) last, outbox, nowNs);
            first = mayGoOn ? wanted.ceiling(last + 1) : NumberSet.NONE;
        }
    }

    /** Sends a run of fragments, and returns whether the rest of the request may follow now. */
    private boolean resend(
            ReaderProxy reader, Feedback request, Slot change, int first, int last, Outbox outbox, long nowNs) {
        HostShare share = reader.destination.share;
        if (share != null) {
            return resendAtRate(reader, share, request, change, first, last, outbox, nowNs);
        }
        int next = first;
        while (next <= last && reader.destination.repairPacer.hasCredit()) {
            next = resendOne(reader, change, next, last, outbox);
        }
        writer.counters.addAsOwner(Counter.REPAIRS_SENT, next > first ? 1 : 0);
        return next > last;
    }

    /** The oldest loss goes first, since the reader can deliver nothing without it. So it may displace a later request. */
    private boolean resendAtRate(
            ReaderProxy reader,
            HostShare share,
            Feedback request,
            Slot change,
            int first,
            int last,
            Outbox outbox,
            long nowNs) {
        Destination destination = reader.destination;
        PacedRepair paced = reader.repair == null ? new PacedRepair(reader.firstLiveSn) : reader.repair;
        reader.repair = paced;
        long sn = change.sequenceNumber;
        long roundTripNs = share.isBulk() ? share.host().roundTripNs(nowNs) : 0;
        boolean isSmall = Fragmentation.fragments(destination.route(), change) == 1;
        int lost = paced.onAsked(sn, first, last);
        int next = first;
        boolean hasSent = false;
        while (next <= last && destination.repairPacer.hasCredit() && paced.isAheadOfUnfinished(sn, next)) {
            if (paced.isOnItsWay(sn, next, roundTripNs, nowNs)) {
                next++;
            } else if (share.mayRepair(isSmall, nowNs)) {
                long before = outbox.wireBytes();
                next = resendOne(reader, change, next, last, outbox);
                share.onRepaired(outbox.wireBytes() - before, nowNs);
                lost += paced.onRepaired(sn, next - 1, roundTripNs, nowNs) ? 1 : 0;
                hasSent = true;
            } else {
                paced.cutShort(request, sn, next);
                mayHaveUnfinished = true;
            }
        }
        share.onLost(destination.readers.countsLossesOf(reader) ? lost : 0, sn <= destination.lastSentSn());
        writer.counters.addAsOwner(Counter.REPAIRS_SENT, hasSent ? 1 : 0);
        return next > last;
    }

    /** Adds one datagram, and returns the next fragment. */
    private int resendOne(ReaderProxy reader, Slot change, int fragment, int last, Outbox outbox) {
        long before = outbox.cost();
        int next = outbox.changeFor(reader.destination.route(), reader.match, writer.writerId, change, fragment, last);
        reader.destination.repairPacer.spend(outbox.cost() - before);
        return next;
    }

    private static @Nullable Slot owedChange(ReaderProxy reader, long sn) {
        Slot change = heldChange(reader, sn);
        return change != null && reader.isInAudience(change) ? change : null;
    }

    /** The change, whatever its audience, if the history has it and it is not from before the reader's start. */
    private static @Nullable Slot heldChange(ReaderProxy reader, long sn) {
        Slot change = sn < reader.destination.readers.firstOwedSn(reader) ? null : reader.destination.ceiling(sn);
        return change != null && change.sequenceNumber == sn ? change : null;
    }

    /** One GAP covers a hole of any length, so the work does not grow with the writer's age. */
    private static long endOfGap(ReaderProxy reader, long gapStart) {
        Destination destination = reader.destination;
        Slot next = destination.ceiling(Math.max(gapStart + 1, destination.readers.firstOwedSn(reader)));
        return Math.min(next == null ? Long.MAX_VALUE : next.sequenceNumber, destination.lastSentSn() + 1);
    }
}
