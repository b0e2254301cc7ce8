package dev.gyre.internal.doctor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.monitor.Backlog;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.HostMetrics;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a reader has done with its samples between two moments, or if the first is null, since it was made. */
record ReaderActivity(@Nullable EndpointSnapshot before, EndpointSnapshot now) {
    static Map<Guid, EndpointSnapshot> readersOfThisHost(ParticipantOptions options) {
        return HostMetrics.read(options.sharedMemoryDirectory()).endpoints().stream()
                .filter(endpoint -> !endpoint.isWriter())
                .collect(Collectors.toMap(EndpointSnapshot::guid, reader -> reader, (one, _) -> one));
    }

    /** Taken or read by the application. */
    long collected() {
        return growth(reader -> reader.backlog().collected());
    }

    long overflowed() {
        return growth(reader -> reader.count(Counter.SAMPLES_REPLACED)
                + reader.count(Counter.SAMPLES_REJECTED)
                + reader.backlog().overrun());
    }

    /** Dropped by its filters and policies, as it asked. */
    long turnedAway() {
        return count(Counter.SAMPLES_FILTERED) + count(Counter.SAMPLES_OVERRULED);
    }

    long count(Counter counter) {
        return growth(reader -> reader.count(counter));
    }

    Backlog backlog() {
        return now.backlog();
    }

    /** Whether what waits now has waited throughout, or has pushed out what did. */
    boolean hasLeftWaiting() {
        return backlog().uncollected() > 0
                && ((before != null && before.backlog().uncollected() > 0) || overflowed() > 0);
    }

    boolean hasNoSignOfLife() {
        return backlog().uncollected() == 0 && before != null && now.counters().equals(before.counters());
    }

    private long growth(ToLongFunction<EndpointSnapshot> total) {
        return Math.max(0, total.applyAsLong(now) - (before == null ? 0 : total.applyAsLong(before)));
    }
}
