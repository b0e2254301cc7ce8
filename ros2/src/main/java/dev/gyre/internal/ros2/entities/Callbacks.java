package dev.gyre.internal.ros2.entities;

import dev.gyre.Condition;
import dev.gyre.DataReader;
import dev.gyre.SampleHandler;
import dev.gyre.Status;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's callbacks, and the executor that has them. */
public final class Callbacks {
    /** Enough to keep up with a burst, and few enough that timers and other topics get their turns. */
    private static final int SAMPLES_PER_TURN = 16;

    private record Subscription<V>(DataReader<V> reader, SampleHandler<V> handler) implements Callback {
        @Override
        public int run(long nowNs) {
            return reader.poll(handler, SAMPLES_PER_TURN);
        }

        @Override
        public Condition condition() {
            return reader.condition(Status.DataAvailable.class);
        }

        @Override
        public boolean isClosed() {
            return reader.isClosed();
        }
    }

    private final List<Callback> leading = new CopyOnWriteArrayList<>();
    private final List<Callback> all = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Runnable> executor = new AtomicReference<>();
    private volatile boolean isClosed;

    public <V> void add(DataReader<V> reader, SampleHandler<V> handler) {
        add(new Subscription<>(reader, handler));
    }

    public void add(Callback callback) {
        all.add(callback);
        onChanged();
    }

    /** Adds one that runs ahead of the others in each round. */
    public void addFirst(Callback callback) {
        leading.add(callback);
        onChanged();
    }

    public Stream<Callback> open() {
        leading.removeIf(Callback::isClosed);
        all.removeIf(Callback::isClosed);
        return Stream.concat(leading.stream(), all.stream());
    }

    /** Returns false if another executor has them. The listener is told when there are more or fewer. */
    public boolean claim(Runnable listener) {
        return executor.compareAndSet(null, listener);
    }

    public void release() {
        executor.set(null);
    }

    public void close() {
        isClosed = true;
        leading.clear();
        all.clear();
        onChanged();
    }

    public boolean isClosed() {
        return isClosed;
    }

    private void onChanged() {
        Runnable listener = executor.get();
        if (listener != null) {
            listener.run();
        }
    }
}
