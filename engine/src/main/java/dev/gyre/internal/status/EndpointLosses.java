package dev.gyre.internal.status;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.Slot;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** What one endpoint has lost, for the {@link LossLog}. Any thread may report to it, and none of them logs. */
public final class EndpointLosses {
    private static final AtomicLongFieldUpdater<EndpointLosses> REFUSED_WRITES =
            AtomicLongFieldUpdater.newUpdater(EndpointLosses.class, "refusedWrites");
    private static final AtomicLongFieldUpdater<EndpointLosses> BROKEN_SETS =
            AtomicLongFieldUpdater.newUpdater(EndpointLosses.class, "brokenSets");

    private static final int MAX_MALFORMED_WRITERS = 1024;
    private static final long REPEAT_NS = TimeUnit.MINUTES.toNanos(1);

    /** A count that is logged when it first rises, and then when it is ten times as high or a minute has passed. */
    private enum Total {
        REFUSED("has refused %d writes, which are not sent: its history stayed full for maxBlockingTime, or it has"
                + " maxInstances instances"),
        EVICTED("has dropped %d samples that late readers would have had: raise maxSamples or maxBytes to keep more"),
        SKIPPED("has skipped %d samples because the link to a reader's host is too slow for them: gyre top shows its"
                + " rate"),
        BROKEN_SETS("has had a part in %d coherent sets that readers drop: a write was refused, or the set was not"
                + " committed"),
        REJECTED("has rejected %d samples, which were past one of its limits or part of an incomplete coherent set: its"
                + " status SampleRejected says which"),
        EXPIRED("has dropped %d samples whose lifespan had ended when they arrived: if the writer is on another host,"
                + " see that the two clocks agree");

        static final List<Total> WRITERS = List.of(REFUSED, EVICTED, SKIPPED, BROKEN_SETS);
        static final List<Total> READERS = List.of(REJECTED, EXPIRED);

        final String format;

        Total(String format) {
            this.format = format;
        }
    }

    private record Logged(long total, long timeNs) {}

    private volatile long refusedWrites;
    private volatile long brokenSets;
    private final Queue<String> messages = new ConcurrentLinkedQueue<>();
    private final String topic;
    private final DataType<?, ?, ?> type;
    private final boolean isWriter;
    private final Counters counters;

    /** Null until there is one. If two threads race to make it, a writer may be logged twice. */
    private volatile @Nullable Set<Guid> malformed;

    /** Under the lock of the {@link LossLog}. Most endpoints never lose anything. */
    private Map<Total, Logged> logged = Map.of();

    public EndpointLosses(String topic, DataType<?, ?, ?> type, boolean isWriter, Counters counters) {
        this.topic = topic;
        this.type = type;
        this.isWriter = isWriter;
        this.counters = counters;
    }

    /** The application has let go of a change that the writer refused. */
    public void onWriteRefused() {
        REFUSED_WRITES.incrementAndGet(this);
    }

    public void onSetBroken() {
        BROKEN_SETS.incrementAndGet(this);
    }

    public void onAbandonedAtClose(long changes) {
        if (changes > 0) {
            messages.add(("closed and abandoned %d samples that its readers had not acknowledged: they had stopped"
                            + " taking or could not be reached")
                    .formatted(changes));
        }
    }

    /** It allocates for a writer's first only. */
    public void onMalformed(Slot change) {
        Guid writer = Objects.requireNonNull(change.writer);
        Set<Guid> malformedWriters = Objects.requireNonNullElseGet(malformed, ConcurrentHashMap::newKeySet);
        malformed = malformedWriters;
        if (malformedWriters.contains(writer) || messages.size() >= MAX_MALFORMED_WRITERS) {
            return;
        }
        if (malformedWriters.size() >= MAX_MALFORMED_WRITERS) {
            malformedWriters.clear(); // Some may be logged again, which is better than some never.
        }
        if (malformedWriters.add(writer)) {
            messages.add("dropped sample %d of writer %s, which is not a valid %s: %s. More such are only counted"
                    .formatted(change.sequenceNumber, writer, type.name(), causeOf(change)));
        }
    }

    void logDue(long nowNs) {
        for (String message = messages.poll(); message != null; message = messages.poll()) {
            log(message);
        }
        List<Total> totals = isWriter ? Total.WRITERS : Total.READERS;
        for (int i = 0; i < totals.size(); i++) {
            logIfDue(totals.get(i), nowNs);
        }
    }

    void logAll() {
        logDue(Long.MAX_VALUE);
    }

    private void logIfDue(Total kind, long nowNs) {
        long total = switch (kind) {
            case REFUSED -> refusedWrites;
            case EVICTED -> counters.get(Counter.SAMPLES_EVICTED);
            case SKIPPED -> counters.get(Counter.SAMPLES_SKIPPED);
            case BROKEN_SETS -> brokenSets;
            case REJECTED -> counters.get(Counter.SAMPLES_REJECTED);
            case EXPIRED -> counters.get(Counter.SAMPLES_EXPIRED_ON_ARRIVAL);
        };
        Logged last = logged.get(kind);
        boolean isDue = last == null
                ? total > 0
                : total > last.total && (total / 10 >= last.total || nowNs - last.timeNs >= REPEAT_NS);
        if (isDue) {
            logged = logged.isEmpty() ? new EnumMap<>(Total.class) : logged;
            logged.put(kind, new Logged(total, nowNs));
            log(kind.format.formatted(total));
        }
    }

    private String causeOf(Slot change) {
        SampleDecoder<?> decoder = type.newDecoder();
        boolean isValid = change.isSample()
                ? decoder.bind(change.buffer(), 0, change.length)
                : decoder.bindKey(change.buffer(), 0, change.length);
        String cause = isValid ? "its key cannot be read" : decoder.cause();
        decoder.unbind();
        return cause;
    }

    private void log(String message) {
        Log.warning("A %s on topic \"%s\" %s".formatted(isWriter ? "writer" : "reader", topic, message));
    }
}
