package dev.gyre.internal.participant;

import dev.gyre.InstanceHandle;
import dev.gyre.Loan;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.SegmentInUseException;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.pool.Slot;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's coders, and the slot that it is filling: for as long as a loan, or for one write. It is also the
 * condition that a blocked write waits for, so that waiting allocates nothing.
 */
final class WriterLoan<T, B> extends Reusables.Reusable implements Loan<B>, BooleanSupplier {
    long roomVersionSeen;

    private final AtomicBoolean isOpen = new AtomicBoolean();
    private final LocalWriter<T, B> writer;
    private final SampleEncoder<T, B> encoder;
    private final @Nullable Keys keys;

    /** Null once published. */
    private @Nullable Slot slot;

    /** Null once the sample is finished. */
    private @Nullable B builder;

    private boolean isRefused;

    WriterLoan(LocalWriter<T, B> writer, SampleEncoder<T, B> encoder, @Nullable Keys keys) {
        this.writer = writer;
        this.encoder = encoder;
        this.keys = keys;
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

    Loan<B> open(int maxBytes) {
        try {
            int capacity = writer.capacityFor(maxBytes);
            slot = writer.acquire(capacity);
            builder = encoder.begin(slot.buffer(), 0, capacity);
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
        isOpen.setRelease(true);
        return this;
    }

    @Override
    public B builder() {
        if (builder == null) {
            throw new IllegalStateException("The loan has been published or closed");
        }
        return builder;
    }

    @Override
    public WriteResult publish() {
        return publish(LocalWriter.NO_OPTIONS);
    }

    @Override
    public WriteResult publish(WriteOptions options) {
        long startNs = writer.clock.nowNs();
        Slot sample = slot;
        if (sample == null) {
            throw new IllegalStateException("The loan has been published or closed");
        }
        if (builder != null) {
            seal(sample, finish(sample));
            builder = null;
        }
        return offer(sample, options, startNs);
    }

    @Override
    public void close() {
        if (!isOpen.compareAndSet(true, false)) {
            throw new IllegalStateException("The loan is closed already");
        }
        end();
    }

    /** Whether there may be room in the history now. */
    @Override
    public boolean getAsBoolean() {
        return writer.rtps.roomVersion() != roomVersionSeen || writer.isClosed();
    }

    private Slot encode(T sample) {
        int capacity = writer.capacityFor(encoder.sizeOf(sample));
        Slot acquired = writer.acquire(capacity);
        slot = acquired;
        seal(acquired, encoder.encode(sample, acquired.buffer(), 0, capacity));
        return acquired;
    }

    private void seal(Slot sample, int length) {
        sample.length = length;
        if (keys != null && !keys.hash(sample)) {
            throw new IllegalArgumentException("The sample's key is not valid for its type");
        }
        // Otherwise Fast DDS 2 would file the sample under a hash of its own, which no disposal of ours names.
        sample.hasKeyHash = keys != null && keys.isHashDisputed();
    }

    private WriteResult offer(Slot sample, WriteOptions options, long startNs) {
        // The reference is the history's from the moment that it is added, even if sending then fails.
        sample.retain();
        try {
            WriteResult result = writer.publish(sample, options, this, startNs);
            isRefused = result != WriteResult.WRITTEN;
            return result;
        } finally {
            if (sample.sequenceNumber != 0) {
                slot = null;
            }
            sample.release();
        }
    }

    /** A sample that a channel is still filling is not published. */
    private int finish(Slot sample) {
        try {
            return encoder.finish();
        } catch (SegmentInUseException e) {
            builder = null;
            slot = null;
            LateRelease.whenFree(sample, e);
            throw e;
        }
    }

    private void abandon() {
        try {
            encoder.abandon();
        } catch (SegmentInUseException e) {
            LateRelease.whenFree(Objects.requireNonNull(slot), e);
            slot = null;
        }
    }

    private void end() {
        if (builder != null) {
            builder = null;
            abandon();
        }
        if (isRefused) {
            isRefused = false;
            writer.onRefusalFinal();
        }
        if (slot != null) {
            slot.release();
            slot = null;
        }
        giveBack();
    }
}
