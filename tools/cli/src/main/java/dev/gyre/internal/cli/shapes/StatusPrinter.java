package dev.gyre.internal.cli.shapes;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Status;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Prints the changes of an endpoint's statuses, under the names of the standard's listener methods. */
final class StatusPrinter {
    private final Endpoint endpoint;
    private final String subject;

    private StatusPrinter(Endpoint endpoint, String topic) {
        this.endpoint = endpoint;
        subject = "() topic: '" + topic + "'  type: 'ShapeType'";
    }

    static void watch(DataWriter<?, ?> writer, String topic) {
        var printer = new StatusPrinter(writer, topic);
        printer.matches("on_publication_matched", "readers");
        printer.conflicts("on_offered_incompatible_qos");
        printer.total("on_offered_deadline_missed", Status.DeadlineMissed.class, Status.DeadlineMissed::total);
        printer.total("on_liveliness_lost", Status.LivelinessLost.class, Status.LivelinessLost::total);
        printer.print("on_inconsistent_topic", Status.InconsistentTopic.class, _ -> "");
    }

    static void watch(DataReader<?> reader, String topic) {
        var printer = new StatusPrinter(reader, topic);
        printer.matches("on_subscription_matched", "writers");
        printer.conflicts("on_requested_incompatible_qos");
        printer.total("on_requested_deadline_missed", Status.DeadlineMissed.class, Status.DeadlineMissed::total);
        printer.print(
                "on_liveliness_changed",
                Status.LivelinessChanged.class,
                status -> " : (alive = %s, not_alive = %s)".formatted(status.alive(), status.notAlive()));
        printer.print("on_inconsistent_topic", Status.InconsistentTopic.class, _ -> "");
    }

    private void matches(String method, String peers) {
        var previous = new AtomicLong();
        print(method, Status.Matched.class, status -> {
            int now = status.current();
            return " : matched %s %s (change = %s)".formatted(peers, now, now - previous.getAndSet(now));
        });
    }

    private void conflicts(String method) {
        print(method, Status.IncompatibleQos.class, status -> {
            Policy policy = status.lastConflicts().getFirst().policy();
            return " : %s (%s)".formatted(idOf(policy), policy.name().replace("_", ""));
        });
    }

    private <S extends Status> void total(String method, Class<S> kind, ToLongFunction<S> total) {
        var previous = new AtomicLong();
        print(method, kind, status -> {
            long now = total.applyAsLong(status);
            return " : (total = %s, change = %s)".formatted(now, now - previous.getAndSet(now));
        });
    }

    private <S extends Status> void print(String method, Class<S> kind, Function<S, String> details) {
        endpoint.watch(kind, status -> System.out.println(method + subject + details.apply(status)));
    }

    /** The QosPolicyId_t of DDS and XTypes. */
    private static int idOf(Policy policy) {
        return switch (policy) {
            case DURABILITY -> 2;
            case PRESENTATION -> 3;
            case DEADLINE -> 4;
            case LATENCY_BUDGET -> 5;
            case OWNERSHIP -> 6;
            case LIVELINESS -> 8;
            case RELIABILITY -> 11;
            case DESTINATION_ORDER -> 12;
            case DATA_REPRESENTATION -> 23;
        };
    }
}
