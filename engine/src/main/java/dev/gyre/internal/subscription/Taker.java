package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.InstanceHandle;
import dev.gyre.Qos;
import dev.gyre.SampleState;
import dev.gyre.Selector;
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
 * history, and when that is empty to the {@link RingTaker rings}. Anything else first moves what has arrived to the read
 * cache, as does plain taking while that is in use.
 */
public final class Taker {
    /** What a call does. */
    public enum Mode {
        /** Takes in the order of arrival. */
        POLL,
        /** As {@link #POLL}, for a sample that the application is to hold. */
        HOLD,

        TAKE,
        READ,

        /** Reads samples, newest first. */
        LATEST;

        boolean isByArrival() {
            return this == POLL || this == HOLD;
        }

        public boolean takes() {
            return this == POLL || this == HOLD || this == TAKE;
        }
    }

    private final Guard guard = new Guard();
    private final ReadCache readCache = new ReadCache();
    private final Runnable collection = this::collect;
    private final ReaderCache cache;
    private final BacklogGauges.Taking gauges;
    private final Presenter presenter;
    private final RingTaker rings;

    private final Clock clock;
    private final int depth;
    private final boolean isKeepAll;

    private Selector selector = Selector.all();
    private Mode mode = Mode.POLL;
    private boolean isFromReadCache;
    private boolean isFromHistory;

    private int remaining;

    /** The entry that was last read, and so is still in the read cache. */
    private @Nullable Entry lastRead;

    /** Null until the read cache is first used, which for most readers is never. */
    private @Nullable ReadCursor cursor;

    private volatile boolean isAgentDone;

    public Taker(ReaderCache cache, Qos qos, int maxSampleLength, Clock clock) {
        this.cache = cache;
        this.gauges = new BacklogGauges.Taking(cache.history, cache.counters.record());
        this.presenter = cache.presenter;
        this.rings = new RingTaker(cache, gauges, qos, maxSampleLength, clock);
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
        // The rings come first: a drain adds a sample to the cache before it moves past its frame.
        return presenter.intake.mayHaveFrame() || cache.hasArrivals() || readCache.first() != null;
    }

    /** For any thread: whether there is something that has not been shown, in the cache or in a ring. */
    public boolean hasUnshown() {
        return !rings.run.isCaughtUp() && (cache.hasUnshown() || rings.hasSampleElseDrain() || cache.hasUnshown());
    }

    /** Whether a waiter has been told of a sample in a ring since this was last asked. */
    public boolean takePromise() {
        return rings.takePromise();
    }

    /** Begins a pass, over one instance or all. */
    public void select(Mode newMode, Selector wanted, @Nullable InstanceHandle instance) {
        if (mode != newMode) {
            mode = newMode;
        }
        if (selector != wanted) {
            selector = wanted;
        }
        isFromHistory = false;
        isFromReadCache =
                !newMode.isByArrival() || readCache.first() != null || presenter.isGated() || presenter.isAccessOpen();
        if (isFromReadCache) {
            presenter.intake.poll(clock);
            beginPass(instance);
        }
    }

    private void beginPass(@Nullable InstanceHandle instance) {
        isFromReadCache = true;
        remaining = presenter.showsOneAtATime() ? 1 : Integer.MAX_VALUE;
        if (!presenter.isAccessOpen()) {
            cache.arrivals.betweenCommits(collection);
        }
        if (cache.isShortOfInstances && !isKeepAll && !mode.takes()) {
            dropDeadInstances();
        }
        if (mode == Mode.LATEST) {
            cursor().backwards(instance);
        } else {
            boolean onlyUnread = wantsOnlyUnread();
            if (onlyUnread) {
                dropExpiredReadEntries();
            }
            cursor().forwards(instance, !mode.isByArrival() && presenter.showsByInstance(), onlyUnread);
        }
    }

    /** Where each call shows one sample, reading the same one again would never get to the next. */
    private boolean wantsOnlyUnread() {
        return selector.sampleState() == SampleState.NOT_READ || (mode == Mode.READ && presenter.showsOneAtATime());
    }

    /** A pass over the unread entries never comes by these, and they would keep their room for ever. */
    private void dropExpiredReadEntries() {
        for (Entry entry = readCache.firstToExpire();
                entry != null && isExpired(entry.change());
                entry = readCache.firstToExpire()) {
            drop(entry, Counter.SAMPLES_EXPIRED);
        }
    }

    /** The next change selected, with a reference for the caller. */
    public @Nullable Slot next(Showing showing) {
        assert guard.isHeldByCaller();
        if (isFromReadCache) {
            return nextFromReadCache(showing);
        }
        if (!isFromHistory || !cache.hasArrivals()) {
            Slot sample = rings.take(showing, mode == Mode.POLL);
            isFromHistory = sample == null && cache.hasArrivals();
            if (!isFromHistory) {
                return sample;
            }
        }
        if (!cache.hasStateChanges()) {
            return nextFromHistory(showing);
        }
        presenter.intake.poll(clock);
        beginPass(null);
        return nextFromReadCache(showing);
    }

    public SampleRun run() {
        return rings.run;
    }

    /** Takes back the reference to the change that {@link #next} last gave. */
    public void release(Slot change) {
        rings.release(change);
    }

    /** Says that the last change was malformed, so that it is not read again. */
    public void discardLast() {
        if (lastRead != null) {
            remove(lastRead).release();
            lastRead = null;
        }
    }

    public void end() {
        onTaken();
        release();
    }

    /** Ends the turn of a thread that has taken only from a {@link #run()}. */
    public void release() {
        guard.release();
        VarHandle.fullFence();
        if (isAgentDone) {
            onAgentDone();
        }
    }

    private void onTaken() {
        if (isFromReadCache) {
            lastRead = null;
            passOverTheRest();
            cache.hasUnreadInReadCache = readCache.hasNews();
            gauges.onReadCacheChanged(readCache);
        }
        gauges.onEnd();
        if (presenter.intake.isStalled()) {
            onRoom();
        }
    }

    /** An empty history is left so, since the next sample can then come straight from its ring. */
    private void onRoom() {
        if (presenter.intake.isClaimed() || !cache.hasArrivals()) {
            presenter.intake.wakeAgentIfNeeded();
        } else {
            presenter.intake.poll(clock);
        }
    }

    /**
     * A number that orders the first unread entry of the read cache among those of the subscriber's other readers, or the
     * highest long if there is none.
     */
    public long firstUnreadOrder() {
        Entry entry = readCache.firstUnread();
        if (entry == null) {
            return Long.MAX_VALUE;
        }
        return presenter.isShared ? entry.change().arrivalOrder : entry.change().receptionNs;
    }

    /** Whichever of the agent and the taker is the last to be done frees the memory, and keeps the guard. */
    void onAgentDone() {
        isAgentDone = true;
        if (guard.tryAcquire()) {
            for (Entry entry = readCache.first(); entry != null; entry = readCache.first()) {
                readCache.remove(entry).release();
            }
            rings.close();
            cache.close();
            cache.pool.close();
        }
    }

    /** Moves what has arrived to the read cache. It stops at what was there when it began, however fast more comes. */
    void collect() {
        rings.run.stop();
        isFromReadCache = true;
        cache.hasUnreadInReadCache = true; // Until the end, so that a waiter never sees a change in neither place.
        long lastOrder = cache.arrivals.last();
        long collectedOrder = 0;
        for (int left = cache.stateChanges(); left > 0; left--) {
            Slot stateChange = cache.collectStateChange();
            try {
                collectedOrder = collectSamples(collectedOrder, stateChange.arrivalOrder);
            } finally {
                addStateChange(
                        stateChange); // If the pool cannot grow for a batch's samples, early is better than never.
            }
        }
        collectSamples(collectedOrder, lastOrder);
        gauges.onReadCacheChanged(readCache);
    }

    private void addStateChange(Slot stateChange) {
        Row row = readCache.row(stateChange.keyHashHigh, stateChange.keyHashLow);
        if (row != null && row.stateChange != null) {
            remove(row.stateChange).release();
        }
        readCache.add(stateChange);
    }

    /** Returns the order of the last sample collected. */
    private long collectSamples(long collectedOrder, long untilOrder) {
        long order = collectedOrder;
        while (order < untilOrder) {
            Slot sample = takeFromHistory();
            if (sample == null) {
                break;
            }
            order = sample.arrivalOrder;
            Row row = readCache.add(sample);
            if (row.samples > depth) {
                Entry oldest = Objects.requireNonNull(row.first);
                drop(
                        oldest == row.stateChange ? Objects.requireNonNull(oldest.nextInRow) : oldest,
                        Counter.SAMPLES_REPLACED);
            }
        }
        return order;
    }

    private @Nullable Slot takeFromHistory() {
        Slot sample = cache.batches.take();
        if (sample != null) {
            gauges.onCollected(sample);
        }
        return sample;
    }

    private @Nullable Slot nextFromHistory(Showing showing) {
        for (Slot sample = takeFromHistory(); sample != null; sample = takeFromHistory()) {
            if (cache.hasStateChanges()) {
                // A state change has come since the pass began, and may be older than this sample.
                readCache.add(sample);
                beginPass(null);
                return nextFromReadCache(showing);
            }
            Instance instance = Instance.of(sample);
            if (!isExpired(sample)) {
                showing.show(sample, instance);
                cache.limits.onRemoved(instance, sample);
                return sample;
            }
            cache.limits.onRemoved(instance, sample);
            cache.counters.add(Counter.SAMPLES_EXPIRED, 1);
            sample.release();
        }
        return null;
    }

    private @Nullable Slot nextFromReadCache(Showing showing) {
        lastRead = null;
        for (Entry entry = cursor().next(); entry != null && remaining > 0; entry = cursor().next()) {
            Slot change = entry.change();
            Instance instance = Instance.of(change);
            showing.describe(change, instance);
            showing.sampleState = entry.isRead ? SampleState.READ : SampleState.NOT_READ;
            if (isExpired(change)) {
                drop(entry, Counter.SAMPLES_EXPIRED);
            } else if (!change.isSample() && change.generation < instance.shownGeneration) {
                remove(entry).release(); // The application has seen the instance alive again.
            } else if (mode == Mode.LATEST && !change.isSample()) {
                readCache.passOver(entry);
            } else if (selector.accepts(showing.sampleState, showing.viewState, showing.instanceState)) {
                return show(entry, instance, showing);
            }
        }
        return null;
    }

    /** Whoever wants only the latest sample must not be woken again for older ones. */
    private void passOverTheRest() {
        if (mode == Mode.LATEST) {
            for (Entry entry = cursor().next(); entry != null && readCache.hasNews(); entry = cursor().next()) {
                readCache.passOver(entry);
            }
            mode = Mode.POLL;
        }
    }

    /** An application that never takes would otherwise keep every key that it has seen. */
    private void dropDeadInstances() {
        cache.isShortOfInstances = false;
        cursor().forwards(null, false, false);
        for (Entry entry = cursor().next(); entry != null; entry = cursor().next()) {
            Entry stateChange = entry.row().stateChange;
            if (stateChange != null && stateChange == entry.row().last && (stateChange.isRead || mode == Mode.LATEST)) {
                drop(entry, Counter.SAMPLES_REPLACED);
            }
        }
    }

    private Slot show(Entry entry, Instance instance, Showing showing) {
        Slot change = entry.change();
        remaining--;
        if (!entry.isRead) {
            entry.skipped = instance.markShown(change);
        }
        showing.skipped = entry.skipped;
        if (mode.takes()) {
            return remove(entry);
        }
        readCache.markRead(entry);
        lastRead = entry;
        change.retain();
        return change;
    }

    private ReadCursor cursor() {
        if (cursor == null) {
            cursor = new ReadCursor(readCache);
        }
        return cursor;
    }

    private boolean isExpired(Slot change) {
        return change.expiryNs != Task.NEVER && clock.nowNs() >= change.expiryNs;
    }

    private void drop(Entry entry, Counter cause) {
        cache.counters.add(cause, entry.isRead || !entry.change().isSample() ? 0 : 1);
        remove(entry).release();
    }

    private Slot remove(Entry entry) {
        Slot change = readCache.remove(entry);
        Instance instance = Instance.of(change);
        if (change.isSample()) {
            cache.limits.onRemoved(instance, change);
        } else {
            instance.openStateChanges.decrementAndGet();
        }
        return change;
    }
}
