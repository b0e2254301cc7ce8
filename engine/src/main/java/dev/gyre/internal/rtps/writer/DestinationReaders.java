package dev.gyre.internal.rtps.writer;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Peer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The readers of one {@link Destination}, and what holds for them together. */
final class DestinationReaders {
    private final List<ReaderProxy> readers = new ArrayList<>(1);

    private boolean areAllReliable;
    private @Nullable ReaderProxy firstReliable;

    /** From here on every reader is owed every change. */
    private long latestFirstSn;

    private long audienceSn;
    private @Nullable Peer audiencePeer;
    private boolean isPeerInAudience;

    void add(ReaderProxy reader) {
        readers.add(reader);
        onChanged();
    }

    void remove(ReaderProxy reader) {
        readers.remove(reader);
        onChanged();
    }

    int size() {
        return readers.size();
    }

    ReaderProxy get(int index) {
        return readers.get(index);
    }

    boolean areAllReliable() {
        return areAllReliable;
    }

    boolean isAnyReliable() {
        return firstReliable != null;
    }

    /** The readers all lose the same datagrams, so the losses of one stand for the rest. */
    @SuppressWarnings("ReferenceEquality") // A reader has one proxy.
    boolean countsLossesOf(ReaderProxy reader) {
        return reader == firstReliable;
    }

    boolean isAnyTimed() {
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).isTimed()) {
                return true;
            }
        }
        return false;
    }

    boolean haveAllStartedBy(long sequenceNumber) {
        return sequenceNumber >= latestFirstSn;
    }

    /** 0 if there is no reader. */
    long earliestFirstSn() {
        long earliestSn = latestFirstSn;
        for (int i = 0; i < readers.size(); i++) {
            earliestSn = Math.min(earliestSn, readers.get(i).firstSn);
        }
        return earliestSn;
    }

    long highestAcknowledgedSn() {
        long highestSn = 0;
        for (int i = 0; i < readers.size(); i++) {
            highestSn = Math.max(highestSn, readers.get(i).acknowledgedSn);
        }
        return highestSn;
    }

    /** How far every reliable reader has acknowledged, up to a limit. */
    long acknowledgedSn(long limitSn) {
        long lowestSn = limitSn;
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            lowestSn = reader.isReliable ? Math.min(lowestSn, reader.acknowledgedSn) : lowestSn;
        }
        return lowestSn;
    }

    /** The first change that a reader may be told about. Anything before it, it is told to skip. */
    long firstOwedSn(ReaderProxy reader) {
        return reader.peer.sharesStateBetweenReaders() ? acknowledgedSn(reader.firstSn - 1) + 1 : reader.firstSn;
    }

    /** Whether a change's audience has one of a participant's readers. Each asks in turn, so the answer is kept. */
    @SuppressWarnings("ReferenceEquality") // A participant has one Peer.
    boolean isAnyInAudience(Slot change, Peer peer) {
        if (change.sequenceNumber != audienceSn || peer != audiencePeer) {
            audienceSn = change.sequenceNumber;
            audiencePeer = peer;
            isPeerInAudience = false;
            for (int i = 0; i < readers.size() && !isPeerInAudience; i++) {
                ReaderProxy reader = readers.get(i);
                isPeerInAudience = reader.peer == peer && reader.match.isInAudience(change);
            }
        }
        return isPeerInAudience;
    }

    boolean areAllOwed(Slot change) {
        for (int i = 0; !haveAllStartedBy(change.sequenceNumber) && i < readers.size(); i++) {
            if (!readers.get(i).isOwed(change)) {
                return false;
            }
        }
        return true;
    }

    boolean doesAnyNeedVariantOf(Slot change) {
        for (int i = 0; i < readers.size(); i++) {
            if (change.offsetFor(readers.get(i).peer.variant()) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether every reliable reader is Gyre's, and ready. Such a reader sees a hole from the next sample. */
    boolean seeHoles() {
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (reader.isReliable && !(reader.isReady && reader.peer.isGyre())) {
                return false;
            }
        }
        return true;
    }

    boolean doesAnyNeedHeartbeat(long lastSentSn) {
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).needsHeartbeat(lastSentSn)) {
                return true;
            }
        }
        return false;
    }

    private void onChanged() {
        audiencePeer = null;
        areAllReliable = true;
        firstReliable = null;
        latestFirstSn = 0;
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            areAllReliable &= reader.isReliable;
            firstReliable = firstReliable == null && reader.isReliable ? reader : firstReliable;
            latestFirstSn = Math.max(latestFirstSn, reader.firstSn);
        }
    }
}
