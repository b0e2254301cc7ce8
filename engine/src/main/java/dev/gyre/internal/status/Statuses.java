package dev.gyre.internal.status;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.PolicyConflict;
import dev.gyre.Status;
import dev.gyre.Status.DataAvailable;
import dev.gyre.Status.IncompatibleQos;
import dev.gyre.Status.InconsistentTopic;
import dev.gyre.Status.LivelinessChanged;
import dev.gyre.Status.Matched;
import dev.gyre.Status.SampleRejected;
import dev.gyre.Watch;
import dev.gyre.internal.metrics.Counters;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statuses of one endpoint. Each is changed by one agent, which neither allocates nor blocks for the frequent ones,
 * and is read by any thread.
 */
public final class Statuses {
    private static final AtomicLongFieldUpdater<Statuses> DEADLINES_MISSED =
            AtomicLongFieldUpdater.newUpdater(Statuses.class, "deadlinesMissed");
    private static final AtomicLongFieldUpdater<Statuses> LIVELINESS_LOST =
            AtomicLongFieldUpdater.newUpdater(Statuses.class, "livelinessLost");

    private static final DataAvailable DATA_AVAILABLE = new Snapshots.DataAvailable();
    private static final Matched NEVER_MATCHED = new Snapshots.Matched(0, 0, null);
    private static final IncompatibleQos NEVER_INCOMPATIBLE = new Snapshots.IncompatibleQos(0, null, List.of());
    private static final InconsistentTopic NEVER_INCONSISTENT = new Snapshots.InconsistentTopic(0, null, null);
    private static final LivelinessChanged NO_WRITERS = new Snapshots.LivelinessChanged(0, 0, null);
    private static final StatusCell[] NO_CELLS = {};

    /** Two bits for each {@link StatusKind}. */
    private final AtomicInteger changes = new AtomicInteger();

    private final Set<Listener> listeners = new CopyOnWriteArraySet<>();
    private volatile long deadlinesMissed;
    private volatile long livelinessLost;
    private final Counters counters;
    private final @Nullable Trigger data;

    private volatile StatusCell[] cells = NO_CELLS;
    private volatile Matched matched = NEVER_MATCHED;
    private volatile IncompatibleQos incompatible = NEVER_INCOMPATIBLE;
    private volatile InconsistentTopic inconsistent = NEVER_INCONSISTENT;
    private volatile LivelinessChanged liveliness = NO_WRITERS;
    private volatile @Nullable InstanceHandle lastLate;
    private volatile SampleRejected.@Nullable Reason lastReason;

    /** A reader has a trigger for its data, and a writer has none. */
    public Statuses(Counters counters, @Nullable Trigger data) {
        this.counters = counters;
        this.data = data;
    }

    /** The flag is lowered first, so a change that the value misses raises it again. */
    public <S extends Status> S read(Class<S> type) {
        StatusKind kind = StatusKind.of(type, data == null);
        changes.accumulateAndGet(~kind.changedBit(), (bits, kept) -> bits & kept);
        return type.cast(valueOf(kind));
    }

    public Trigger trigger(Class<? extends Status> kind) {
        return data != null && kind == DataAvailable.class ? data : cell(kind);
    }

    /** What the listener throws is counted in {@code errors}. */
    public <S extends Status> Watch watch(
            Class<S> kind, Consumer<? super S> consumer, Executor executor, Counters errors) {
        StatusCell cell = cell(kind);
        Trigger trigger = trigger(kind);
        Runnable call = () -> {
            // The signal of a reader's data is also raised to have sleepers look again.
            if (kind != DataAvailable.class || trigger.isTriggered()) {
                consumer.accept(kind.cast(cell.peek()));
            }
        };
        var listener = new Listener(trigger, call, executor, errors, listeners);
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
        onChanged(StatusKind.MATCHED);
    }

    public void onIncompatible(Guid peer, List<PolicyConflict> conflicts) {
        incompatible = new Snapshots.IncompatibleQos(incompatible.total() + 1, peer, List.copyOf(conflicts));
        onChanged(StatusKind.INCOMPATIBLE_QOS);
    }

    public void onInconsistent(Guid peer, String typeName, @Nullable String typeHash, @Nullable String reason) {
        inconsistent = new Snapshots.InconsistentTopic(inconsistent.total() + 1, peer, typeName, typeHash, reason);
        onChanged(StatusKind.INCONSISTENT_TOPIC);
    }

    public void onDeadlineMissed(InstanceHandle instance, long periods) {
        lastLate = instance;
        DEADLINES_MISSED.addAndGet(this, periods);
        onChanged(StatusKind.DEADLINE_MISSED);
    }

    public void onLivelinessLost() {
        LIVELINESS_LOST.incrementAndGet(this);
        onChanged(StatusKind.LIVELINESS_LOST);
    }

    public void onLivelinessChanged(Guid writer, int aliveChange, int notAliveChange) {
        LivelinessChanged last = liveliness;
        liveliness =
                new Snapshots.LivelinessChanged(last.alive() + aliveChange, last.notAlive() + notAliveChange, writer);
        onChanged(StatusKind.LIVELINESS_CHANGED);
    }

    public void onLost(long samples) {
        counters.addAsOwner(Counter.SAMPLES_LOST, samples);
        onChanged(StatusKind.SAMPLE_LOST);
    }

    public void onRejected(SampleRejected.Reason reason, long samples) {
        lastReason = reason;
        counters.addAsOwner(Counter.SAMPLES_REJECTED, samples);
        onChanged(StatusKind.SAMPLE_REJECTED);
    }

    boolean has(int bit) {
        return (changes.get() & bit) != 0;
    }

    Status valueOf(StatusKind kind) {
        return switch (kind) {
            case MATCHED -> matched;
            case INCOMPATIBLE_QOS -> incompatible;
            case INCONSISTENT_TOPIC -> inconsistent;
            case DEADLINE_MISSED -> new Snapshots.DeadlineMissed(deadlinesMissed, lastLate);
            case LIVELINESS_LOST -> new Snapshots.LivelinessLost(livelinessLost);
            case LIVELINESS_CHANGED -> liveliness;
            case SAMPLE_LOST -> new Snapshots.SampleLost(counters.get(Counter.SAMPLES_LOST));
            case SAMPLE_REJECTED -> new Snapshots.SampleRejected(counters.get(Counter.SAMPLES_REJECTED), lastReason);
            case DATA_AVAILABLE -> DATA_AVAILABLE;
        };
    }

    private void onChanged(StatusKind kind) {
        int seen;
        do {
            seen = changes.get();
        } while (!changes.compareAndSet(seen, seen | kind.changedBit() | kind.everChangedBit()));
        for (StatusCell cell : cells) {
            if (cell.kind == kind) {
                cell.signal().raise();
            }
        }
    }

    private synchronized StatusCell cell(Class<? extends Status> type) {
        StatusKind kind = StatusKind.of(type, data == null);
        for (StatusCell cell : cells) {
            if (cell.kind == kind) {
                return cell;
            }
        }
        var added = new StatusCell(this, kind);
        cells = Stream.concat(Stream.of(cells), Stream.of(added)).toArray(StatusCell[]::new);
        return added;
    }
}
