package dev.gyre.internal.publication;

import dev.gyre.DestinationOrder;
import dev.gyre.Qos;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.policy.Lifespan;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.status.Statuses;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes a writer's changes through its policies, to its RTPS writer. One without a deadline, a lifespan, an order by
 * source time, manual liveliness or sets is <em>plain</em>, and goes straight there.
 */
public final class Publication {
    private final RtpsWriter rtps;
    private final Guard guard;
    private final ProtocolCore core;
    private final Clock clock;
    private final WriterInstances instances;
    private final ChangeSets.@Nullable Member member;
    private final @Nullable WriterLease lease;
    private final boolean isKeyed;
    private final boolean isBySourceTime;

    private volatile long lifespanNs;
    private volatile boolean tracksInstances;
    private volatile boolean isPlain;
    private volatile boolean autodispose;

    public Publication(
            ProtocolCore core,
            Clock clock,
            RtpsWriter rtps,
            DataType<?, ?, ?> type,
            Qos qos,
            Statuses statuses,
            Peer self,
            ChangeSets.@Nullable Member member) {
        this.rtps = rtps;
        this.guard = rtps.guard();
        this.core = core;
        this.clock = clock;
        this.member = member;
        this.isKeyed = type.isKeyed();
        this.isBySourceTime = qos.destinationOrder() == DestinationOrder.BY_SOURCE_TIMESTAMP;
        this.instances = new WriterInstances(
                guard,
                core.scheduler(),
                statuses,
                isKeyed ? new Keys(WireType.of(type).newKeyHasher()) : null,
                qos);
        this.lease = WriterLease.isNeededFor(qos) ? new WriterLease(qos, self, statuses, clock.nowNs()) : null;
        if (lease != null) {
            core.scheduler().wake(lease);
        }
        change(qos);
    }

    public void change(Qos qos) {
        instances.change(qos, clock.nowNs());
        lifespanNs = qos.lifespan().toNanos();
        tracksInstances = isKeyed || isBySourceTime || !qos.deadline().equals(Qos.INFINITE);
        isPlain = lifespanNs == Task.NEVER
                && qos.deadline().equals(Qos.INFINITE)
                && !isBySourceTime
                && lease == null
                && member == null;
        autodispose = qos.autodispose();
        rtps.change(qos);
    }

    /** Whether a sample with no options needs only {@link #writePlain}. */
    public boolean isPlain() {
        return isPlain;
    }

    /** As {@link #write}, of a sample that has no options, audience, lifespan or inline QoS. */
    public @Nullable WriteResult writePlain(Slot sample, WriteOptions noOptions, boolean mayBeginRun, long nowNs) {
        sample.sourceTimestampNs = clock.epochNs(nowNs);
        guard.acquire();
        try {
            WriteResult result = !isKeyed || instances.isAlive(sample)
                    ? rtps.write(sample, nowNs)
                    : writeInstance(sample, noOptions, nowNs);
            if (result == WriteResult.WRITTEN && mayBeginRun && isPlain) {
                rtps.writeRun().offerToBegin(sample, nowNs);
            }
            return result;
        } finally {
            guard.release();
        }
    }

    /**
     * Offers a change. The caller keeps its reference, and the change has a sequence number if it was sent.
     *
     * @return null if the writer is closed
     */
    public @Nullable WriteResult write(Slot change, WriteOptions options, long nowNs) {
        long timestampNs = options.sourceTimestampNs();
        change.sourceTimestampNs = timestampNs == WriteOptions.NOW ? clock.epochNs(nowNs) : timestampNs;
        change.audience = options.audience();
        long lifespan = lifespanNs;
        change.expiryNs = lifespan != Task.NEVER && change.isSample()
                ? Lifespan.endNs(clock, change.sourceTimestampNs, lifespan, nowNs)
                : Task.NEVER;
        renewLease(nowNs);
        if (member != null) {
            return member.write(this, change, options, nowNs);
        }
        change.inlineQos(options.inlineQos(), 0, options.inlineQosLength(), ByteOrder.LITTLE_ENDIAN);
        return writeMarked(change, options, nowNs);
    }

    /** Writes a change that has its inline QoS, under the writer's guard. */
    @Nullable
    WriteResult writeMarked(Slot change, WriteOptions options, long nowNs) {
        guard.acquire();
        try {
            return tracksInstances ? writeInstance(change, options, nowNs) : rtps.write(change, nowNs);
        } finally {
            guard.release();
        }
    }

    /** The application has been told that a change was refused. */
    public void onRefused(Slot change) {
        if (member != null) {
            member.onRefused(change);
        }
    }

    /** Returns whether a sample's instance is now registered. */
    public boolean register(Slot sample) {
        guard.acquire();
        try {
            if (!instances.contains(sample) && instances.hasPlaceFor(sample)) {
                instances.record(sample, clock.nowNs());
            }
            return instances.contains(sample);
        } finally {
            guard.release();
        }
    }

    /** The status info of an unregistration. */
    public int unregistration() {
        return InlineQos.UNREGISTERED | (autodispose ? InlineQos.DISPOSED : 0);
    }

    /** Begins to close, and returns the changes to write last. Without autodispose the writer's going says enough. */
    public List<Slot> beginClosing() {
        if (member != null) {
            member.withdraw();
        }
        rtps.onClosing();
        List<Slot> keys = isKeyed && autodispose ? instances.copyKeys() : List.of();
        keys.forEach(key -> key.statusInfo = unregistration());
        return keys;
    }

    public void renewLease(long nowNs) {
        if (lease != null) {
            lease.renew(core.scheduler(), nowNs);
        }
    }

    public void close() {
        if (member != null) {
            member.leave();
        }
        try {
            rtps.close();
        } finally {
            instances.close();
            if (lease != null) {
                lease.end(core.scheduler());
            }
        }
    }

    private @Nullable WriteResult writeInstance(Slot change, WriteOptions options, long nowNs) {
        if (change.isUnregistration()) {
            if (!instances.contains(change)) {
                return WriteResult.WRITTEN;
            }
            // It may replace the disposal in a keep-last history before a reader has had that.
            change.statusInfo |= instances.isDisposed(change) ? InlineQos.DISPOSED : 0;
        } else if (!instances.hasPlaceFor(change)) {
            return WriteResult.TOO_MANY_INSTANCES;
        }
        if (isBySourceTime && options.sourceTimestampNs() == WriteOptions.NOW) {
            // Neither a step of the clock nor a race between threads may have a writer overrule itself.
            change.sourceTimestampNs = Math.max(change.sourceTimestampNs, instances.sourceTimestampNs(change));
        }
        WriteResult result = rtps.write(change, nowNs);
        if (result == WriteResult.WRITTEN) {
            instances.record(change, nowNs);
        }
        return result;
    }
}
