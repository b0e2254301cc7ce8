package dev.gyre.internal.discovery;

import dev.gyre.Qos;
import dev.gyre.internal.codec.RtpsTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Compares what a writer offers with what a reader requests, DDS 1.4 section 2.2.3. */
final class Compatibility {
    /** One reason why two endpoints do not match. */
    record Conflict(String policy, String offered, String requested) {
        @Override
        public String toString() {
            return "%s (offered %s, requested %s)".formatted(policy, offered, requested);
        }
    }

    private final List<Conflict> conflicts = new ArrayList<>();
    private final EndpointAnnouncement writer;
    private final EndpointAnnouncement reader;

    private Compatibility(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        this.writer = writer;
        this.reader = reader;
    }

    /** Every conflict, so that one round of mending is enough. */
    static List<Conflict> conflicts(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        var pair = new Compatibility(writer, reader);
        pair.check("type", EndpointAnnouncement::typeName, String::equals);
        pair.atLeast("reliability", e -> e.qos().reliability());
        pair.atLeast("durability", e -> e.qos().durability());
        pair.atMost("deadline", e -> e.fixed().deadlineNs());
        pair.atMost("latency budget", e -> e.fixed().latencyBudgetNs());
        pair.atLeast("liveliness kind", e -> e.fixed().livelinessKind());
        pair.atMost("liveliness lease", e -> e.fixed().livelinessLeaseNs());
        pair.check("ownership kind", e -> e.fixed().ownershipKind(), Integer::equals);
        pair.atLeast("destination order kind", e -> e.fixed().destinationOrderKind());
        pair.atLeast("presentation scope", e -> e.fixed().accessScope());
        pair.atLeast("coherent access", e -> e.fixed().coherentAccess());
        pair.atLeast("ordered access", e -> e.fixed().orderedAccess());
        pair.check(
                "data representation",
                e -> e.qos().representations(),
                (offered, requested) -> !offered.isEmpty() && requested.contains(offered.getFirst()));
        return pair.conflicts;
    }

    static boolean sharePartition(Qos writer, Qos reader) {
        return partitions(writer).stream()
                .anyMatch(offered ->
                        partitions(reader).stream().anyMatch(requested -> Partitions.match(offered, requested)));
    }

    private static List<String> partitions(Qos qos) {
        return qos.partitions().isEmpty() ? List.of("") : qos.partitions();
    }

    private <V extends Comparable<V>> void atLeast(String policy, Function<EndpointAnnouncement, V> value) {
        check(policy, value, (offered, requested) -> offered.compareTo(requested) >= 0);
    }

    private void atMost(String policy, Function<EndpointAnnouncement, Long> nanos) {
        long offered = nanos.apply(writer);
        long requested = nanos.apply(reader);
        if (offered > requested) {
            conflicts.add(new Conflict(policy, describe(offered), describe(requested)));
        }
    }

    private <V> void check(String policy, Function<EndpointAnnouncement, V> value, BiPredicate<V, V> isCompatible) {
        V offered = value.apply(writer);
        V requested = value.apply(reader);
        if (!isCompatible.test(offered, requested)) {
            conflicts.add(new Conflict(policy, String.valueOf(offered), String.valueOf(requested)));
        }
    }

    private static String describe(long nanos) {
        return nanos == RtpsTime.INFINITE_NS
                ? "infinite"
                : Duration.ofNanos(nanos).toString();
    }
}
