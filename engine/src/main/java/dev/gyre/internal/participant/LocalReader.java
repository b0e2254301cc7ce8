package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.SampleState;
import dev.gyre.Selector;
import dev.gyre.TopicDescription;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.metrics.DeliveryRecorder;
import dev.gyre.internal.metrics.OwnedCounter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.status.Statuses;
import dev.gyre.internal.subscription.Admission;
import dev.gyre.internal.subscription.DataTrigger;
import dev.gyre.internal.subscription.DropListener;
import dev.gyre.internal.subscription.Presenter;
import dev.gyre.internal.subscription.ReaderCache;
import dev.gyre.internal.subscription.SampleRun;
import dev.gyre.internal.subscription.Taker;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The application's side of a reader. A sample is validated here, on the thread that takes it. */
final class LocalReader<V> extends AbstractEndpoint implements DataReader<V>, DropListener.Source {
    private static final int SAMPLES_IN_ROTATION = 4;

    final Taker taker;
    final Presenter presenter;

    private final LocalSubscriber subscriber;
    private final ReaderCache cache;
    private final SampleRun run;
    private final DeliveryRecorder latency;
    private final OwnedCounter takenCount;
    private final DataTrigger data;
    private final Statuses statuses;
    private final Admission admission;
    private final Intake intake;
    private final RtpsReader rtps;
    private final Reusables<BoundSample<V>> held;
    private final BooleanSupplier hasDataOrIsClosed;
    private final CatchUp catchUp;
    private final Runnable wakeSleepers;

    /** What a handler is being shown, and the thread that it runs on. */
    private final BoundSample<V> shown;

    private @Nullable Thread handlerThread;
    private boolean isShowingRun;
    private volatile boolean isClosed;

    LocalReader(LocalSubscriber subscriber, Guid guid, TopicDescription<V> topic, Qos qos) {
        super(subscriber, guid, topic, qos);
        DataType<?, V, ?> type = topic.type();
        ProtocolCore core = participant.dataCore();
        this.subscriber = subscriber;
        presenter = subscriber.presenterForReader();
        intake = presenter.intake;
        shown = new BoundSample<>(type.newDecoder(), clock, losses);
        held = new Reusables<>(
                SAMPLES_IN_ROTATION, MAX_HELD_SAMPLES, () -> new BoundSample<>(type.newDecoder(), clock, losses));
        cache = new ReaderCache(pool, qos, type.isKeyed(), presenter, metrics.counters());
        taker = new Taker(cache, qos, participant.limits().maxSampleLength(), clock);
        run = taker.run();
        latency = (DeliveryRecorder) metrics.latency();
        takenCount = metrics.counters().own(Counter.SAMPLES_TAKEN);
        data = new DataTrigger(cache, taker);
        statuses = new Statuses(metrics.counters(), data);
        admission = new Admission(clock, type, qos, cache, taker, statuses, losses);
        hasDataOrIsClosed = () -> isClosed || data.isTriggered();
        catchUp = new CatchUp(this, intake);
        wakeSleepers = cache.signal()::raise;
        if (presenter.isShared) {
            intake.changed().follow(wakeSleepers);
        }
        if (topic instanceof FilteredTopic<V> filtered) {
            filtered.attach(admission);
        }
        rtps = core.newReader(
                intake,
                guid.entityId(),
                qos,
                participant.limits().maxSampleLength(),
                pool,
                admission,
                metrics.counters());
        discovered.drive(rtps, statuses);
        subscriber.add(this);
    }

    @Override
    public void watchDrops(DropListener listener) {
        admission.watchDrops(listener);
    }

    @Override
    public int poll(SampleHandler<V> handler, int limit) {
        if (run.isCaughtUp()) {
            failure.check();
            return 0;
        }
        int samples = pollOnce(handler, limit);
        return samples == 0 && fetchPromised() ? pollOnce(handler, limit) : samples;
    }

    private int pollOnce(SampleHandler<V> handler, int limit) {
        if (!run.isOpen()) {
            catchUp();
            return taker.mayHaveAny() && taker.begin()
                    ? show(Taker.Mode.POLL, Selector.all(), null, handler, limit)
                    : 0;
        }
        if (!taker.begin()) {
            return 0;
        }
        int samples;
        boolean isDone = true;
        try {
            samples = showRun(handler, limit);
            isDone = samples >= limit || run.isCaughtUp();
        } finally {
            if (isDone) {
                latency.flush();
                taker.release();
            }
        }
        return isDone ? samples : samples + show(Taker.Mode.POLL, Selector.all(), null, handler, limit - samples);
    }

    @Override
    public int take(Selector selector, SampleHandler<V> handler, int limit) {
        return select(Taker.Mode.TAKE, selector, selector.instance(), handler, limit);
    }

    @Override
    public int read(Selector selector, SampleHandler<V> handler, int limit) {
        return select(Taker.Mode.READ, selector, selector.instance(), handler, limit);
    }

    @Override
    public boolean readLatest(SampleHandler<V> handler) {
        return select(Taker.Mode.LATEST, Selector.all(), null, handler, 1) > 0;
    }

    @Override
    public boolean readLatest(InstanceHandle instance, SampleHandler<V> handler) {
        Objects.requireNonNull(instance);
        return select(Taker.Mode.LATEST, Selector.all(), instance, handler, 1) > 0;
    }

    @Override
    public @Nullable Sample<V> take() {
        Sample<V> sample = takeOnce();
        return sample == null && fetchPromised() ? takeOnce() : sample;
    }

    private @Nullable Sample<V> takeOnce() {
        catchUp();
        if (!taker.mayHaveAny() || !taker.begin()) {
            return null;
        }
        try {
            BoundSample<V> sample = claim();
            taker.select(Taker.Mode.HOLD, Selector.all(), null);
            while (bindNext(sample, true)) {
                if (sample.isSample()) {
                    return sample.hold();
                }
                sample.release();
            }
            sample.giveBack();
            return null;
        } finally {
            endTaking();
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    public Sample<V> retain() {
        if (handlerThread != Thread.currentThread()) {
            throw new IllegalStateException(
                    "Only a handler can retain a sample, and only the one that it is being shown");
        }
        BoundSample<V> sample = claim();
        sample.share(shown, isShowingRun ? run.keep() : shown.retainSlot());
        return sample.hold();
    }

    @Override
    public boolean waitForData(Duration timeout) {
        catchUp();
        return host.await(data, hasDataOrIsClosed, toNanos(timeout)) && !isClosed;
    }

    @Override
    public boolean waitForMatch(int count, Duration timeout) {
        return await(discovered.changed(), () -> discovered.reported() >= count, toNanos(timeout));
    }

    @Override
    Statuses statuses() {
        return statuses;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    void refresh() {
        intake.poll(clock);
    }

    @Override
    void apply(Qos changed) {
        admission.change(changed);
    }

    @Override
    void release() {
        isClosed = true;
        subscriber.remove(this);
        if (topic instanceof FilteredTopic<?> filtered) {
            filtered.detach(admission);
        }
        rtps.close();
        intake.changed().unfollow(wakeSleepers);
        cache.signal().raise();
        discovered.changed().raise();
    }

    void endTaking() {
        latency.flush();
        taker.end();
        rtps.onRoom();
    }

    /**
     * What this participant has written can be taken at once: even what its ring had no room for, and even while only
     * the agent may deliver to this reader.
     */
    void catchUp() {
        failure.check();
        catchUp.withLocalWriters();
    }

    /** Returns whether a waiter was told of a sample in a ring. That is now in the cache, whoever has had the intake since. */
    private boolean fetchPromised() {
        boolean wasPromised = taker.takePromise();
        if (wasPromised) {
            catchUp.withAllRings();
        }
        return wasPromised;
    }

    /** These pass through the read cache anyway, so they fetch what was promised first. */
    private int select(
            Taker.Mode mode,
            Selector selector,
            @Nullable InstanceHandle instance,
            SampleHandler<V> handler,
            int limit) {
        fetchPromised();
        catchUp();
        return taker.begin() ? show(mode, selector, instance, handler, limit) : 0;
    }

    /** For the thread that has begun taking, which this ends. */
    private int show(
            Taker.Mode mode,
            Selector selector,
            @Nullable InstanceHandle instance,
            SampleHandler<V> handler,
            int limit) {
        int samples = 0;
        handlerThread = Thread.currentThread();
        try {
            taker.select(mode, selector, instance);
            while (samples < limit && bindNext(shown, mode.takes())) {
                try {
                    if (shown.isSample()) {
                        samples++;
                        handler.onSample(shown.view(), shown);
                    } else {
                        handler.onInstanceState(shown.view(), shown);
                    }
                } finally {
                    Slot change = shown.unbind();
                    if (change != null) {
                        taker.release(change);
                    }
                }
                if (mode == Taker.Mode.POLL && run.isOpen()) {
                    samples += showRun(handler, limit - samples);
                    handlerThread = Thread.currentThread();
                    if (run.isCaughtUp()) {
                        break;
                    }
                }
            }
        } finally {
            handlerThread = null;
            endTaking();
        }
        return samples;
    }

    /** The common read on one host, for the thread that has begun taking: shows samples where they lie in their ring. */
    private int showRun(SampleHandler<V> handler, int limit) {
        int taken = 0;
        int samples = 0;
        handlerThread = Thread.currentThread();
        isShowingRun = true;
        shown.showing.showNext();
        try {
            for (Slot info; samples < limit && (info = run.take()) != null; ) {
                taken++;
                try {
                    if (shown.bind(run, info)) {
                        samples++;
                        time(info);
                        showTo(handler);
                    } else {
                        metrics.counters().add(Counter.SAMPLES_MALFORMED, 1);
                    }
                } finally {
                    run.finish();
                }
            }
            return samples;
        } finally {
            handlerThread = null;
            isShowingRun = false;
            if (taken > 0) {
                run.count(taken);
                takenCount.add(samples);
            }
        }
    }

    private void showTo(SampleHandler<V> handler) {
        try {
            handler.onSample(shown.view(), shown);
        } finally {
            shown.unbind(run);
        }
    }

    private boolean bindNext(BoundSample<V> sample, boolean takes) {
        while (!isClosed) {
            Slot change = taker.next(sample.showing);
            if (change == null) {
                return false;
            }
            boolean isSample = change.isSample();
            if (sample.bind(change)) {
                if (isSample) {
                    measure(change, takes, sample.showing.sampleState == SampleState.NOT_READ);
                }
                return true;
            }
            taker.discardLast();
            metrics.counters().add(Counter.SAMPLES_MALFORMED, isSample ? 1 : 0);
        }
        return false;
    }

    private void measure(Slot sample, boolean isTaken, boolean isFirstShowing) {
        if (isTaken) {
            takenCount.add(1);
        }
        if (isFirstShowing) {
            time(sample);
        }
    }

    private void time(Slot sample) {
        if (latency.isDue(sample.receptionNs)) {
            latency.holdSample(
                    sample.receptionNs, clock.nowNs(), clock.epochNs(sample.receptionNs), sample.sourceTimestampNs);
        }
    }

    private BoundSample<V> claim() {
        BoundSample<V> sample = held.claim();
        if (sample == null) {
            throw new IllegalStateException(
                    "This reader has " + MAX_HELD_SAMPLES + " samples held: close each after use");
        }
        return sample;
    }
}
