package dev.gyre.internal.participant;

import dev.gyre.Sample;
import dev.gyre.SampleInfo;

/** One held sample, as the application has it. */
final class SampleHandle extends Handles.Handle<BoundSample<?>> implements Sample<Object> {
    private static final Handles.Table<BoundSample<?>, SampleHandle> TABLE = new Handles.Table<>(SampleHandle::new);

    private SampleHandle(Handles.Block<BoundSample<?>> block) {
        super(block);
    }

    static Handles<BoundSample<?>, SampleHandle> of(BoundSample<?> sample) {
        return new Handles<>(TABLE, sample);
    }

    @Override
    public Object view() {
        return sample().view();
    }

    @Override
    public SampleInfo info() {
        return sample();
    }

    @Override
    public void close() {
        BoundSample<?> sample = tryClose();
        if (sample == null) {
            throw new IllegalStateException("The sample is closed already");
        }
        sample.close();
    }

    private BoundSample<?> sample() {
        BoundSample<?> sample = owner();
        if (sample == null) {
            throw BoundSample.released();
        }
        return sample;
    }
}
