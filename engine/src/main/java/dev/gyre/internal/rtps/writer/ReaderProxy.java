package dev.gyre.internal.rtps.writer;

import dev.gyre.Guid;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.CountFilter;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import org.jspecify.annotations.Nullable;

/** What a writer knows of one matched reader. */
final class ReaderProxy {
    /** A peer that greets this often, each time being answered, is unlikely to be still waiting for a HEARTBEAT. */
    private static final int MAX_GREETINGS = 3;

    final Guid guid;
    final Peer peer;
    final boolean isReliable;
    final boolean includesHistory;

    /** The first change that the reader is owed. */
    final long firstSn;

    final CountFilter ackNacks = new CountFilter();
    final CountFilter nackFrags = new CountFilter();

    Match match;
    Destination destination;
    long acknowledgedSn;

    /** The first change that was written after the match. */
    final long firstLiveSn;

    /** Null until it asks for something, and on this host. */
    @Nullable
    PacedRepair repair;

    /** As {@link ReaderProgress#sinceSn()}. */
    long sinceSn;

    /** Whether the reader knows of this writer, and if it is reliable, has shown that it heard a HEARTBEAT. */
    boolean isReady;

    /** Whether a best-effort reader has yet to be told where its stream starts, so that it can count a lost start. */
    boolean awaitsStart;

    private int greetings;
    private long furthestSn;
    private long furthestFragment;
    private boolean hasAnswered;

    ReaderProxy(Match match, Destination destination, long lastSn) {
        this.match = match;
        this.guid = match.guid();
        this.peer = match.peer();
        this.isReliable = match.isReliable();
        this.includesHistory = match.includesHistory();
        this.firstSn = includesHistory ? 1 : lastSn + 1;
        this.acknowledgedSn = firstSn - 1;
        this.sinceSn = firstSn;
        this.firstLiveSn = lastSn + 1;
        this.destination = destination;
    }

    /** Takes in an ACKNACK, and returns whether it shows that the reader is getting anywhere. */
    boolean onAckNack(NumberSet readerSnState, boolean isFinal, long lastSn) {
        boolean isGreeting = !isFinal && readerSnState.base() == 1 && readerSnState.isEmpty();
        isReady = isReady || !isGreeting || ++greetings == MAX_GREETINGS;
        // A reader that has answered a HEARTBEAT greets again only when it has matched this writer anew.
        sinceSn = isGreeting && hasAnswered ? lastSn + 1 : sinceSn;
        hasAnswered = !isGreeting;

        // It goes back when the reader has forgotten us, its lease on us having run out, and starts again.
        long before = acknowledgedSn;
        acknowledgedSn = Math.clamp(readerSnState.base() - 1, firstSn - 1, lastSn);
        return acknowledgedSn != before || !readerSnState.isEmpty();
    }

    /** Takes in the first fragment that the reader lacks, and returns whether it has never had so much before. */
    boolean advanceTo(long sn, long fragment) {
        boolean isFurther = sn > furthestSn || (sn == furthestSn && fragment > furthestFragment);
        if (isFurther) {
            furthestSn = sn;
            furthestFragment = fragment;
        }
        return isFurther;
    }

    boolean hasUnfinishedRepair() {
        return repair != null && repair.isUnfinished;
    }

    /** Whether its ACKNACKs measure the way to it. */
    boolean isTimed() {
        return isReliable && peer.answersPromptly();
    }

    boolean needsHeartbeat(long lastSentSn) {
        return isReliable && (!isReady || acknowledgedSn < lastSentSn);
    }

    boolean isOwed(Slot change) {
        return change.sequenceNumber >= firstSn && isInAudience(change);
    }

    boolean isInAudience(Slot change) {
        // A GAP would make the named reader of the same participant skip the change too.
        return match.isInAudience(change)
                || (peer.sharesStateBetweenReaders() && destination.readers.isAnyInAudience(change, peer));
    }
}
