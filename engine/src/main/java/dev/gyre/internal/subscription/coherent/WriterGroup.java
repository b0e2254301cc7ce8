package dev.gyre.internal.subscription.coherent;

import dev.gyre.Guid;
import dev.gyre.Presentation;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.subscription.coherent.CoherentSetBuffer.Held;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The writers of one publisher that a subscriber's readers have matched, and the decision of when their changes are
 * shown. At group scope a change waits until no writer can still bring an earlier one, or more of its set.
 */
final class WriterGroup extends Task {
    /** How long a writer that cannot be asked is waited for, and at lesser scopes a sibling's open set. */
    private static final long MAX_WAIT_NS = 20_000_000;

    private static final long FIRST_ASK_NS = 200_000;
    private static final long MAX_ASK_INTERVAL_NS = 500_000_000;

    private final List<CoherentSetBuffer> setBuffers = new ArrayList<>();
    private final WriterGroups subscriber;
    private final Guid guid;
    private long releasedSn;
    private long highestSn;

    /** Changes numbered above the first and up to the second may be missing, so no set that touches them is shown. */
    private long missedAfterSn;

    private long missedUntilSn;

    /** Since when something complete has been waiting, and nothing has been released. */
    private long waitingSinceNs = NEVER;

    private long nextAskNs;

    WriterGroup(WriterGroups subscriber, Guid guid) {
        this.subscriber = subscriber;
        this.guid = guid;
    }

    boolean isCoherent() {
        return subscriber.presentation.coherentAccess();
    }

    boolean spansWriters() {
        return subscriber.presentation.scope() == Presentation.Scope.GROUP;
    }

    long nowNs() {
        return subscriber.intake.nowNs();
    }

    long highestSn() {
        return highestSn;
    }

    void add(CoherentSetBuffer setBuffer) {
        setBuffers.add(setBuffer);
    }

    void onSeen(long groupSn) {
        highestSn = Math.max(highestSn, groupSn);
    }

    void onMissed(long afterSn, long untilSn) {
        if (untilSn > Math.max(afterSn, releasedSn)) {
            missedAfterSn = missedUntilSn > releasedSn ? Math.min(missedAfterSn, afterSn) : afterSn;
            missedUntilSn = Math.max(missedUntilSn, untilSn);
        }
    }

    /** Shows what may be shown. */
    void release() {
        subscriber.intake.scheduler().runBy(this, release(false));
    }

    /** Shows all that is complete, in or out of its turn. */
    void releaseAll() {
        release(true);
    }

    void forget(SetReader reader) {
        for (CoherentSetBuffer setBuffer : setBuffers) {
            while (setBuffer.reader.equals(reader) && setBuffer.peek() != null) {
                setBuffer.pass(false);
            }
        }
        release();
    }

    @Override
    protected long run(long nowNs) {
        return release(false);
    }

    /** Returns when to look again. */
    private long release(boolean isForced) {
        long nowNs = subscriber.intake.nowNs();
        long horizonSn = isForced ? Long.MAX_VALUE : horizonSn(nowNs);
        CoherentSetBuffer setBuffer = nextDue(horizonSn, nowNs);
        if (setBuffer != null) {
            subscriber.arrivals.toggleCommit();
            try {
                for (; setBuffer != null; setBuffer = nextDue(horizonSn, nowNs)) {
                    pass(setBuffer);
                }
            } finally {
                subscriber.arrivals.toggleCommit();
            }
            waitingSinceNs = NEVER;
        }
        dropFinishedBuffers();
        return planWait(nowNs);
    }

    /** The group number up to which every writer is accounted for. */
    private long horizonSn(long nowNs) {
        boolean isOverdue = nowNs >= after(waitingSinceNs, MAX_WAIT_NS);
        long horizonSn = highestSn;
        for (int i = 0; i < setBuffers.size(); i++) {
            CoherentSetBuffer setBuffer = setBuffers.get(i);
            if (isOverdue && !setBuffer.isReliable && !setBuffer.isClosed) {
                setBuffer.giveUp(wantedSn());
            }
            horizonSn = setBuffer.isClosed ? horizonSn : Math.min(horizonSn, setBuffer.progressSn);
        }
        return horizonSn;
    }

    /** How far the horizon must get for every buffer to move. */
    private long wantedSn() {
        long wantedSn = 0;
        for (int i = 0; i < setBuffers.size(); i++) {
            Held held = setBuffers.get(i).peek();
            wantedSn = held == null ? wantedSn : Math.max(wantedSn, held.setLastSn);
        }
        return wantedSn;
    }

    /** Of the buffers whose first change may be shown, the one where that was written first. */
    private @Nullable CoherentSetBuffer nextDue(long horizonSn, long nowNs) {
        CoherentSetBuffer earliest = null;
        long earliestSn = Long.MAX_VALUE;
        for (int i = 0; i < setBuffers.size(); i++) {
            Held held = setBuffers.get(i).peek();
            if (held != null && held.groupSn < earliestSn && isDue(held, horizonSn, nowNs)) {
                earliest = setBuffers.get(i);
                earliestSn = held.groupSn;
            }
        }
        return earliest;
    }

    private boolean isDue(Held held, long horizonSn, long nowNs) {
        if (held.groupSn != 0) {
            return held.setLastSn <= horizonSn || (!held.isInSet && held.groupSn <= releasedSn + 1);
        }
        // One call ends the sets of all of a publisher's writers, so they are shown together if they come together.
        return !held.isInSet || horizonSn == Long.MAX_VALUE || !hasOpenSet() || nowNs - held.completedNs >= MAX_WAIT_NS;
    }

    private void pass(CoherentSetBuffer setBuffer) {
        Held held = Objects.requireNonNull(setBuffer.peek());
        boolean isMissed = held.setFirstSn <= missedUntilSn && held.setLastSn > missedAfterSn;
        boolean isBroken = held.setFirstSn != 0 && (isMissed || held.setFirstSn <= setBuffer.givenUpSn);
        releasedSn = Math.max(releasedSn, held.setLastSn);
        setBuffer.pass(!isBroken);
    }

    private boolean hasOpenSet() {
        for (int i = 0; i < setBuffers.size(); i++) {
            if (setBuffers.get(i).hasOpenSet()) {
                return true;
            }
        }
        return false;
    }

    private void dropFinishedBuffers() {
        for (int i = setBuffers.size() - 1; i >= 0; i--) {
            if (setBuffers.get(i).isClosed && setBuffers.get(i).peek() == null) {
                setBuffers.remove(i);
                if (setBuffers.isEmpty()) {
                    subscriber.remove(guid);
                }
            }
        }
    }

    /** An idle writer sends nothing, so one that holds the others up is asked how far it has got, ever less often. */
    private long planWait(long nowNs) {
        long wantedSn = wantedSn();
        long dueNs = NEVER;
        for (int i = 0; i < setBuffers.size(); i++) {
            Held held = setBuffers.get(i).peek();
            if (held != null && held.groupSn == 0) {
                dueNs = Math.min(dueNs, held.completedNs + MAX_WAIT_NS);
            }
        }
        if (wantedSn == 0) {
            waitingSinceNs = NEVER;
            return dueNs;
        }
        if (waitingSinceNs == NEVER) {
            waitingSinceNs = nowNs;
            nextAskNs = nowNs + FIRST_ASK_NS;
        } else if (nowNs >= nextAskNs) {
            askLaggards(wantedSn);
            nextAskNs = nowNs + Math.clamp(nowNs - waitingSinceNs, FIRST_ASK_NS, MAX_ASK_INTERVAL_NS);
        }
        return Math.min(dueNs, nextAskNs);
    }

    private void askLaggards(long wantedSn) {
        for (int i = 0; i < setBuffers.size(); i++) {
            CoherentSetBuffer setBuffer = setBuffers.get(i);
            if (!setBuffer.isClosed && setBuffer.progressSn < wantedSn) {
                setBuffer.askForHeartbeat.run();
            }
        }
    }
}
