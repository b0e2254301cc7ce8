package dev.gyre.internal.publication;

import dev.gyre.InstanceHandle;
import dev.gyre.Qos;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.history.KeyMap;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.policy.Timers;
import dev.gyre.internal.policy.Timers.Timer;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.status.Statuses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The instances that a writer has registered, and their deadlines. A thread holds the writer's guard from before it writes a
 * change until it has recorded that here; the agent only tries for it.
 */
public final class WriterInstances extends Task {
    private static final long GUARD_RETRY_NS = 50_000;
    private static final int MAX_TIMERS_PER_RUN = 256;

    private static final class Registration {
        final Timer<Registration> deadline = new Timer<>(this);
        Slot key;
        int index;
        boolean isDisposed;
        long sourceTimestampNs;

        private @Nullable InstanceHandle handle;

        Registration(Slot key) {
            this.key = key;
        }

        InstanceHandle handle() {
            if (handle == null) {
                handle = new InstanceHandle(key.keyHashHigh, key.keyHashLow);
            }
            return handle;
        }
    }

    private final Guard guard;
    private final KeyMap<Registration> byKey = new KeyMap<>();
    private final List<Registration> all = new ArrayList<>(1);
    private final Queue<Registration> spare = new ArrayDeque<>(0);
    private final Timers<Registration> deadlines = new Timers<>();
    private final Scheduler scheduler;
    private final Statuses statuses;
    private final @Nullable Keys keys;
    private final int maxInstances;

    /** When the agent is certain to run this by. */
    private long armedNs = NEVER;

    private boolean isClosed;

    /** A write asks for its instance more than once, and most writers have one that they write most. */
    private @Nullable Registration lastFound;

    public WriterInstances(Guard guard, Scheduler scheduler, Statuses statuses, @Nullable Keys keys, Qos qos) {
        this.guard = guard;
        this.scheduler = scheduler;
        this.statuses = statuses;
        this.keys = keys;
        this.maxInstances = qos.maxInstances();
        deadlines.period(qos.deadline());
    }

    public boolean contains(Slot change) {
        return find(change) != null;
    }

    /** Whether a sample would change nothing of its instance but its times. */
    public boolean isAlive(Slot sample) {
        Registration instance = find(sample);
        return instance != null && !instance.isDisposed;
    }

    public boolean hasPlaceFor(Slot change) {
        return all.size() < maxInstances || contains(change);
    }

    public boolean isDisposed(Slot change) {
        Registration instance = find(change);
        return instance != null && instance.isDisposed;
    }

    /** The latest source timestamp that a change's instance has had, or a time before all others. */
    public long sourceTimestampNs(Slot change) {
        Registration instance = find(change);
        return instance == null ? RtpsTime.NONE : instance.sourceTimestampNs;
    }

    /** Records a change that was written, or a sample that only registers its instance. */
    public void record(Slot change, long nowNs) {
        if (isClosed) {
            return;
        }
        Registration instance = find(change);
        if (change.isUnregistration()) {
            if (instance != null) {
                remove(instance);
            }
            return;
        }
        instance = instance == null ? add(change) : instance;
        instance.isDisposed = change.isDisposal();
        instance.sourceTimestampNs = Math.max(instance.sourceTimestampNs, change.sourceTimestampNs);
        if (instance.isDisposed) {
            deadlines.stop(instance.deadline);
        } else if (deadlines.isFinite()) {
            deadlines.restart(instance.deadline, nowNs);
            arm();
        }
    }

    /** A new slot with the key of each instance. */
    public List<Slot> copyKeys() {
        guard.acquire();
        try {
            return all.stream().map(instance -> instance.key.copyOfKey()).toList();
        } finally {
            guard.release();
        }
    }

    /** A deadline that was infinite starts now, for the instances that are known. */
    public void change(Qos qos, long nowNs) {
        guard.acquire();
        try {
            deadlines.period(qos.deadline());
            for (Registration instance : all) {
                deadlines.adapt(instance.deadline, !instance.isDisposed, nowNs);
            }
            arm();
        } finally {
            guard.release();
        }
    }

    public void close() {
        guard.acquire();
        isClosed = true;
        List.copyOf(all).forEach(this::remove);
        guard.release();
        scheduler.wake(this);
    }

    @Override
    protected long run(long nowNs) {
        if (!guard.tryAcquire()) {
            return nowNs + GUARD_RETRY_NS;
        }
        try {
            Timer<Registration> late = deadlines.due(nowNs);
            for (int i = 0; late != null && i < MAX_TIMERS_PER_RUN; i++) {
                Registration instance = late.subject();
                statuses.onDeadlineMissed(instance.handle(), deadlines.lap(late, nowNs));
                late = deadlines.due(nowNs);
            }
            armedNs = deadlines.nextDueNs();
            return armedNs;
        } finally {
            guard.release();
        }
    }

    private @Nullable Registration find(Slot change) {
        assert guard.isHeldByCaller();
        Registration last = lastFound;
        if (last == null || last.key.keyHashHigh != change.keyHashHigh || last.key.keyHashLow != change.keyHashLow) {
            lastFound = byKey.get(change.keyHashHigh, change.keyHashLow);
        }
        return lastFound;
    }

    private void arm() {
        if (deadlines.nextDueNs() < armedNs) {
            armedNs = deadlines.nextDueNs();
            scheduler.wake(this);
        }
    }

    private Registration add(Slot change) {
        Slot key = keys == null ? change.sameInstance(0) : keys.keyToSend(change);
        Registration instance = spare.isEmpty() ? new Registration(key) : spare.remove();
        instance.key = key;
        instance.handle = null;
        instance.sourceTimestampNs = RtpsTime.NONE;
        instance.index = all.size();
        all.add(instance);
        byKey.put(key.keyHashHigh, key.keyHashLow, instance);
        return instance;
    }

    private void remove(Registration instance) {
        lastFound = null;
        Registration last = all.removeLast();
        if (last != instance) {
            last.index = instance.index;
            all.set(last.index, last);
        }
        byKey.remove(instance.key.keyHashHigh, instance.key.keyHashLow);
        deadlines.stop(instance.deadline);
        instance.key.release();
        spare.add(instance);
    }
}
