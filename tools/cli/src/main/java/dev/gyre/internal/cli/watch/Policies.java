package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.internal.cli.common.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The QoS that an endpoint announces, by the names that JSON gives it. */
final class Policies {
    private Policies() {}

    /** A time that is infinite is null, and so is a history that is not announced. */
    static Map<String, @Nullable Object> of(EndpointData endpoint, boolean isPublisher, boolean hasHistory) {
        Qos qos = endpoint.qos();
        Map<String, @Nullable Object> policies = new LinkedHashMap<>();
        policies.put("reliability", Words.of(qos.reliability()));
        policies.put("durability", Words.of(qos.durability()));
        policies.put("history", !hasHistory ? null : qos.isKeepAll() ? "keep-all" : "keep-last");
        policies.put("depth", hasHistory && !qos.isKeepAll() ? qos.depth() : null);
        policies.put("deadline_s", seconds(qos.deadline()));
        policies.put("latency_budget_s", seconds(qos.latencyBudget()));
        policies.put("liveliness", Words.of(qos.liveliness()));
        policies.put("lease_s", seconds(qos.livelinessLease()));
        policies.put("ownership", Words.of(qos.ownership()));
        if (isPublisher) {
            policies.put("ownership_strength", qos.ownershipStrength());
            policies.put("transport_priority", qos.transportPriority());
            policies.put("lifespan_s", seconds(qos.lifespan()));
        } else {
            policies.put("minimum_separation_s", seconds(qos.minimumSeparation()));
        }
        policies.put("destination_order", Words.of(qos.destinationOrder()));
        Presentation presentation = endpoint.groupQos().presentation();
        policies.put(
                "presentation",
                Words.of(presentation.scope())
                        + (presentation.coherentAccess() ? " coherent" : "")
                        + (presentation.orderedAccess() ? " ordered" : ""));
        policies.put("partitions", qos.partitions());
        policies.put(
                "representations", qos.representations().stream().map(Words::of).toList());
        return policies;
    }

    private static @Nullable BigDecimal seconds(Duration time) {
        return time.equals(Qos.INFINITE) ? null : Words.seconds(time);
    }
}
