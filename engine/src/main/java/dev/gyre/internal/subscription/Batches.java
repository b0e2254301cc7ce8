package dev.gyre.internal.subscription;

import dev.gyre.Qos;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.codec.TimedData;
import dev.gyre.internal.history.ReaderHistory;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.SmallPayloads;
import java.util.Objects;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a datagram's small samples together in a keep-all history: in one slot, as the submessages that they came in.
 * The agent so pays for one copy, and not for a slot each. The taker copies them out one at a time, and the batch stays
 * the history's oldest entry until its last sample has gone.
 */
final class Batches {
    /** Fewer samples would leave too much of the shortest slot empty. */
    private static final int MIN_SAMPLES = 16;

    /** Capacities are powers of two from this up, so that batches of all lengths share a few size classes. */
    private static final int MIN_CAPACITY = 2048;

    /** A longer sample costs more to copy twice than to give a slot. */
    private static final int MAX_SAMPLE_LENGTH = 512;

    private final SlotPool pool;
    private final ReaderHistory history;
    private final ResourceLimits limits;

    /** Only a keep-all history never replaces a sample. A reserved pool is not to grow. */
    private final boolean areKept;

    /** The taker's: the batch that it has begun, and how far it has got. */
    private @Nullable Slot begun;

    private int position;
    private int taken;

    Batches(SlotPool pool, ReaderHistory history, ResourceLimits limits, Qos qos) {
        this.pool = pool;
        this.history = history;
        this.limits = limits;
        this.areKept = qos.isKeepAll() && qos.reservedSampleLength() == 0;
    }

    boolean isWorthKeeping(SampleBatch batch) {
        return areKept && batch.samples() >= MIN_SAMPLES && batch.maxPayloadLength() <= MAX_SAMPLE_LENGTH;
    }

    /** For the agent: gives room to all of a batch and copies it into a slot, or returns null. */
    @Nullable
    Slot tryAdmit(TrackedInstance instance, SampleBatch batch) {
        int length = batch.end() - batch.offset();
        int capacity = Math.max(length + SmallPayloads.MIN_COPY_LENGTH, MIN_CAPACITY);
        Slot slot = pool.acquire(BitUtil.findNextPositivePowerOfTwo(capacity));
        if (slot == null) {
            return null;
        }
        slot.length = length;
        slot.batchedSamples = batch.samples();
        if (!limits.tryAdmit(instance, batch.samples(), bytesFor(slot))) {
            slot.release();
            return null;
        }
        slot.buffer().putBytes(0, batch.buffer(), batch.offset(), length);
        slot.sequenceNumber = batch.firstSn();
        slot.keyHashHigh = instance.key.keyHashHigh;
        slot.keyHashLow = instance.key.keyHashLow;
        slot.instance = instance;
        return slot;
    }

    /** For the taker: the history's oldest sample, whether or not that is in a batch. */
    @Nullable
    Slot take() {
        Slot batch = begun;
        if (batch == null) {
            batch = history.take();
            if (batch == null || batch.batchedSamples == 0) {
                return batch;
            }
            begun = batch;
            position = 0;
            taken = 0;
        }
        Slot sample = copyNext(batch);
        limits.onResized(sample.capacity());
        if (++taken == batch.batchedSamples) {
            begun = null;
            history.removeBatch();
            limits.onResized(-bytesFor(batch));
            batch.release();
        }
        return sample;
    }

    @SuppressWarnings("ReferenceEquality") // It only spares a reused slot the collector's barriers.
    private Slot copyNext(Slot batch) {
        int length = TimedData.payloadLength(batch.buffer(), position);
        Slot sample = Objects.requireNonNull(pool.acquire(Math.max(length, SmallPayloads.MIN_COPY_LENGTH)));
        SmallPayloads.copy(batch.address() + position + TimedData.LENGTH, sample.address(), length);
        sample.length = length;
        sample.sourceTimestampNs = TimedData.timestampNs(batch.buffer(), position);
        sample.sequenceNumber = batch.sequenceNumber + taken;
        sample.arrivalOrder = batch.arrivalOrder + taken;
        sample.ordinal = batch.ordinal + taken;
        sample.receptionNs = batch.receptionNs;
        sample.generation = batch.generation;
        sample.keyHashHigh = batch.keyHashHigh;
        sample.keyHashLow = batch.keyHashLow;
        if (sample.writer != batch.writer || sample.instance != batch.instance) {
            sample.writer = batch.writer;
            sample.instance = batch.instance;
        }
        position += TimedData.LENGTH + length;
        return sample;
    }

    /** What a batch counts for, which also covers its samples if each comes to have a slot of its own. */
    private static long bytesFor(Slot batch) {
        return Math.max(batch.capacity(), SlotPool.capacityForAll(batch.batchedSamples, batch.length));
    }
}
