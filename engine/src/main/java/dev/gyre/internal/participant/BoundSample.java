package dev.gyre.internal.participant;

import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.InstanceState;
import dev.gyre.Sample;
import dev.gyre.SampleInfo;
import dev.gyre.SampleState;
import dev.gyre.ViewState;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.LentBuffer;
import dev.gyre.internal.cdr.SegmentInUseException;
import dev.gyre.internal.codec.ParameterCursor;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.status.EndpointLosses;
import dev.gyre.internal.subscription.SampleRun;
import dev.gyre.internal.subscription.Showing;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A view and a sample info over one slot after another. While it is unbound, nothing that it handed out reads memory. */
final class BoundSample<V> extends Reusables.Reusable implements SampleInfo {
    final Showing showing = new Showing();

    private final ParameterCursor parameters = new ParameterCursor();
    private @Nullable LentBuffer parameterValue;
    private final SampleDecoder<V> decoder;
    private final Clock clock;
    private final EndpointLosses losses;
    private @Nullable Handles<BoundSample<?>, SampleHandle> handles;
    private @Nullable Slot slot;

    BoundSample(SampleDecoder<V> decoder, Clock clock, EndpointLosses losses) {
        this.losses = losses;
        this.decoder = decoder;
        this.clock = clock;
    }

    /** Takes over a reference to a slot. Returns false, having released it, if the sample is malformed. */
    boolean bind(Slot sample) {
        try {
            boolean isValid = sample.isSample()
                    ? decoder.bind(sample.buffer(), 0, sample.length)
                    : decoder.bindKey(sample.buffer(), 0, sample.length);
            if (isValid) {
                slot = sample;
            } else {
                losses.onMalformed(sample);
            }
            return isValid;
        } finally {
            if (slot == null) {
                sample.release();
            }
        }
    }

    /** Shows the sample that a run has just taken. Returns false if it is malformed. */
    boolean bind(SampleRun run, Slot info) {
        if (!decoder.bind(run.payload(), 0, info.length)) {
            Slot malformed = run.keep();
            try {
                losses.onMalformed(malformed);
            } finally {
                malformed.release();
            }
            return false;
        }
        slot = info;
        return true;
    }

    /** Ends that. */
    void unbind(SampleRun run) {
        slot = null;
        try {
            decoder.unbind();
        } catch (SegmentInUseException e) {
            LateRelease.whenFree(run.keep(), e);
        }
    }

    /** Shows the same change as another, and takes over a reference to it. */
    void share(BoundSample<V> other, Slot change) {
        bind(change);
        showing.copyFrom(other.showing);
    }

    /** The slot that it shows, with a new reference. */
    Slot retainSlot() {
        Slot change = slot();
        change.retain();
        return change;
    }

    /** Otherwise it is a change of its instance's state. */
    boolean isSample() {
        return slot().isSample();
    }

    /** Hands this to the application, until it closes what this returns. */
    @SuppressWarnings("unchecked") // The handle's view is this one's.
    Sample<V> hold() {
        if (handles == null) {
            handles = SampleHandle.of(this);
        }
        return (Sample<V>) handles.open();
    }

    /** Returns the slot with its reference, or null if a channel is still using it and it will be released later. */
    @Nullable
    Slot unbind() {
        Slot sample = slot();
        slot = null;
        if (parameterValue != null) {
            parameterValue.empty();
        }
        try {
            decoder.unbind();
            return sample;
        } catch (SegmentInUseException e) {
            LateRelease.whenFree(sample, e);
            return null;
        }
    }

    void release() {
        Slot sample = unbind();
        if (sample != null) {
            sample.release();
        }
    }

    void close() {
        release();
        giveBack();
    }

    V view() {
        slot();
        return decoder.view();
    }

    static IllegalStateException released() {
        return new IllegalStateException("The sample has been released: retain it to use it after its handler");
    }

    @Override
    public Guid writer() {
        return Objects.requireNonNull(slot().writer);
    }

    @Override
    public long sequenceNumber() {
        return slot().sequenceNumber;
    }

    @Override
    public long sourceTimestampNs() {
        long timestampNs = slot().sourceTimestampNs;
        return timestampNs == RtpsTime.NONE ? receptionTimestampNs() : timestampNs;
    }

    @Override
    public long receptionTimestampNs() {
        return clock.epochNs(slot().receptionNs);
    }

    @Override
    public long ageNs() {
        return Math.max(0, clock.nowNs() - slot().receptionNs);
    }

    @Override
    public long skipped() {
        return showing().skipped;
    }

    @Override
    public InstanceHandle instance() {
        return Instance.of(slot()).handle(slot());
    }

    @Override
    public InstanceState instanceState() {
        return showing().instanceState;
    }

    @Override
    public ViewState viewState() {
        return showing().viewState;
    }

    @Override
    public SampleState sampleState() {
        return showing().sampleState;
    }

    @Override
    public int generation() {
        return slot().generation;
    }

    @Override
    public @Nullable DirectBuffer inlineQos(int parameterId) {
        Slot list = slot().inlineQos();
        if (list == null
                || !parameters
                        .wrap(list.buffer(), 0, list.length, inlineQosByteOrder())
                        .find(parameterId)) {
            return null;
        }
        if (parameterValue == null) {
            parameterValue = new LentBuffer();
        }
        parameterValue.point(list.buffer(), parameters.valueOffset(), parameters.valueLength());
        return parameterValue;
    }

    @Override
    public ByteOrder inlineQosByteOrder() {
        return slot().inlineQosOrder();
    }

    private Showing showing() {
        slot();
        return showing;
    }

    private Slot slot() {
        Slot sample = slot;
        if (sample == null) {
            throw released();
        }
        return sample;
    }
}
