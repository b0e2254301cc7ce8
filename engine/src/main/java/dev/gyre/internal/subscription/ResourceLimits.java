package dev.gyre.internal.subscription;

import dev.gyre.Qos;
import dev.gyre.Status.SampleRejected.Reason;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.pool.Slot;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A reader's resource limits. The agent gives a sample room when it arrives, though a policy may then hold it back, and
 * the room is free again when either side lets the sample go. Each side counts for itself.
 */
final class ResourceLimits {
    private static final AtomicLongFieldUpdater<ResourceLimits> SAMPLES_REMOVED =
            AtomicLongFieldUpdater.newUpdater(ResourceLimits.class, "samplesRemoved");
    private static final AtomicLongFieldUpdater<ResourceLimits> BYTES_REMOVED =
            AtomicLongFieldUpdater.newUpdater(ResourceLimits.class, "bytesRemoved");

    /** Batches count for more than their samples would, so they are admitted only up to this part of the bytes. */
    private static final int BATCHES_SHARE = 4;

    private volatile long samplesRemoved;
    private volatile long bytesRemoved;
    private final long maxBytes;
    private final boolean isKeepAll;
    private final int maxSamples;
    private final int depth;
    private long samplesAdmitted;
    private long bytesAdmitted;

    ResourceLimits(Qos qos) {
        this.maxBytes = qos.maxBytes();
        this.isKeepAll = qos.isKeepAll();
        this.maxSamples = qos.maxSamples();
        this.depth = qos.depth();
    }

    /** For the agent: gives a sample room, or says which limit is in the way. */
    @Nullable
    Reason admit(Instance instance, Slot sample) {
        Reason limit = isKeepAll ? keepAllLimit(instance, sample) : keepLastLimit(instance);
        if (limit == null) {
            instance.admitted++;
            samplesAdmitted++;
            bytesAdmitted += sample.capacity();
        }
        return limit;
    }

    /** For the agent, of a keep-all history: gives room to all the samples of a batch, or to none. */
    boolean tryAdmit(Instance instance, int samples, long bytes) {
        boolean hasRoom = held() + samples <= maxSamples
                && bytesAdmitted - bytesRemoved + bytes <= maxBytes / BATCHES_SHARE
                && instance.held() + samples <= depth;
        if (hasRoom) {
            instance.admitted += samples;
            samplesAdmitted += samples;
            bytesAdmitted += bytes;
        }
        return hasRoom;
    }

    /** For the taker: the samples that have room now take this much more memory, or less. */
    void onResized(long bytes) {
        BYTES_REMOVED.lazySet(this, bytesRemoved - bytes);
    }

    /** For the agent: releases a sample that had room, and that the taker will never see. */
    void withdraw(Slot sample) {
        Instance.of(sample).admitted--;
        samplesAdmitted--;
        bytesAdmitted -= sample.capacity();
        sample.release();
    }

    /** For the agent. */
    long held() {
        return samplesAdmitted - samplesRemoved;
    }

    /** For the taker. */
    void onRemoved(Instance instance, Slot sample) {
        BYTES_REMOVED.lazySet(this, bytesRemoved + sample.capacity());
        SAMPLES_REMOVED.lazySet(this, samplesRemoved + 1);
        instance.onRemoved();
    }

    private @Nullable Reason keepAllLimit(Instance instance, Slot sample) {
        long held = held();
        if (held >= maxSamples || (held > 0 && bytesAdmitted - bytesRemoved + sample.capacity() > maxBytes)) {
            return Reason.SAMPLES_LIMIT;
        }
        return depth < maxSamples && instance.held() >= depth ? Reason.SAMPLES_PER_INSTANCE_LIMIT : null;
    }

    /** A sample that will replace another needs no more room. */
    private @Nullable Reason keepLastLimit(Instance instance) {
        boolean isFull = maxSamples < Qos.MAX_LIMIT && held() >= maxSamples && instance.held() < depth;
        return isFull ? Reason.SAMPLES_LIMIT : null;
    }
}
