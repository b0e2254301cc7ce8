package dev.gyre.internal.ros2.entities;

import dev.gyre.DataReader;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.ros2.RetainingHandler;
import java.util.Objects;
import java.util.Queue;
import org.agrona.concurrent.ManyToManyConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/** A reader shows one sample at a time, so in a reentrant group each is retained, and shown on the thread that gets it. */
final class DispatchingHandler<V> implements SampleHandler<V> {
    private final Queue<Delivery> unused = new ManyToManyConcurrentArrayQueue<>(DataReader.MAX_HELD_SAMPLES);
    private final Callbacks group;
    private final DataReader<V> reader;
    private final RetainingHandler<V> handler;

    DispatchingHandler(Callbacks group, DataReader<V> reader, RetainingHandler<V> handler) {
        this.group = group;
        this.reader = reader;
        this.handler = handler;
    }

    @Override
    public void onSample(V view, SampleInfo info) {
        Delivery delivery = unused.poll();
        if (delivery == null) {
            delivery = new Delivery();
        }
        delivery.sample = reader.retain();
        group.dispatch(Runnable::run, delivery);
    }

    private final class Delivery implements Runnable, RetainingHandler.Shown<V> {
        private @Nullable Sample<V> sample;

        @Override
        public void run() {
            Sample<V> shown = Objects.requireNonNull(sample);
            try {
                handler.onSample(shown.view(), shown.info(), this);
            } finally {
                if (sample != null) {
                    retain().close();
                }
                unused.offer(this);
            }
        }

        @Override
        public Sample<V> retain() {
            Sample<V> kept = sample;
            if (kept == null) {
                throw new IllegalStateException("Only a handler can retain the sample that it is shown, and only once");
            }
            sample = null;
            return kept;
        }
    }
}
