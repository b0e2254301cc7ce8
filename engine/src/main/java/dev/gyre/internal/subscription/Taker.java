package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.InstanceHandle;
import dev.gyre.InstanceState;
import dev.gyre.Qos;
import dev.gyre.SampleState;
import dev.gyre.Selector;
import dev.gyre.ViewState;
import dev.gyre.internal.history.Instance;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.subscription.ReadCache.Entry;
import dev.gyre.internal.subscription.ReadCache.Row;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The application's side of a reader's cache, for the one thread that has begun. Plain taking goes straight to the
 * rings. Anything else first moves what has arrived to the shelf, as does plain taking while the shelf is in use.
 */
public final class Taker {
    /** What a call does. */
    public enum Mode {
        /** Takes in the order of arrival. */
        POLL,

        TAKE,
        READ,

        /** Reads samples, newest first. */
        LATEST;

        public boolean takes() {
            return this == POLL || this == TAKE;
        }
    }

    private final Guard guard = new Guard();
    private final ReadCache shelf = new ReadCache();
    private final ReadCursor walk = new ReadCursor(shelf);
    private final Runnable collection = this::collect;
    private final ReaderCache cache;
    private final BacklogGauges.Taking gauges;
    private final Presenter presenter;

    private final Clock clock;
    private final int depth;
    private final boolean isKeepAll;

    private Selector selector = Selector.all();
    private Mode mode = Mode.POLL;
    private boolean isFromShelf;

    private int remaining;

    /** The entry that was last read, and so is still on the shelf. */
    private @Nullable Entry lastRead;

    private volatile boolean isAgentDone;

    public Taker(ReaderCache cache, Qos qos, Clock clock) {
        this.cache = cache;
        this.gauges = new BacklogGauges.Taking(cache.history, cache.counters.record());
        this.presenter = cache.presenter;
        this.clock = clock;
        this.depth = qos.depth();
        this.isKeepAll = qos.isKeepAll();
    }

    /** Returns false if another thread has begun, or the reader is closed. */
    public boolean begin() {
        return guard.tryAcquire();
    }

    /** Whether {@link #select} could find anything. It is only a hint, and spares an idle poll the guard. */
    public boolean mayHaveAny() {
        return cache.hasArrivals() || shelf.first() != null;
    }

    /** Begins a walk, over one instance or all. */
    public void select(Mode newMode, Selector wanted, @Nullable InstanceHandle instance) {
        mode = newMode;
        selector = wanted;
        isFromShelf = mode != Mode.POLL
                || shelf.first() != null
                || !cache.noticed.isEmpty()
                || presenter.isGated()
                || presenter.isAccessOpen();
        if (isFromShelf) {
            beginWalk(instance);
        }
    }

    private void beginWalk(@Nullable InstanceHandle instance) {
        remaining = presenter.showsOneAtATime() ? 1 : Integer.MAX_VALUE;
        if (!presenter.isAccessOpen()) {
            cache.arrivals.betweenCommits(collection);
        }
        if (cache.isShortOfInstances && !isKeepAll && !mode.takes()) {
            dropDeadInstances();
        }
        if (mode == Mode.LATEST) {
            walk.backwards(instance);
        } else {
            walk.forwards(instance, mode != Mode.POLL && presenter.showsByInstance());
        }
    }

    /** The next change selected, with a reference for the caller. */
    public @Nullable Slot next(Showing showing) {
        return isFromShelf ? nextFromShelf(showing) : nextFromRings(showing);
    }

    /** Says that the last change was malformed, so that it is not read again. */
    public void discardLast() {
        if (lastRead != null) {
            remove(lastRead).release();
            lastRead = null;
        }
    }

    public void end() {
        if (isFromShelf) {
            lastRead = null;
            passOverTheRest();
            cache.hasUnreadOnShelf = shelf.hasNews();
            gauges.onShelfChanged(shelf);
        }
        gauges.onEnd();
        guard.release();
        VarHandle.fullFence();
        if (isAgentDone) {
            onAgentDone();
        }
    }

    /** The arrival order of the first entry on the shelf that has not been read, or the highest long. */
    public long firstUnreadOrder() {
        Entry entry = shelf.first();
        while (entry != null && entry.isRead) {
            entry = entry.next;
        }
        return entry == null ? Long.MAX_VALUE : entry.change().arrivalOrder;
    }

    /** Whichever of the agent and the taker is the last to be done frees the memory, and keeps the guard. */
    void onAgentDone() {
        isAgentDone = true;
        if (guard.tryAcquire()) {
            for (Entry entry = shelf.first(); entry != null; entry = shelf.first()) {
                shelf.remove(entry).release();
            }
            cache.close();
            cache.pool.close();
        }
    }

    /** Moves what has arrived to the shelf. It stops at what was there when it began, however fast more comes. */
    void collect() {
        isFromShelf = true;
        cache.hasUnreadOnShelf = true; // Until the end, so that a waiter never sees a change in neither place.
        long lastOrder = cache.arrivals.last();
        long collectedOrder = 0;
        for (int notices = cache.noticed.size(); notices > 0; notices--) {
            Slot notice = ReaderCache.collectNotice(cache.noticed.remove());
            collectedOrder = collectSamples(collectedOrder, notice.arrivalOrder);
            Row row = shelf.row(notice.keyHashHigh, notice.keyHashLow);
            if (row != null && row.notice != null) {
                remove(row.notice).release();
            }
            shelf.add(notice);
        }
        collectSamples(collectedOrder, lastOrder);
        gauges.onShelfChanged(shelf);
    }

    /** Returns the order of the last sample collected. */
    private long collectSamples(long collectedOrder, long untilOrder) {
        long order = collectedOrder;
        while (order < untilOrder) {
            Slot sample = takeFromRings();
            if (sample == null) {
                break;
            }
            order = sample.arrivalOrder;
            Row row = shelf.add(sample);
            if (row.samples > depth) {
                Entry oldest = Objects.requireNonNull(row.first);
                drop(
                        oldest == row.notice ? Objects.requireNonNull(oldest.nextInRow) : oldest,
                        Counter.SAMPLES_REPLACED);
            }
        }
        return order;
    }

    private @Nullable Slot takeFromRings() {
        Slot sample = cache.history.take();
        if (sample != null) {
            gauges.onCollected(sample);
        }
        return sample;
    }

    private @Nullable Slot nextFromRings(Showing showing) {
        for (Slot sample = takeFromRings(); sample != null; sample = takeFromRings()) {
            if (!cache.noticed.isEmpty()) {
                // A notice has come since the walk began, and may be older than this sample.
                shelf.add(sample);
                beginWalk(null);
                return nextFromShelf(showing);
            }
            Instance instance = Instance.of(sample);
            if (!isExpired(sample)) {
                describe(sample, instance, showing);
                showing.sampleState = SampleState.NOT_READ;
                showing.skipped = markShown(sample, instance);
                cache.room.onRemoved(instance, sample);
                return sample;
            }
            cache.room.onRemoved(instance, sample);
            cache.counters.add(Counter.SAMPLES_EXPIRED, 1);
            sample.release();
        }
        return null;
    }

    private @Nullable Slot nextFromShelf(Showing showing) {
        lastRead = null;
        for (Entry entry = walk.next(); entry != null && remaining > 0; entry = walk.next()) {
            Slot change = entry.change();
            Instance instance = Instance.of(change);
            describe(change, instance, showing);
            showing.sampleState = entry.isRead ? SampleState.READ : SampleState.NOT_READ;
            if (isExpired(change)) {
                drop(entry, Counter.SAMPLES_EXPIRED);
            } else if (!change.isSample() && change.generation < instance.shownGeneration) {
                remove(entry).release(); // The application has seen the instance alive again.
            } else if (isPassedOver(entry)) {
                shelf.passOver(entry);
            } else if (selector.accepts(showing.sampleState, showing.viewState, showing.instanceState)) {
                return show(entry, instance, showing);
            }
        }
        return null;
    }

    /** Where each call shows one sample, reading the same one again would never get to the next. */
    private boolean isPassedOver(Entry entry) {
        return mode == Mode.LATEST
                ? !entry.change().isSample()
                : mode == Mode.READ && entry.isRead && presenter.showsOneAtATime();
    }

    /** Whoever wants only the latest sample must not be woken again for older ones. */
    private void passOverTheRest() {
        if (mode == Mode.LATEST) {
            for (Entry entry = walk.next(); entry != null && shelf.hasNews(); entry = walk.next()) {
                shelf.passOver(entry);
            }
            mode = Mode.POLL;
        }
    }

    /** An application that never takes would otherwise keep every key that it has seen. */
    private void dropDeadInstances() {
        cache.isShortOfInstances = false;
        walk.forwards(null, false);
        for (Entry entry = walk.next(); entry != null; entry = walk.next()) {
            Entry notice = entry.row().notice;
            if (notice != null && notice == entry.row().last && (notice.isRead || mode == Mode.LATEST)) {
                drop(entry, Counter.SAMPLES_REPLACED);
            }
        }
    }

    private Slot show(Entry entry, Instance instance, Showing showing) {
        Slot change = entry.change();
        remaining--;
        if (!entry.isRead) {
            entry.skipped = markShown(change, instance);
        }
        showing.skipped = entry.skipped;
        if (mode.takes()) {
            return remove(entry);
        }
        shelf.markRead(entry);
        lastRead = entry;
        change.retain();
        return change;
    }

    /** A notice shows the state that it tells of, even if the instance has come back since. */
    private static void describe(Slot change, Instance instance, Showing showing) {
        showing.viewState = change.generation > instance.shownGeneration ? ViewState.NEW : ViewState.NOT_NEW;
        if (change.isSample()) {
            showing.instanceState = instance.state;
        } else {
            showing.instanceState =
                    change.isDisposal() ? InstanceState.NOT_ALIVE_DISPOSED : InstanceState.NOT_ALIVE_NO_WRITERS;
        }
    }

    /** Returns how many samples were skipped. */
    private static long markShown(Slot change, Instance instance) {
        long skipped = Math.max(0, change.ordinal - instance.shownOrdinal - 1);
        instance.shownOrdinal = Math.max(instance.shownOrdinal, change.ordinal);
        instance.shownGeneration = Math.max(instance.shownGeneration, change.generation);
        return skipped;
    }

    private boolean isExpired(Slot change) {
        return change.expiryNs != Task.NEVER && clock.nowNs() >= change.expiryNs;
    }

    private void drop(Entry entry, Counter cause) {
        cache.counters.add(cause, entry.isRead || !entry.change().isSample() ? 0 : 1);
        remove(entry).release();
    }

    private Slot remove(Entry entry) {
        Slot change = shelf.remove(entry);
        Instance instance = Instance.of(change);
        if (change.isSample()) {
            cache.room.onRemoved(instance, change);
        } else {
            instance.openNotices.decrementAndGet();
        }
        return change;
    }
}
