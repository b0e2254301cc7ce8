package dev.gyre.internal.subscription.coherent;

import dev.gyre.internal.pool.Slot;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One writer's changes that wait to be shown: for the end of their coherent set, or for their publisher's other writers.
 * RTPS 2.5 sections 8.7.5 and 8.7.6. A set ends with a marker, or with any change that is not of it.
 */
public final class CoherentSetBuffer {
    /** A prepared change. Numbers are the publisher's, or 0 if it does not number its writers' changes. */
    static final class Held {
        long groupSn;

        /** The numbers that its set begins and ends at. Outside a set the first is 0, and the last is its own. */
        long setFirstSn;

        long setLastSn;
        boolean isInSet;
        long completedNs;

        private @Nullable Slot change;
    }

    final SetReader reader;
    final boolean isReliable;
    final Runnable askForHeartbeat;

    /** Each of the writer's changes up to this group number is complete, or will never come. */
    long progressSn;

    /** Up to this group number the others have stopped waiting for it, and have dropped their parts of its sets. */
    long givenUpSn;

    boolean isClosed;

    private final Queue<Held> open = new ArrayDeque<>();
    private final Queue<Held> complete = new ArrayDeque<>();
    private final Queue<Held> spare = new ArrayDeque<>();
    private final SetParameters parameters = new SetParameters();
    private final WriterGroup group;
    private final Consumer<Slot> apply;
    private long nextSn = 1;

    /** The writer's own number for the first change of the open set, or 0 if none is open. */
    private long openSetSn;

    private long openGroupSetSn;
    private boolean isOpenSetBroken;
    private boolean isStalled;

    CoherentSetBuffer(
            WriterGroup group, SetReader reader, Consumer<Slot> apply, boolean isReliable, Runnable askForHeartbeat) {
        this.group = group;
        this.reader = reader;
        this.apply = apply;
        this.isReliable = isReliable;
        this.askForHeartbeat = askForHeartbeat;
        reader.setBuffers().add(this);
    }

    /** As {@link ChangeSink#offer}. Offering a refused change again repeats no step. */
    public boolean offer(Slot change) {
        parameters.read(change, group.isCoherent(), group.spansWriters());
        long sn = change.sequenceNumber;
        if (sn > nextSn) {
            onHole(sn);
        }
        nextSn = sn;
        boolean isMarker = change.isMarker();
        isStalled = !isMarker && !onChange(change);
        if (isStalled) {
            group.release(); // The refused change may have ended a set, which the application must take to make room.
            return false;
        }
        if (isMarker) {
            onMarker();
            change.release();
        }
        nextSn = sn + 1;
        group.release();
        return true;
    }

    public void onProgress(long groupSn, long lastSn) {
        if (lastSn >= nextSn) {
            nextSn = lastSn + 1;
            isOpenSetBroken = true;
            group.onMissed(progressSn, groupSn);
        }
        if (openSetSn == 0 || isOpenSetBroken) {
            progressSn = Math.max(progressSn, groupSn);
        }
        group.release();
    }

    /** What is complete still waits for its turn. A writer that went with its participant may not have sent all. */
    public void close(boolean isParticipantGone) {
        isClosed = true;
        reader.setBuffers().remove(this);
        isOpenSetBroken = true;
        if (isParticipantGone) {
            group.onMissed(progressSn, group.highestSn());
        }
        endSet(0);
        group.release();
    }

    /** The others stop waiting for what it may still bring up to a group number. */
    void giveUp(long groupSn) {
        if (progressSn < groupSn) {
            group.onMissed(progressSn, groupSn);
            progressSn = groupSn;
            givenUpSn = groupSn;
            isOpenSetBroken = true;
        }
    }

    boolean hasOpenSet() {
        return openSetSn != 0 && !isOpenSetBroken;
    }

    @Nullable
    Held peek() {
        return complete.peek();
    }

    /** Shows the first complete change, or drops it. */
    void pass(boolean isShown) {
        Slot change = recycle(complete.remove());
        if (isShown) {
            apply.accept(change);
        } else {
            reader.discard(change);
        }
    }

    /** What is missing came before this change, and before its set too if it is this writer's first of that. */
    private void onHole(long sn) {
        isOpenSetBroken = true;
        boolean beginsSet = parameters.setSn == sn && parameters.groupSetSn != 0;
        group.onMissed(progressSn, (beginsSet ? parameters.groupSetSn : parameters.groupSn) - 1);
    }

    private void onMarker() {
        boolean lacksStart = parameters.setSn != 0 && parameters.setSn != openSetSn;
        if (lacksStart) {
            group.onMissed(parameters.groupSetSn - 1, parameters.groupSn);
        }
        endSet(parameters.groupSn);
        advanceTo(parameters.groupSn);
    }

    private boolean onChange(Slot change) {
        if (parameters.setSn != openSetSn) {
            endSet(0);
            openSetSn = parameters.setSn;
            openGroupSetSn = parameters.groupSetSn;
            isOpenSetBroken = openSetSn != change.sequenceNumber;
        }
        advanceTo(openSetSn == 0 ? parameters.groupSn - 1 : openGroupSetSn - 1);
        if (openSetSn != 0 && isOpenSetBroken) {
            dropOpenSet();
            reject(change);
            return true;
        }
        // Asked first, since the application may take everything between a refusal and this question.
        boolean canMakeRoom = reader.hasShowable();
        Verdict verdict =
                open.size() + complete.size() < reader.maxWaiting() ? reader.prepare(change) : Verdict.NO_ROOM;
        if (verdict == Verdict.NO_ROOM) {
            return onNoRoom(change, canMakeRoom);
        }
        isOpenSetBroken |= verdict == Verdict.DROPPED;
        if (verdict == Verdict.READY) {
            hold(change);
        }
        advanceTo(openSetSn == 0 ? parameters.groupSn : 0);
        return true;
    }

    /** It waits if something else can make room. Otherwise the set, or else the order, has to give way. */
    private boolean onNoRoom(Slot change, boolean canMakeRoom) {
        boolean isSetTooLong = open.size() >= reader.maxWaiting();
        if (!isSetTooLong && (canMakeRoom || !complete.isEmpty() || isAnotherSetComing())) {
            return false;
        }
        if (openSetSn == 0) {
            group.releaseAll();
            return false;
        }
        isOpenSetBroken = true;
        dropOpenSet();
        reject(change);
        return true;
    }

    private boolean isAnotherSetComing() {
        for (int i = 0; i < reader.setBuffers().size(); i++) {
            CoherentSetBuffer other = reader.setBuffers().get(i);
            if (other != this && !other.isStalled && !other.open.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void hold(Slot change) {
        Held held = spare.isEmpty() ? new Held() : spare.remove();
        held.change = change;
        held.groupSn = parameters.groupSn;
        held.isInSet = openSetSn != 0;
        held.setFirstSn = held.isInSet ? openGroupSetSn : 0;
        held.setLastSn = parameters.groupSn;
        if (held.isInSet) {
            open.add(held);
        } else {
            complete.add(held);
        }
    }

    private void endSet(long markerGroupSn) {
        Held oldest = open.peek();
        boolean hasExpired = oldest != null && group.nowNs() >= Objects.requireNonNull(oldest.change).expiryNs;
        if (openSetSn != 0 && (isOpenSetBroken || hasExpired)) {
            dropOpenSet();
        }
        for (Held held = open.poll(); held != null; held = open.poll()) {
            held.setLastSn = Math.max(markerGroupSn, held.groupSn == 0 ? 0 : progressOfUnmarkedSet());
            held.completedNs = group.nowNs();
            complete.add(held);
        }
        openSetSn = 0;
    }

    /** A set that had no marker ended before the change that follows it. */
    private long progressOfUnmarkedSet() {
        return (parameters.groupSetSn != 0 ? parameters.groupSetSn : parameters.groupSn) - 1;
    }

    private void dropOpenSet() {
        group.onMissed(openGroupSetSn - 1, openGroupSetSn);
        for (Held held = open.poll(); held != null; held = open.poll()) {
            reader.discard(recycle(held));
        }
    }

    private void reject(Slot change) {
        if (change.isSample()) {
            reader.onIncompleteSet();
        }
        change.release();
    }

    private void advanceTo(long groupSn) {
        progressSn = Math.max(progressSn, groupSn);
        group.onSeen(parameters.groupSn);
    }

    private Slot recycle(Held held) {
        Slot change = Objects.requireNonNull(held.change);
        held.change = null;
        spare.add(held);
        return change;
    }
}
