package dev.gyre.internal.discovery;

import dev.gyre.BuiltinTopic;
import dev.gyre.DiscoveryListener;
import dev.gyre.Guid;
import dev.gyre.Watch;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the four built-in topics, for any thread. A watcher keeps only the GUIDs that it has yet to look at,
 * so however slow its listener is, it neither delays discovery nor grows past the directory.
 */
public final class Directory {
    private final Map<BuiltinTopic<?>, Map<Guid, Object>> topics = new HashMap<>();
    private final List<Watcher<?>> watchers = new ArrayList<>();
    private final Counters counters;

    Directory(Counters counters) {
        this.counters = counters;
    }

    public synchronized <D> List<D> list(BuiltinTopic<D> topic) {
        return entries(topic).values().stream().map(topic.dataClass()::cast).toList();
    }

    public synchronized <D> Watch watch(BuiltinTopic<D> topic, DiscoveryListener<D> listener, Executor executor) {
        var watcher = new Watcher<>(topic, listener, executor);
        watchers.add(watcher);
        entries(topic).keySet().forEach(guid -> watcher.onChanged(guid, true));
        return watcher;
    }

    public synchronized void closeWatches() {
        List.copyOf(watchers).forEach(Watch::close);
    }

    synchronized <D> void put(BuiltinTopic<D> topic, Guid guid, D data) {
        if (!data.equals(entries(topic).get(guid))) {
            tellWatchers(topic, guid, true);
            entries(topic).put(guid, data);
        }
    }

    synchronized void remove(BuiltinTopic<?> topic, Guid guid) {
        if (entries(topic).containsKey(guid)) {
            tellWatchers(topic, guid, false);
            entries(topic).remove(guid);
        }
    }

    private Map<Guid, Object> entries(BuiltinTopic<?> topic) {
        return topics.computeIfAbsent(topic, _ -> new LinkedHashMap<>());
    }

    /** It comes before the change, so that one which runs out of heap is told again. They look only once the lock is free. */
    private void tellWatchers(BuiltinTopic<?> topic, Guid guid, boolean isPresent) {
        watchers.stream()
                .filter(watcher -> watcher.topic == topic)
                .forEach(watcher -> watcher.onChanged(guid, isPresent));
    }

    private final class Watcher<D> implements Watch {
        private final SequencedSet<Guid> changed = new LinkedHashSet<>();
        private final Map<Guid, D> told = new HashMap<>();
        private final BuiltinTopic<D> topic;
        private final DiscoveryListener<D> listener;
        private final Executor executor;
        private boolean isQueued;

        Watcher(BuiltinTopic<D> topic, DiscoveryListener<D> listener, Executor executor) {
            this.topic = topic;
            this.listener = listener;
            this.executor = executor;
        }

        @Override
        public void close() {
            synchronized (Directory.this) {
                watchers.remove(this);
                changed.clear();
            }
        }

        void onChanged(Guid guid, boolean isPresent) {
            if (isPresent || told.containsKey(guid)) {
                changed.add(guid);
                queue();
            } else {
                changed.remove(guid);
            }
        }

        private void queue() {
            if (!isQueued && !changed.isEmpty()) {
                executor.execute(this::deliverOne);
                isQueued = true;
            }
        }

        private void deliverOne() {
            Runnable call = nextCall();
            try {
                if (call != null) {
                    call.run();
                }
            } catch (RuntimeException | Error e) {
                Log.error(counters, "A listener to " + topic + " threw", e);
            }
        }

        private @Nullable Runnable nextCall() {
            synchronized (Directory.this) {
                isQueued = false;
                if (changed.isEmpty()) {
                    return null;
                }
                Guid guid = changed.removeFirst();
                queue();
                Object entry = entries(topic).get(guid);
                if (entry == null) {
                    D last = told.remove(guid);
                    return last == null ? null : () -> listener.onLost(last);
                }
                D data = topic.dataClass().cast(entry);
                told.put(guid, data);
                return () -> listener.onDiscovered(data);
            }
        }
    }
}
