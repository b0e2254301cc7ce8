package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.Topic;
import dev.gyre.internal.history.Slot;
import dev.gyre.internal.protocol.RtpsReader;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The application's side of a reader. A sample is validated here, on the thread that takes it. */
final class LocalReader<V> extends AbstractEndpoint implements DataReader<V> {
    private static final int SAMPLES_IN_ROTATION = 4;

    private final ReaderCache cache;
    private final RtpsReader rtps;
    private final Reusables<BoundSample<V>> held;
    private final BooleanSupplier hasDataOrIsClosed;

    /** What a handler is being shown, and the thread that it runs on. */
    private final BoundSample<V> shown;

    private @Nullable Thread handlerThread;
    private volatile boolean isClosed;

    LocalReader(LocalParticipant participant, Guid guid, Topic<?, V, ?> topic, Qos qos) {
        super(participant, guid, false, topic, qos);
        shown = new BoundSample<>(topic.type().newDecoder(), clock);
        held = new Reusables<>(
                SAMPLES_IN_ROTATION,
                MAX_HELD_SAMPLES,
                () -> new BoundSample<>(topic.type().newDecoder(), clock));
        cache = new ReaderCache(pool, topic.type(), qos, metrics.counters());
        hasDataOrIsClosed = () -> isClosed || !cache.isEmpty();
        rtps = participant
                .dataCore()
                .newReader(guid.entityId(), qos, DataWriter.MAX_SAMPLE_LENGTH, pool, cache, metrics.counters());
        discovered.drive(rtps);
    }

    @Override
    public int poll(SampleHandler<V> handler, int limit) {
        if (!cache.beginTaking()) {
            return 0;
        }
        int taken = 0;
        handlerThread = Thread.currentThread();
        try {
            while (taken < limit && takeInto(shown)) {
                taken++;
                try {
                    handler.onSample(shown.view(), shown);
                } finally {
                    shown.unbind();
                }
            }
        } finally {
            handlerThread = null;
            endTaking();
        }
        return taken;
    }

    @Override
    public @Nullable Sample<V> take() {
        if (!cache.beginTaking()) {
            return null;
        }
        try {
            BoundSample<V> sample = claim();
            if (takeInto(sample)) {
                return sample.hold();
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
        sample.share(shown);
        return sample.hold();
    }

    @Override
    public boolean waitForData(Duration timeout) {
        return host.await(cache.arrival(), hasDataOrIsClosed, toNanos(timeout)) && !isClosed;
    }

    @Override
    public boolean waitForMatch(int count, Duration timeout) {
        return await(discovered.changed(), () -> discovered.matched() >= count, toNanos(timeout));
    }

    @Override
    boolean isClosed() {
        return isClosed;
    }

    @Override
    void linger(long timeoutNs) {
        // A reader owes its peers nothing.
    }

    @Override
    void release() {
        isClosed = true;
        rtps.close();
        cache.arrival().raise();
        discovered.changed().raise();
    }

    private boolean takeInto(BoundSample<V> sample) {
        while (!isClosed) {
            Slot slot = cache.take();
            if (slot == null) {
                return false;
            }
            if (sample.bind(slot)) {
                metrics.counters().addAsOwner(Counter.SAMPLES_TAKEN, 1);
                if (metrics.latency().isDue(slot.receptionNs)) {
                    metrics.latency().record(slot.receptionNs, clock.nowNs());
                }
                return true;
            }
            metrics.counters().add(Counter.SAMPLES_MALFORMED, 1);
        }
        return false;
    }

    private void endTaking() {
        cache.endTaking();
        rtps.onRoom();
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
