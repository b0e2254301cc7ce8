package dev.gyre.internal.ros2.entities;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's callback groups, and the executor that has them. */
public final class CallbackGroups {
    private final List<Callbacks> groups = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Runnable> executor = new AtomicReference<>();
    private volatile boolean isClosed;

    CallbackGroups() {
        groups.add(new Callbacks(this, 1));
    }

    /** The default group comes first. A closed node has none. */
    public Stream<Callbacks> stream() {
        return isClosed ? Stream.empty() : groups.stream();
    }

    /** Returns false if another executor has them. The listener is told when there are more or fewer callbacks. */
    public boolean claim(Runnable listener) {
        return executor.compareAndSet(null, listener);
    }

    public void release() {
        executor.set(null);
    }

    Callbacks defaultGroup() {
        return groups.getFirst();
    }

    Callbacks newGroup(int maxAtOnce) {
        var group = new Callbacks(this, maxAtOnce);
        groups.add(group);
        onChanged();
        return group;
    }

    void close() {
        isClosed = true;
        groups.forEach(Callbacks::clear);
        onChanged();
    }

    boolean isClosed() {
        return isClosed;
    }

    void onChanged() {
        Runnable listener = executor.get();
        if (listener != null) {
            listener.run();
        }
    }
}
