package dev.gyre.internal.cli.top;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.monitor.Backlog;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.Latencies;
import dev.gyre.internal.monitor.LinkSnapshot;
import dev.gyre.internal.monitor.Owner;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A frame as an object for each participant, and then one for each endpoint and each link. */
final class JsonFrames {
    private JsonFrames() {}

    static Stream<Map<String, @Nullable Object>> objects(Frame frame, long number) {
        return Stream.of(
                        frame.participants().stream().map(participant -> of(participant, number)),
                        frame.rows().stream().map(row -> of(row, number)),
                        frame.links().stream().map(link -> of(link, number)))
                .flatMap(Function.identity());
    }

    private static Map<String, @Nullable Object> of(ParticipantSnapshot participant, long frame) {
        Map<String, @Nullable Object> json = begin("participant", frame, participant.guid(), participant.owner());
        json.put("command", participant.owner().command());
        json.put("stopped", participant.owner().isStopped());
        json.put("udp_transport", DomainOptions.nameOf(participant.owner().transport()));
        json.put("socket_bytes", participant.socketBytes());
        json.put("unseen_endpoints", participant.unseen());
        json.put("counters", counters(participant.counters()));
        return json;
    }

    private static Map<String, @Nullable Object> of(Row row, long frame) {
        EndpointSnapshot endpoint = row.now();
        Backlog backlog = endpoint.backlog();
        Map<String, @Nullable Object> json =
                begin(endpoint.isWriter() ? "writer" : "reader", frame, endpoint.guid(), endpoint.owner());
        json.put("topic", row.name());
        json.put("dds_topic", endpoint.topic());
        json.put("type", endpoint.type());
        json.put("matched", endpoint.matched());
        json.put("transports", row.transports());
        json.put("samples", row.samples());
        json.put("samples_per_s", Math.round(row.rate() * 100) / 100.0);
        if (!endpoint.isWriter()) {
            json.put("taken_per_s", Math.round(row.perSecond(Counter.SAMPLES_TAKEN) * 100) / 100.0);
        }
        json.put("queue_depth", backlog.depth());
        json.put("capacity", backlog.capacity());
        json.put("capacity_per_instance", backlog.isPerInstance());
        json.put(
                "oldest_age_us",
                backlog.depth() == 0 ? null : backlog.oldestAge().toNanos() / 1000);
        json.put("repairs", row.repairs());
        json.put("losses", row.losses());
        json.put("p50_us", micros(row.latency(), 50));
        json.put("p99_us", micros(row.latency(), 99));
        json.put("p999_us", micros(row.latency(), 99.9));
        json.put("max_us", micros(row.latency(), 100));
        if (!endpoint.isWriter()) {
            json.put("e2e_p50_us", micros(row.sourceLatency(), 50));
            json.put("e2e_p99_us", micros(row.sourceLatency(), 99));
            json.put("e2e_p999_us", micros(row.sourceLatency(), 99.9));
            json.put("e2e_max_us", micros(row.sourceLatency(), 100));
            json.put("clock_skew_us", endpoint.clockSkewNs() == 0 ? null : endpoint.clockSkewNs() / 1000);
        }
        json.put("counters", counters(endpoint.counters()));
        return json;
    }

    private static Map<String, @Nullable Object> of(LinkRow row, long frame) {
        LinkSnapshot link = row.now();
        boolean isAnswered = link.roundTripNs() > 0;
        Map<String, @Nullable Object> json =
                begin("link", frame, row.participant().guid(), row.participant().owner());
        json.put("address", link.address());
        json.put("sent_bytes_per_s", row.sentBytesPerSecond());
        json.put("limit_bytes_per_s", link.isCongested() ? link.rate() : null);
        json.put("round_trip_us", isAnswered ? link.roundTripNs() / 1000 : null);
        json.put("loss", isAnswered ? link.loss() : null);
        return json;
    }

    private static Map<String, @Nullable Object> begin(String kind, long frame, Guid guid, Owner owner) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("kind", kind);
        json.put("frame", frame);
        json.put("guid", guid.toString());
        json.put("pid", owner.pid());
        json.put("domain", owner.domain());
        return json;
    }

    private static Map<String, Long> counters(Map<Counter, Long> counts) {
        Map<String, Long> named = new LinkedHashMap<>();
        for (Counter counter : Counter.values()) {
            named.put(counter.name().toLowerCase(Locale.ROOT), counts.getOrDefault(counter, 0L));
        }
        return named;
    }

    private static @Nullable Double micros(Latencies latency, double percent) {
        return latency.count() == 0 ? null : latency.percentileNs(percent) / 1e3;
    }
}
