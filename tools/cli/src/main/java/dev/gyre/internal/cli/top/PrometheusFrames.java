package dev.gyre.internal.cli.top;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.Latencies;
import dev.gyre.internal.monitor.LinkSnapshot;
import dev.gyre.internal.monitor.Owner;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** A frame as Prometheus's metrics. Names and help are Gyre's own, and what others wrote is only in labels' values. */
final class PrometheusFrames {
    private static final double NS_PER_S = 1e9;

    /** 1, 2 and 5 times each power of ten, from a microsecond to five seconds. */
    private static final long[] BOUNDS_NS = LongStream.iterate(1000, nanos -> nanos <= NS_PER_S, nanos -> nanos * 10)
            .flatMap(nanos -> LongStream.of(nanos, 2 * nanos, 5 * nanos))
            .toArray();

    private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();

    // By their labels, since a damaged file can repeat those, and one repeat would fail the whole scrape.
    private final Map<Labels, ParticipantSnapshot> participants = new HashMap<>();
    private final Map<Labels, EndpointSnapshot> endpoints = new HashMap<>();
    private final Map<Labels, LinkSnapshot> links = new HashMap<>();

    private PrometheusFrames(Frame frame) {
        frame.participants().forEach(each -> participants.put(labels(each.guid(), each.owner()), each));
        for (Row row : frame.rows()) {
            EndpointSnapshot endpoint = row.now();
            endpoints.put(
                    labels(endpoint.guid(), endpoint.owner())
                            .add("role", endpoint.isWriter() ? "writer" : "reader")
                            .add("topic", Terminal.printable(row.name())),
                    endpoint);
        }
        for (LinkRow row : frame.links()) {
            links.put(
                    labels(row.participant().guid(), row.participant().owner())
                            .add("address", Terminal.printable(row.now().address())),
                    row.now());
        }
    }

    static MetricSnapshots snapshots(Frame frame) {
        var frames = new PrometheusFrames(frame);
        frames.addCounters();
        frames.addParticipants();
        frames.addEndpoints();
        frames.addLinks();
        frames.gauge(
                "unreadable_files",
                "Metrics files that could not be read.",
                Map.of(Labels.EMPTY, frame),
                each -> each.problems().size());
        return frames.metrics.build();
    }

    /** A counter is there while it is 0 too, or Prometheus would not see its first rise. */
    private void addCounters() {
        for (Counter counter : Counter.values()) {
            String name = counter.name().toLowerCase(Locale.ROOT);
            String help = "Gyre's counter " + counter.name() + ".";
            switch (counter) {
                case DATAGRAMS_RECEIVED,
                        DATAGRAMS_MALFORMED,
                        DATAGRAMS_DROPPED,
                        SEND_ERRORS,
                        ANNOUNCEMENTS_REJECTED,
                        LEASES_EXPIRED,
                        ERRORS -> counter(name, help, participants, each -> (double) each.count(counter));
                default ->
                    counter(
                            name,
                            help,
                            only(endpoints, each -> each.count(counter) > 0 || isKept(counter, each.isWriter())),
                            each -> (double) each.count(counter));
            }
        }
    }

    private static boolean isKept(Counter counter, boolean byWriter) {
        return switch (counter) {
            case INCOMPATIBLE_PEERS, SAMPLES_REPLACED, SAMPLES_EXPIRED -> true;
            case SAMPLES_WRITTEN,
                    WRITES_REFUSED,
                    SAMPLES_ABANDONED,
                    REPAIRS_SENT,
                    DOORBELLS_RUNG,
                    SAMPLES_EVICTED,
                    SAMPLES_SKIPPED -> byWriter;
            default -> !byWriter;
        };
    }

    private void addParticipants() {
        gauge(
                "process_stopped",
                "1 if the participant's process is stopped.",
                participants,
                each -> each.owner().isStopped() ? 1 : 0);
        gauge("socket_bytes", "What waits in the participant's data socket.", participants, each ->
                (double) each.socketBytes());
        gauge("unseen_endpoints", "Endpoints that had no room in the metrics file.", participants, each ->
                (double) each.unseen());
    }

    private void addEndpoints() {
        Map<Labels, EndpointSnapshot> writers = only(endpoints, EndpointSnapshot::isWriter);
        Map<Labels, EndpointSnapshot> readers = only(endpoints, each -> !each.isWriter());
        gauge("matched_peers", "The endpoint's matches.", endpoints, EndpointSnapshot::matched);
        gauge("shared_memory_peers", "The matches that share memory.", endpoints, EndpointSnapshot::shared);
        gauge("queue_samples", "Samples that wait.", endpoints, each ->
                (double) each.backlog().depth());
        gauge("queue_capacity_samples", "The history's capacity.", endpoints, each ->
                (double) each.backlog().capacity());
        gauge(
                "queue_oldest_age_seconds",
                "How long the oldest sample has waited.",
                endpoints,
                each -> each.backlog().depth() == 0
                        ? 0
                        : each.backlog().oldestAge().toNanos() / NS_PER_S);
        gauge("overrun_samples", "Samples that a reader which is not running is too late for.", readers, each ->
                (double) each.backlog().overrun());
        gauge(
                "clock_skew_seconds",
                "How far the writers' clock is ahead of this host's, or 0 if nothing shows it.",
                readers,
                each -> each.clockSkewNs() / NS_PER_S);
        histogram("write_seconds", "The time in write.", writers, EndpointSnapshot::latency);
        histogram(
                "receive_to_delivery_seconds",
                "From a sample's arrival to the application.",
                readers,
                EndpointSnapshot::latency);
        histogram(
                "source_to_delivery_seconds",
                "From a sample's source timestamp to the application.",
                readers,
                EndpointSnapshot::sourceLatency);
    }

    private void addLinks() {
        Map<Labels, LinkSnapshot> answered = only(links, link -> link.roundTripNs() > 0);
        counter("link_sent_bytes", "What writers have sent to another host.", links, link -> (double) link.sentBytes());
        gauge(
                "link_limit_bytes_per_second",
                "The link's rate, while it is reached.",
                only(links, LinkSnapshot::isCongested),
                link -> (double) link.rate());
        gauge(
                "link_round_trip_seconds",
                "The round trip to another host.",
                answered,
                link -> link.roundTripNs() / NS_PER_S);
        gauge(
                "link_loss_ratio",
                "The share of what is sent to another host that is lost.",
                answered,
                LinkSnapshot::loss);
    }

    private <T> void counter(String name, String help, Map<Labels, T> subjects, ToDoubleFunction<T> value) {
        var metric = CounterSnapshot.builder().name("gyre_" + name).help(help);
        subjects.forEach((labels, subject) -> metric.dataPoint(CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(value.applyAsDouble(subject))
                .build()));
        metrics.metricSnapshot(metric.build());
    }

    private <T> void gauge(String name, String help, Map<Labels, T> subjects, ToDoubleFunction<T> value) {
        var metric = GaugeSnapshot.builder().name("gyre_" + name).help(help);
        subjects.forEach((labels, subject) -> metric.dataPoint(GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value(value.applyAsDouble(subject))
                .build()));
        metrics.metricSnapshot(metric.build());
    }

    private <T> void histogram(String name, String help, Map<Labels, T> subjects, Function<T, Latencies> times) {
        var metric = HistogramSnapshot.builder().name("gyre_" + name).help(help);
        subjects.forEach((labels, subject) -> metric.dataPoint(HistogramDataPointSnapshot.builder()
                .labels(labels)
                .classicHistogramBuckets(buckets(times.apply(subject)))
                .sum(times.apply(subject).sumNs() / NS_PER_S)
                .build()));
        metrics.metricSnapshot(metric.build());
    }

    /** The library takes each bucket's own count, and adds them up itself. */
    private static ClassicHistogramBuckets buckets(Latencies times) {
        var buckets = ClassicHistogramBuckets.builder();
        long below = 0;
        for (long boundNs : BOUNDS_NS) {
            long upTo = times.countUpTo(boundNs);
            buckets.bucket(boundNs / NS_PER_S, upTo - below);
            below = upTo;
        }
        return buckets.bucket(Double.POSITIVE_INFINITY, times.count() - below).build();
    }

    private static Labels labels(Guid guid, Owner owner) {
        return Labels.of(
                "guid", guid.toString(),
                "pid", Long.toString(owner.pid()),
                "domain", Integer.toString(owner.domain()),
                // Anyone on the host can scrape, and a program's arguments may hold a secret.
                "process", Terminal.printable(owner.command().replaceFirst("(?s) .*", "")));
    }

    private static <T> Map<Labels, T> only(Map<Labels, T> subjects, Predicate<T> isWanted) {
        Map<Labels, T> wanted = new HashMap<>(subjects);
        wanted.values().removeIf(isWanted.negate());
        return wanted;
    }
}
