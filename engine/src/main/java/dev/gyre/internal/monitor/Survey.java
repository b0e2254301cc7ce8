package dev.gyre.internal.monitor;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.agent.SystemClock;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.shm.file.Inspection;
import dev.gyre.internal.shm.file.OwnMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;

/** One pass over a directory. */
final class Survey {
    private final List<FileCopy> files = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final Map<Guid, RecordCopy> writers = new HashMap<>();
    private final Path directory;
    private final Backlogs backlogs;

    Survey(Path directory) {
        this.directory = directory;
        this.backlogs = new Backlogs(directory, writers);
    }

    HostMetrics run() throws IOException {
        if (Linux.unavailableReason().isPresent() || !Files.isDirectory(directory)) {
            return new HostMetrics(SystemClock.monotonicNs(), List.of(), List.of());
        }
        Inspection.metricsFiles(directory).forEach(this::copy);
        long timeNs = SystemClock.monotonicNs();
        for (FileCopy file : files) {
            file.records(MetricsLayout.WRITER).forEach(writer -> writers.put(file.guidOf(writer), writer));
        }
        long pidNamespace = OwnMetrics.pidNamespace();
        return new HostMetrics(
                timeNs,
                files.stream()
                        .map(file -> participant(file, pidNamespace, timeNs))
                        .toList(),
                problems);
    }

    private void copy(Path path) {
        try (Inspection file = Inspection.of(path)) {
            FileCopy.of(file).ifPresent(files::add);
        } catch (SharedFile.Failure e) {
            if (e.errno() == Errno.EACCES) {
                problems.add("cannot read %s: it is another user's, so look as that user".formatted(path));
            } else if (e.errno() != Errno.ENOENT) {
                problems.add(String.valueOf(e.getMessage()));
            }
        } catch (IOException e) {
            problems.add("cannot read %s: %s".formatted(path, e.getMessage()));
        }
    }

    private ParticipantSnapshot participant(FileCopy file, long pidNamespace, long timeNs) {
        DirectBuffer header = file.header();
        long pid = header.getLong(MetricsLayout.PID);
        KernelView kernel = header.getLong(MetricsLayout.PID_NAMESPACE) == pidNamespace
                ? KernelView.of(pid, header.getInt(MetricsLayout.DATA_PORT))
                : KernelView.UNKNOWN;
        var owner = new Owner(
                pid,
                MetricsLayout.COMMAND.get(header),
                kernel.isStopped(),
                header.getInt(MetricsLayout.DOMAIN),
                file.transport());

        Map<Counter, Long> counters = new EnumMap<>(Map.of(Counter.DATAGRAMS_DROPPED, kernel.socketDrops()));
        file.records(MetricsLayout.AGENT)
                .limit(2)
                .forEach(agent -> agent.counters().forEach((name, count) -> counters.merge(name, count, Long::sum)));
        return new ParticipantSnapshot(
                file.participant(),
                owner,
                counters,
                kernel.socketBytes(),
                RecordCopy.bounded(header.getLong(MetricsLayout.UNSEEN)),
                Stream.concat(file.records(MetricsLayout.WRITER), file.records(MetricsLayout.READER))
                        .map(record -> endpoint(file.guidOf(record), owner, record))
                        .toList(),
                file.records(MetricsLayout.HOST)
                        .map(record -> link(record, timeNs))
                        .toList());
    }

    private static LinkSnapshot link(RecordCopy record, long timeNs) {
        return new LinkSnapshot(
                MetricsLayout.TOPIC.get(record.bytes()),
                record.number(Gauge.SENT_BYTES),
                record.number(Gauge.RATE),
                timeNs < record.timeNs(Gauge.CONGESTED_UNTIL_NS),
                record.number(Gauge.ROUND_TRIP_NS),
                Math.min(1, record.number(Gauge.LOSS_PPM) / 1e6));
    }

    private EndpointSnapshot endpoint(Guid guid, Owner owner, RecordCopy record) {
        boolean isWriter = record.kind() == MetricsLayout.WRITER;
        int matched = Math.clamp(record.number(Gauge.MATCHED), 0, Integer.MAX_VALUE);
        return new EndpointSnapshot(
                guid,
                owner,
                isWriter,
                MetricsLayout.TOPIC.get(record.bytes()),
                MetricsLayout.TYPE.get(record.bytes()),
                matched,
                Math.clamp(record.number(Gauge.SHARED), 0, matched),
                record.counters(),
                isWriter ? backlogs.ofWriter(record) : backlogs.ofReader(record),
                record.latencies(MetricsLayout.BUCKETS),
                record.latencies(MetricsLayout.SOURCE_BUCKETS),
                record.clockSkewNs());
    }
}
