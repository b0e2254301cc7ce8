package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.KeyHasher;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.history.ReaderHistory;
import dev.gyre.internal.history.ReaderHistory.Outcome;
import dev.gyre.internal.history.Slot;
import dev.gyre.internal.history.SlotPool;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.protocol.ChangeSink;
import dev.gyre.internal.protocol.Guard;
import dev.gyre.internal.protocol.Signal;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** A reader's history between its two users: the agent that fills it, and whichever thread is taking. */
final class ReaderCache implements ChangeSink {
    private final Guard taking = new Guard();
    private final Signal arrival = new Signal();
    private final SlotPool pool;
    private final ReaderHistory history;
    private final @Nullable KeyHasher keyHasher;
    private final Counters counters;
    private volatile boolean isAgentDone;

    ReaderCache(SlotPool pool, DataType<?, ?, ?> type, Qos qos, Counters counters) {
        this.pool = pool;
        this.keyHasher = type.isKeyed() && !qos.isKeepAll() ? type.newKeyHasher() : null;
        this.history = ReaderHistory.of(pool, qos, type.isKeyed());
        this.counters = counters;
    }

    @Override
    public boolean offer(Slot change) {
        if (change.payloadKind != PayloadKind.DATA || !identifyInstance(change)) {
            change.release();
            return true;
        }
        Outcome outcome = history.offer(change);
        if (outcome == Outcome.FULL) {
            return false;
        }
        counters.addAsOwner(Counter.SAMPLES_RECEIVED, 1);
        if (outcome == Outcome.REPLACED) {
            counters.addAsOwner(Counter.SAMPLES_REPLACED, 1);
        }
        VarHandle.fullFence();
        arrival.raise();
        return true;
    }

    /** Whichever of the agent and the taker is the last to be done frees the history. */
    @Override
    public void close() {
        isAgentDone = true;
        if (taking.tryAcquire()) {
            history.close();
            pool.close();
        }
    }

    Signal arrival() {
        return arrival;
    }

    boolean isEmpty() {
        return history.isEmpty();
    }

    /** Returns false if there is nothing to take, or another thread is taking. */
    boolean beginTaking() {
        return !history.isEmpty() && taking.tryAcquire();
    }

    @Nullable
    Slot take() {
        return history.take();
    }

    void endTaking() {
        taking.release();
        VarHandle.fullFence();
        if (isAgentDone) {
            close();
        }
    }

    /** The key is always hashed here, so one instance is one instance whichever vendors write it. */
    private boolean identifyInstance(Slot sample) {
        if (keyHasher == null) {
            return true;
        }
        if (!keyHasher.hash(sample.buffer(), 0, sample.length, false)) {
            counters.add(Counter.SAMPLES_MALFORMED, 1);
            return false;
        }
        sample.keyHashHigh = keyHasher.high();
        sample.keyHashLow = keyHasher.low();
        return true;
    }
}
