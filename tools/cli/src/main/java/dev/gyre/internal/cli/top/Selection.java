package dev.gyre.internal.cli.top;

import dev.gyre.internal.monitor.Owner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which endpoints to show, and in what order. */
final class Selection {
    private enum Order {
        TOPIC,
        PID,
        RATE,
        QUEUE,
        AGE,
        LOSSES,
        LATENCY,
        E2E
    }

    @Parameters(paramLabel = "TOPIC", description = "Show only topics whose names contain one of these.")
    private List<String> topics = new ArrayList<>();

    @Option(names = "--pid", paramLabel = "N", description = "Show only this process. Repeatable.")
    private List<Long> pids = new ArrayList<>();

    @Option(names = "--domain", paramLabel = "N", description = "Show only this domain. Repeatable. Default: all.")
    private List<Integer> domains = new ArrayList<>();

    @Option(names = "--all", description = "Also show ROS services that have carried nothing.")
    private boolean showsAll;

    @Option(
            names = "--sort",
            paramLabel = "KEY",
            description = "topic, pid, rate, queue, age, losses, latency or e2e. Default: topic.")
    private Order order = Order.TOPIC;

    boolean accepts(Owner owner) {
        return (pids.isEmpty() || pids.contains(owner.pid()))
                && (domains.isEmpty() || domains.contains(owner.domain()));
    }

    boolean accepts(Row row) {
        boolean isNamed = topics.stream()
                .anyMatch(part -> row.name().contains(part) || row.now().topic().contains(part));
        return (isNamed || topics.isEmpty()) && (showsAll || !row.isUnusedService());
    }

    boolean namesTopics() {
        return !topics.isEmpty();
    }

    /** The highest figure comes first. */
    Comparator<Row> order() {
        Comparator<Row> first = switch (order) {
            case TOPIC -> Comparator.comparing(Row::name);
            case PID -> Comparator.comparingLong(row -> row.now().owner().pid());
            case RATE -> Comparator.comparingDouble(row -> -row.rate());
            case QUEUE -> Comparator.comparingLong(row -> -row.now().backlog().depth());
            case AGE ->
                Comparator.comparing(row -> row.now().backlog().oldestAge().negated());
            case LOSSES -> Comparator.comparingLong(row -> -row.totalLosses());
            case LATENCY -> Comparator.comparingLong(row -> -row.latency().percentileNs(99));
            case E2E -> Comparator.comparingLong(row -> -row.sourceLatency().percentileNs(99));
        };
        return first.thenComparing(Row::name)
                .thenComparing(row -> !row.now().isWriter())
                .thenComparingLong(row -> row.now().owner().pid())
                .thenComparingInt(row -> row.now().guid().entityId());
    }
}
