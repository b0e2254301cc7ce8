package dev.gyre.internal.monitor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.agent.SystemClock;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.shm.file.Inspection;
import dev.gyre.internal.shm.ring.RingBacklog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * Works out backlogs. A reader's samples wait in three places: its history, its rings, and behind a full ring their
 * writer's history.
 *
 * @param writers the host's writers, copied before any ring is looked at, so that a race cannot seem to be a backlog
 */
record Backlogs(Path directory, Map<Guid, RecordCopy> writers) {
    private static final long NEVER = Long.MAX_VALUE;

    Backlog ofWriter(RecordCopy writer) {
        long depth = writer.number(Gauge.UNDELIVERED);
        Duration age = age(depth == 0 ? 0 : writer.timeNs(Gauge.OLDEST_NS));
        return new Backlog(depth, writer.capacity(), writer.hasFlag(MetricsLayout.PER_INSTANCE), age, 0, 0, 0);
    }

    Backlog ofReader(RecordCopy reader) {
        long collected = reader.number(Gauge.COLLECTED);
        long cached = reader.number(Gauge.READ_CACHE_SAMPLES);
        long kept = reader.count(Counter.SAMPLES_RECEIVED) - reader.number(Gauge.DISPLACED);
        long uncollected = Math.max(0, kept - collected);
        long oldestNs = cached == 0 ? NEVER : reader.timeNs(Gauge.READ_CACHE_OLDEST_NS);
        if (uncollected > 0) {
            oldestNs =
                    Math.min(oldestNs, Math.max(reader.timeNs(Gauge.OLDEST_NS), reader.timeNs(Gauge.TAKERS_OLDEST_NS)));
        }

        long overrun = 0;
        for (RecordCopy.Ring place : reader.rings()) {
            RingBacklog ring = lookInto(place);
            RecordCopy writer = writers.get(place.writer());
            uncollected += ring.samples();
            overrun += ring.takenBack();
            oldestNs = ring.samples() == 0 ? oldestNs : Math.min(oldestNs, ring.oldestNs());
            if (writer != null && ring.lastSn() > 0) {
                long behind = Math.max(0, writer.number(Gauge.RELEASED_SN) - ring.lastSn());
                long held = Math.min(behind, writer.number(Gauge.UNDELIVERED));
                uncollected += held;
                overrun += behind - held;
            }
        }

        long depth = cached + uncollected;
        boolean isPerInstance = reader.hasFlag(MetricsLayout.PER_INSTANCE);
        if (reader.hasFlag(MetricsLayout.DROPS_WHEN_FULL) && !isPerInstance) {
            overrun += Math.max(0, uncollected - reader.capacity());
            uncollected = Math.min(uncollected, reader.capacity());
            depth = Math.min(depth, reader.capacity());
        }
        return new Backlog(depth, reader.capacity(), isPerInstance, age(oldestNs), uncollected, collected, overrun);
    }

    private RingBacklog lookInto(RecordCopy.Ring ring) {
        try (Inspection file = Inspection.ofWriter(directory, ring.writer())) {
            return RingBacklog.of(file::read, ring.line(), ring.layout());
        } catch (SharedFile.Failure | IOException writerHasClosed) {
            return RingBacklog.EMPTY;
        }
    }

    private static Duration age(long sinceNs) {
        return Duration.ofNanos(sinceNs <= 0 ? 0 : Math.max(0, SystemClock.monotonicNs() - sinceNs));
    }
}
