package dev.gyre.internal.participant;

import dev.gyre.InstanceHandle;
import dev.gyre.Loan;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.SegmentInUseException;
import dev.gyre.internal.cdr.SingleKey;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.writer.WriteRun;
import dev.gyre.internal.shm.ring.Frame;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * One thread's coders, and the slot that it is filling: for as long as a loan, or for one write. It is also the
 * condition that a blocked write waits for, so that waiting allocates nothing.
 *
 * <p>A small slot that nothing else has kept stays here for the next sample, which so never touches the pool.
 */
final class WriterLoan<T, B> extends Reusables.Reusable implements BooleanSupplier {
    private static final int MAX_KEPT_CAPACITY = 4096;
    private static final int NO_LOAN = Integer.MIN_VALUE;

    long roomVersionSeen;

    /** Whether the slot is for a sample, and has been given nothing by options or policies. */
    boolean isSlotPlain;

    private final LocalWriter<T, B> writer;
    private final WriteRun run;
    private final SampleEncoder<T, B> encoder;
    private final @Nullable Keys keys;
    private final @Nullable SingleKey singleKey;

    private @Nullable Handles<WriterLoan<?, ?>, LoanHandle> handles;
    private @Nullable Slot slot;

    /** Whether the slot is of a size and a place that are worth keeping. */
    private boolean isSlotKeepable;

    /** The size that the last loan asked for, while its slot is here. */
    private int keptLoanSize = NO_LOAN;

    /** It is the same object for every sample, and works while {@link #isBuilding}. */
    private @Nullable B builder;

    private boolean isBuilding;
    private boolean isRefused;

    /** Whether the sample has been copied into a run, and its slot is to stay here. Its end then has nothing to do. */
    private boolean isSettled;

    WriterLoan(LocalWriter<T, B> writer, SampleEncoder<T, B> encoder, @Nullable Keys keys) {
        this.writer = writer;
        this.run = writer.rtps.writeRun();
        this.encoder = encoder;
        this.keys = keys;
        this.singleKey = keys == null || keys.isHashDisputed() ? null : encoder.singleKey();
    }

    /** Writes a sample and gives this back. */
    WriteResult write(T sample, WriteOptions options, long startNs) {
        try {
            return offer(encode(sample), options, startNs);
        } finally {
            end();
        }
    }

    /** Writes a change of the state of a sample's instance, and gives this back. */
    WriteResult writeKey(T sample, int statusInfo, WriteOptions options, long startNs) {
        try {
            Slot whole = encode(sample);
            Slot key = Objects.requireNonNull(keys).keyToSend(whole);
            slot = key;
            whole.release();
            key.statusInfo = statusInfo;
            isSlotPlain = false;
            return offer(key, options, startNs);
        } finally {
            end();
        }
    }

    /** Registers a sample's instance, and gives this back. */
    @Nullable
    InstanceHandle register(T sample) {
        try {
            Slot whole = encode(sample);
            return writer.publication.register(whole) ? new InstanceHandle(whole.keyHashHigh, whole.keyHashLow) : null;
        } finally {
            end();
        }
    }

    // The handle's builder is this one's. The comparison only spares the collector's barrier.
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    Loan<B> open(int maxBytes) {
        try {
            if (maxBytes != keptLoanSize || maxBytes < 0 || writer.isClosed()) {
                prepareLoan(maxBytes);
            }
            Slot room = Objects.requireNonNull(slot);
            room.sequenceNumber = 0;
            B begun = encoder.beginOffHeap(room.buffer(), BitUtil.align(maxBytes, Integer.BYTES));
            if (builder != begun) {
                builder = begun;
            }
            isBuilding = true;
            return (Loan<B>) Objects.requireNonNull(handles).open();
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
    }

    B builder() {
        if (!isBuilding) {
            throw spent();
        }
        return Objects.requireNonNull(builder);
    }

    WriteResult publish(WriteOptions options) {
        long startNs = writer.clock.nowNs();
        Slot sample = slot;
        if (sample == null || sample.sequenceNumber != 0) {
            throw spent();
        }
        if (isBuilding) {
            seal(sample, finish());
            isBuilding = false;
        }
        return offer(sample, options, startNs);
    }

    /** Ends a loan or a write, and gives this back. */
    void end() {
        if (!isSettled) {
            settle();
        }
        isSettled = false;
        giveBack();
        // That was a volatile write, so either this sees the close, or the close finds this unclaimed.
        if (writer.isClosed()) {
            onWriterClosed();
        }
    }

    /** Releases the slot that is kept, unless this is in use. */
    void onWriterClosed() {
        if (tryClaim()) {
            dropSlot();
            giveBack();
        }
    }

    static IllegalStateException spent() {
        return new IllegalStateException("The loan has been published or closed");
    }

    /** Whether there may be room in the history now. */
    @Override
    public boolean getAsBoolean() {
        return writer.rtps.roomVersion() != roomVersionSeen || writer.isClosed();
    }

    private void settle() {
        if (isBuilding) {
            isBuilding = false;
            abandon();
        }
        if (isRefused) {
            isRefused = false;
            writer.onRefusalFinal();
        }
        if (slot != null && !(isSlotPlain && isSlotKeepable && slot.hasOneReference())) {
            dropSlot();
        }
    }

    private void prepareLoan(int maxBytes) {
        if (handles == null) {
            handles = LoanHandle.of(this);
        }
        slotFor(writer.capacityFor(maxBytes));
        keptLoanSize = maxBytes;
    }

    private Slot encode(T sample) {
        int capacity = writer.capacityFor(encoder.sizeOf(sample));
        Slot room = slotFor(capacity);
        seal(room, encoder.encode(sample, room.buffer(), 0, capacity));
        return room;
    }

    private Slot slotFor(int capacity) {
        Slot kept = slot;
        if (kept != null
                && kept.capacity() >= capacity
                && kept.capacity() / 2 <= Math.max(capacity, Frame.MAX_LENGTH)
                && !writer.isClosed()) {
            kept.sequenceNumber = 0;
            return kept;
        }
        dropSlot();
        Slot fresh = writer.acquire(capacity);
        slot = fresh;
        isSlotPlain = true;
        // A slot that is outside its writer's file would move a match to UDP, were it to be lent.
        isSlotKeepable =
                fresh.capacity() <= MAX_KEPT_CAPACITY && (fresh.filePosition != Segment.PRIVATE || writer.file == null);
        return fresh;
    }

    private void dropSlot() {
        if (slot != null) {
            takeSlot().release();
        }
    }

    private Slot takeSlot() {
        Slot taken = Objects.requireNonNull(slot);
        slot = null;
        keptLoanSize = NO_LOAN;
        return taken;
    }

    private void seal(Slot sample, int length) {
        sample.length = length;
        writer.onSampleLength(length);
        if (singleKey != null) {
            sample.keyHashHigh = singleKey.hashHigh(sample.address());
        } else if (keys != null) {
            if (!keys.hash(sample)) {
                throw new IllegalArgumentException("The sample's key is not valid for its type");
            }
            // Otherwise Fast DDS 2 would file the sample under a hash of its own, which no disposal of ours names.
            sample.hasKeyHash = keys.isHashDisputed();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Other options may be empty too, and only take the longer way.
    private WriteResult offer(Slot sample, WriteOptions options, long startNs) {
        if (options == LocalWriter.NO_OPTIONS && isSlotPlain && run.tryWrite(sample, startNs)) {
            isRefused = false;
            isSettled = isSlotKeepable;
            writer.onWritten(startNs);
            return WriteResult.WRITTEN;
        }
        WriteResult result = writer.publish(sample, options, this, startNs);
        isRefused = result != WriteResult.WRITTEN;
        return result;
    }

    /** A sample that a channel is still filling is not published. */
    private int finish() {
        try {
            return encoder.finish();
        } catch (SegmentInUseException e) {
            isBuilding = false;
            LateRelease.whenFree(takeSlot(), e);
            throw e;
        }
    }

    private void abandon() {
        try {
            encoder.abandon();
        } catch (SegmentInUseException e) {
            LateRelease.whenFree(takeSlot(), e);
        }
    }
}
