package dev.gyre.internal.status;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.Slot;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** What one endpoint has lost, for the {@link LossLog}. Any thread may report to it, and none of them logs. */
public final class EndpointLosses {
    private static final int MAX_MALFORMED_WRITERS = 1024;

    private final AtomicLong refusedWrites = new AtomicLong();
    private final AtomicLong brokenSets = new AtomicLong();
    private final Set<Guid> malformedWriters = ConcurrentHashMap.newKeySet();
    private final Queue<String> messages = new ConcurrentLinkedQueue<>();
    private final String topic;
    private final DataType<?, ?, ?> type;
    private final boolean isWriter;
    private final List<Total> totals;

    public EndpointLosses(String topic, DataType<?, ?, ?> type, boolean isWriter, Counters counters) {
        this.topic = topic;
        this.type = type;
        this.isWriter = isWriter;
        this.totals = isWriter ? writersTotals(counters) : readersTotals(counters);
    }

    /** The application has let go of a change that the writer refused. */
    public void onWriteRefused() {
        refusedWrites.incrementAndGet();
    }

    public void onSetBroken() {
        brokenSets.incrementAndGet();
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
        for (int i = 0; i < totals.size(); i++) {
            totals.get(i).logIfDue(nowNs);
        }
    }

    void logAll() {
        logDue(Long.MAX_VALUE);
    }

    private List<Total> writersTotals(Counters counters) {
        return List.of(
                new Total(
                        refusedWrites::get,
                        "has refused %d writes, which are not sent: its history stayed full for maxBlockingTime, or it"
                                + " has maxInstances instances"),
                new Total(
                        () -> counters.get(Counter.SAMPLES_EVICTED),
                        "has dropped %d samples that late readers would have had: raise maxSamples or maxBytes to keep"
                                + " more"),
                new Total(
                        brokenSets::get,
                        "has had a part in %d coherent sets that readers drop: a write was refused, or the set was not"
                                + " committed"));
    }

    private List<Total> readersTotals(Counters counters) {
        return List.of(
                new Total(
                        () -> counters.get(Counter.SAMPLES_REJECTED),
                        "has rejected %d samples, which were past one of its limits or part of an incomplete coherent"
                                + " set: its status SampleRejected says which"),
                new Total(
                        () -> counters.get(Counter.SAMPLES_EXPIRED_ON_ARRIVAL),
                        "has dropped %d samples whose lifespan had ended when they arrived: if the writer is on another"
                                + " host, see that the two clocks agree"));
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

    /** A count that is logged when it first rises, and then when it is ten times as high or a minute has passed. */
    private final class Total {
        private static final long REPEAT_NS = TimeUnit.MINUTES.toNanos(1);

        private final LongSupplier count;
        private final String format;
        private long logged;
        private long loggedNs;

        Total(LongSupplier count, String format) {
            this.count = count;
            this.format = format;
        }

        void logIfDue(long nowNs) {
            long total = count.getAsLong();
            if (total > logged && (total / 10 >= logged || nowNs - loggedNs >= REPEAT_NS)) {
                logged = total;
                loggedNs = nowNs;
                log(format.formatted(total));
            }
        }
    }
}
