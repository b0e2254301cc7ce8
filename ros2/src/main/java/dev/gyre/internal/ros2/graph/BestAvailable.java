package dev.gyre.internal.ros2.graph;

import dev.gyre.Durability;
import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.QosProfiles;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** ROS's best-available profile, resolved against the endpoints that are known. */
public final class BestAvailable {
    private BestAvailable() {}

    public static Qos forSubscription(List<GraphEndpoint> publishers) {
        List<Qos> offered = policies(publishers);
        boolean isReliable = offered.stream().allMatch(qos -> qos.reliability() == Reliability.RELIABLE);
        boolean isDurable = offered.stream().allMatch(qos -> qos.durability() != Durability.VOLATILE);
        boolean isManual = offered.stream().allMatch(qos -> qos.liveliness() == Liveliness.MANUAL_BY_TOPIC);
        return timed(offered, isManual, Comparator.naturalOrder())
                .reliability(isReliable ? Reliability.RELIABLE : Reliability.BEST_EFFORT)
                .durability(isDurable ? Durability.TRANSIENT_LOCAL : Durability.VOLATILE);
    }

    public static Qos forPublisher(List<GraphEndpoint> subscriptions) {
        List<Qos> requested = policies(subscriptions);
        boolean isManual = requested.stream().anyMatch(qos -> qos.liveliness() == Liveliness.MANUAL_BY_TOPIC);
        return timed(requested, isManual, Comparator.reverseOrder()).transientLocal();
    }

    private static List<Qos> policies(List<GraphEndpoint> endpoints) {
        return endpoints.stream().map(endpoint -> endpoint.data().qos()).toList();
    }

    /** Takes the deadline and the lease that come last in an order. */
    private static Qos timed(List<Qos> peers, boolean isManual, Comparator<Duration> order) {
        return QosProfiles.DEFAULT
                .deadline(peers.stream().map(Qos::deadline).max(order).orElse(Qos.INFINITE))
                .liveliness(
                        isManual ? Liveliness.MANUAL_BY_TOPIC : Liveliness.AUTOMATIC,
                        peers.stream().map(Qos::livelinessLease).max(order).orElse(Qos.INFINITE));
    }
}
