package dev.gyre.internal.rtps;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** What all of a writer's readers share, under its guard. */
public final class WriterState {
    public final int writerId;
    public final Qos qos;
    public final SlotPool pool;
    public final WriterHistory history;
    public final Counters counters;

    /** The paths of the matches that have tried shared memory. Any thread may read them. */
    public final Map<Guid, DataPath> paths = new ConcurrentHashMap<>(1);

    /** The last change that batching has let go. */
    public long releasedSn;

    /** The last change whose acknowledgment the application has waited for. */
    public long awaitedSn;

    /** The last number that the writer's publisher has given a change, or 0 if it gives none. */
    public LongSupplier groupSn = () -> 0;

    /** Has the writer do what is due by a time, on the thread of an application that holds no guard. It is set once. */
    public LongConsumer service = _ -> {};

    /** See {@link Plane#crowdOf}. */
    public int crowd = 1;

    /** Rises whenever a reader, or the stream to it, gets further than it has ever been. */
    public long advances;

    /** As the QoS has it now. */
    public int transportPriority;

    private int heartbeatCount;
    private boolean isBehind;

    public WriterState(int writerId, Qos qos, SlotPool pool, Counters counters) {
        this.writerId = writerId;
        this.qos = qos;
        this.transportPriority = qos.transportPriority();
        this.pool = pool;
        this.history = new WriterHistory(pool, qos);
        this.counters = counters;
    }

    /** The last sample that was written for a reader which has had all up to {@code deliveredSn}. */
    public long lastSampleSn(long deliveredSn, Predicate<Slot> isInAudience) {
        long lastSn = history.lastCommonSampleSn();
        for (Slot change = history.ceiling(Math.max(lastSn, deliveredSn) + 1);
                change != null;
                change = history.ceiling(change.sequenceNumber + 1)) {
            lastSn = change.isSample() && isInAudience.test(change) ? change.sequenceNumber : lastSn;
        }
        return lastSn;
    }

    /** Shows other processes what the readers have yet to get. */
    public void showBacklog() {
        boolean wasBehind = isBehind;
        isBehind = !history.isAllSecured();
        if (isBehind || wasBehind) {
            storeBacklog();
        }
    }

    private void storeBacklog() {
        MetricsRecord record = counters.record();
        record.set(Gauge.RELEASED_SN, releasedSn);
        record.set(Gauge.UNDELIVERED, history.undelivered());
        record.set(Gauge.OLDEST_NS, history.oldestUndeliveredNs());
    }

    /** One count serves all readers, so it never goes back for one that is matched anew. */
    public int nextHeartbeatCount() {
        heartbeatCount = CountFilter.next(heartbeatCount);
        return heartbeatCount;
    }
}
