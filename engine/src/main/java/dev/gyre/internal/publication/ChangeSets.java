package dev.gyre.internal.publication;

import dev.gyre.Presentation;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.status.EndpointLosses;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Marks the changes of a publisher's writers with their coherent sets and, at group scope, numbers them all in one
 * sequence. RTPS 2.5 sections 8.7.5 and 8.7.6. Its writers take turns, under its guard.
 */
public final class ChangeSets {
    private static final long SEQUENCE_NUMBER_UNKNOWN = -1L << Integer.SIZE;

    /** One of the writers. */
    public final class Member {
        private final RtpsWriter rtps;
        private final SlotPool pool;
        private final EndpointLosses losses;
        private final RefusedChanges refused = new RefusedChanges();
        private long lastSn;

        /** Its first change of the open set, or 0. */
        private long setSn;

        private boolean isWithdrawn;
        private boolean wasIdle;

        private Member(RtpsWriter rtps, SlotPool pool, EndpointLosses losses) {
            this.losses = losses;
            this.rtps = rtps;
            this.pool = pool;
        }

        /** Gives a change its inline QoS, and has its writer's publication write it. */
        @Nullable
        WriteResult write(Publication publication, Slot change, WriteOptions options, long nowNs) {
            guard.acquire();
            try {
                length = options.inlineQosLength();
                parameters.putBytes(0, options.inlineQos(), 0, length);
                long firstSn = setSn == 0 ? lastSn + 1 : setSn;
                long groupFirstSn = groupSetSn == 0 ? groupSn + 1 : groupSetSn;
                boolean isInSet = nesting > 0 && !isWithdrawn;
                mark(change, isInSet ? firstSn : 0, groupFirstSn);
                WriteResult result = publication.writeMarked(change, options, nowNs);
                if (change.sequenceNumber != 0) {
                    lastSn++;
                    groupSn++;
                    refused.onWritten(change);
                    setSn = isInSet ? firstSn : 0;
                    groupSetSn = isInSet ? groupFirstSn : groupSetSn;
                    settle();
                }
                return result;
            } finally {
                guard.release();
            }
        }

        /** Unless the change is written after all, the open set lacks it. */
        void onRefused(Slot change) {
            guard.acquire();
            try {
                if (nesting > 0) {
                    refused.onRefused(change);
                }
            } finally {
                guard.release();
            }
        }

        /** Keeps a closing writer's last changes out of the open set, unless it has a part there that it leaves unfinished. */
        public void withdraw() {
            guard.acquire();
            isWithdrawn = setSn == 0;
            guard.release();
        }

        /** Call it before the writer's pool is closed. */
        public void leave() {
            guard.acquire();
            members.remove(this);
            isBroken |= !refused.isEmpty();
            guard.release();
        }

        /** A reader drops a set that has a hole in its numbers, so that is how an incomplete one ends. */
        private void endPart(boolean isWhole, long nowNs) {
            if (!isWhole) {
                rtps.skip();
                lastSn++;
                losses.onSetBroken();
            }
            Slot marker = Objects.requireNonNull(pool.acquire(0));
            marker.payloadKind = PayloadKind.NONE;
            marker.sourceTimestampNs = clock.epochNs(nowNs);
            length = 0;
            mark(marker, spansWriters ? setSn : SEQUENCE_NUMBER_UNKNOWN, groupSetSn);
            if (rtps.writeAndRelease(marker, nowNs) == WriteResult.WRITTEN) {
                lastSn++;
            }
            setSn = 0;
        }
    }

    private final Guard guard = new Guard();
    private final List<Member> members = new ArrayList<>();
    private final ExpandableArrayBuffer parameters = new ExpandableArrayBuffer();

    /** The last group number that is in a writer's history. HEARTBEATs carry it. */
    private final AtomicLong settledSn = new AtomicLong();

    private final Clock clock;
    private final boolean spansWriters;
    private int length;
    private int nesting;

    /** Whether no part of the open set is to be shown. */
    private boolean isBroken;

    private long groupSn;

    /** The group number of the open set's first change, or 0. */
    private long groupSetSn;

    public ChangeSets(Presentation presentation, Clock clock) {
        this.clock = clock;
        this.spansWriters = presentation.scope() == Presentation.Scope.GROUP;
    }

    public Member join(RtpsWriter rtps, SlotPool pool, EndpointLosses losses) {
        var member = new Member(rtps, pool, losses);
        if (spansWriters) {
            rtps.reportGroup(settledSn::get);
        }
        guard.acquire();
        members.add(member);
        guard.release();
        return member;
    }

    public void begin() {
        guard.acquire();
        nesting++;
        guard.release();
    }

    /**
     * Answers a {@link #begin()}, and returns whether the set is whole so far.
     *
     * @param isCommitted false to have readers drop the set
     */
    public boolean end(boolean isCommitted) {
        guard.acquire();
        try {
            if (nesting == 0) {
                throw new IllegalStateException("No coherent set has been begun");
            }
            isBroken |= !isCommitted;
            boolean isWhole = !isBroken;
            for (int i = 0; i < members.size(); i++) {
                isWhole &= members.get(i).refused.isEmpty();
            }
            if (--nesting == 0) {
                endSet(isWhole, clock.nowNs());
            }
            return isWhole;
        } finally {
            guard.release();
        }
    }

    /** At group scope a writer that had no part in the set says so by a HEARTBEAT, which takes no room in its history. */
    private void endSet(boolean isWhole, long nowNs) {
        isBroken = false;
        for (int i = 0; i < members.size(); i++) {
            members.get(i).refused.clear();
        }
        if (groupSetSn == 0) {
            return;
        }
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            member.wasIdle = member.setSn == 0;
            if (!member.wasIdle) {
                member.endPart(isWhole, nowNs);
            }
        }
        groupSn++;
        groupSetSn = 0;
        settle();
        for (int i = 0; i < members.size() && spansWriters; i++) {
            if (members.get(i).wasIdle) {
                members.get(i).rtps.announceGroup(nowNs);
            }
        }
    }

    /** Within a set no writer can say that it has nothing more to come. */
    private void settle() {
        if (groupSetSn == 0) {
            settledSn.setRelease(groupSn);
        }
    }

    /** Gives a change the parameters gathered so far, and those of its set, if {@code setSn} is not 0. */
    private void mark(Slot change, long setSn, long groupFirstSn) {
        if (setSn != 0) {
            length += InlineQos.putSequenceNumber(parameters, length, Pid.COHERENT_SET, setSn);
        }
        if (setSn != 0 && spansWriters) {
            length += InlineQos.putSequenceNumber(parameters, length, Pid.GROUP_COHERENT_SET, groupFirstSn);
        }
        if (spansWriters) {
            length += InlineQos.putSequenceNumber(parameters, length, Pid.GROUP_SEQ_NUM, groupSn + 1);
        }
        change.inlineQos(parameters, 0, length, ByteOrder.LITTLE_ENDIAN);
    }
}
