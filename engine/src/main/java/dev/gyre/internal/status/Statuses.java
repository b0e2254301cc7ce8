package dev.gyre.internal.status;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.PolicyConflict;
import dev.gyre.Status;
import dev.gyre.Status.DataAvailable;
import dev.gyre.Status.DeadlineMissed;
import dev.gyre.Status.IncompatibleQos;
import dev.gyre.Status.InconsistentTopic;
import dev.gyre.Status.LivelinessChanged;
import dev.gyre.Status.LivelinessLost;
import dev.gyre.Status.Matched;
import dev.gyre.Status.SampleLost;
import dev.gyre.Status.SampleRejected;
import dev.gyre.Watch;
import dev.gyre.internal.metrics.Counters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statuses of one endpoint. Each is changed by one agent, and read by any thread. */
public final class Statuses {
    private static final DataAvailable DATA_AVAILABLE = new Snapshots.DataAvailable();

    private final Map<Class<? extends Status>, StatusCell> cells = new HashMap<>();
    private final Set<Listener> listeners = ConcurrentHashMap.newKeySet();
    private final AtomicLong deadlinesMissed = new AtomicLong();
    private final AtomicLong livelinessLost = new AtomicLong();
    private final Counters counters;
    private final @Nullable Trigger data;

    private volatile Matched matched = new Snapshots.Matched(0, 0, null);
    private volatile IncompatibleQos incompatible = new Snapshots.IncompatibleQos(0, null, List.of());
    private volatile InconsistentTopic inconsistent = new Snapshots.InconsistentTopic(0, null, null);
    private volatile LivelinessChanged liveliness = new Snapshots.LivelinessChanged(0, 0, null);
    private volatile @Nullable InstanceHandle lastLate;
    private volatile SampleRejected.@Nullable Reason lastReason;

    /** A reader has a trigger for its data, and a writer has none. */
    public Statuses(Counters counters, @Nullable Trigger data) {
        this.counters = counters;
        this.data = data;
        add(Matched.class, () -> matched);
        add(IncompatibleQos.class, () -> incompatible);
        add(InconsistentTopic.class, () -> inconsistent);
        add(DeadlineMissed.class, () -> new Snapshots.DeadlineMissed(deadlinesMissed.get(), lastLate));
        if (data == null) {
            add(LivelinessLost.class, () -> new Snapshots.LivelinessLost(livelinessLost.get()));
        } else {
            add(LivelinessChanged.class, () -> liveliness);
            add(SampleLost.class, () -> new Snapshots.SampleLost(counters.get(Counter.SAMPLES_LOST)));
            add(
                    SampleRejected.class,
                    () -> new Snapshots.SampleRejected(counters.get(Counter.SAMPLES_REJECTED), lastReason));
            add(DataAvailable.class, () -> DATA_AVAILABLE);
        }
    }

    public <S extends Status> S read(Class<S> kind) {
        return kind.cast(cell(kind).read());
    }

    public Trigger trigger(Class<? extends Status> kind) {
        return data != null && kind == DataAvailable.class ? data : cell(kind);
    }

    /** What the listener throws is counted in {@code errors}. */
    public <S extends Status> Watch watch(
            Class<S> kind, Consumer<? super S> consumer, Executor executor, Counters errors) {
        StatusCell cell = cell(kind);
        Trigger trigger = trigger(kind);
        var listener = new Listener(
                trigger.signal(), () -> consumer.accept(kind.cast(cell.peek())), executor, errors, listeners);
        if (cell.hasEverChanged() || trigger.isTriggered()) {
            listener.queue();
        }
        return listener;
    }

    public void closeWatches() {
        listeners.forEach(Listener::close);
    }

    public void onMatched(Guid peer, int current) {
        Matched last = matched;
        matched = new Snapshots.Matched(last.total() + Math.max(0, current - last.current()), current, peer);
        cell(Matched.class).onChanged();
    }

    public void onIncompatible(Guid peer, List<PolicyConflict> conflicts) {
        incompatible = new Snapshots.IncompatibleQos(incompatible.total() + 1, peer, List.copyOf(conflicts));
        cell(IncompatibleQos.class).onChanged();
    }

    public void onInconsistent(Guid peer, String typeName, @Nullable String typeHash) {
        inconsistent = new Snapshots.InconsistentTopic(inconsistent.total() + 1, peer, typeName, typeHash);
        cell(InconsistentTopic.class).onChanged();
    }

    public void onDeadlineMissed(InstanceHandle instance, long periods) {
        lastLate = instance;
        deadlinesMissed.addAndGet(periods);
        cell(DeadlineMissed.class).onChanged();
    }

    public void onLivelinessLost() {
        livelinessLost.incrementAndGet();
        cell(LivelinessLost.class).onChanged();
    }

    public void onLivelinessChanged(Guid writer, int aliveChange, int notAliveChange) {
        LivelinessChanged last = liveliness;
        liveliness =
                new Snapshots.LivelinessChanged(last.alive() + aliveChange, last.notAlive() + notAliveChange, writer);
        cell(LivelinessChanged.class).onChanged();
    }

    public void onLost(long samples) {
        counters.addAsOwner(Counter.SAMPLES_LOST, samples);
        cell(SampleLost.class).onChanged();
    }

    public void onRejected(SampleRejected.Reason reason, long samples) {
        lastReason = reason;
        counters.addAsOwner(Counter.SAMPLES_REJECTED, samples);
        cell(SampleRejected.class).onChanged();
    }

    private <S extends Status> void add(Class<S> kind, Supplier<S> value) {
        cells.put(kind, new StatusCell(value));
    }

    private StatusCell cell(Class<? extends Status> kind) {
        StatusCell cell = cells.get(kind);
        if (cell == null) {
            throw new IllegalArgumentException(
                    "A %s has no status %s".formatted(data == null ? "writer" : "reader", kind.getSimpleName()));
        }
        return cell;
    }
}
