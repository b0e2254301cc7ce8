package dev.gyre.internal.cli.top;

import static java.util.stream.Collectors.joining;

import dev.gyre.internal.cli.common.Figures;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.monitor.Backlog;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.Latencies;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The table's columns, from left to right. */
enum Column {
    TOPIC,
    ROLE,
    PID,
    PROCESS,
    DOMAIN,
    PEERS,
    VIA,
    RATE,
    QUEUE,
    OLDEST,
    P50,
    P99,
    MAX,
    E2E50,
    E2E99,
    REPAIRS,
    LOSSES;

    /** In the order in which a narrow terminal does without them. */
    static final List<Column> DISPENSABLE =
            List.of(DOMAIN, MAX, E2E50, PROCESS, PEERS, P50, REPAIRS, VIA, PID, E2E99, P99);

    private static final String NONE = "-";
    private static final int MAX_PROCESS_WIDTH = 24;

    boolean isText() {
        return this == TOPIC || this == ROLE || this == PROCESS || this == VIA || this == LOSSES;
    }

    /** It is printable. */
    String cell(Row row) {
        EndpointSnapshot endpoint = row.now();
        Backlog backlog = endpoint.backlog();
        String text = switch (this) {
            case TOPIC -> Terminal.printable(row.name());
            case ROLE -> endpoint.isWriter() ? "pub" : "sub";
            case PID -> Long.toString(endpoint.owner().pid());
            case PROCESS ->
                Table.cut(
                        Terminal.printable(endpoint.owner().command().replaceFirst("(?s) -.*", "")), MAX_PROCESS_WIDTH);
            case DOMAIN -> Integer.toString(endpoint.owner().domain());
            case PEERS -> Integer.toString(endpoint.matched());
            case VIA -> String.join("+", row.transports());
            case RATE -> row.seconds() == 0 ? "" : Figures.rate(row.rate()) + "/s";
            case QUEUE ->
                Figures.count(backlog.depth()) + "/" + Figures.count(backlog.capacity())
                        + (backlog.isPerInstance() ? "*" : "");
            case OLDEST ->
                backlog.depth() == 0 ? "" : Figures.time(backlog.oldestAge().toNanos());
            case P50 -> percentile(row.latency(), 50);
            case P99 -> percentile(row.latency(), 99);
            case MAX -> percentile(row.latency(), 100);
            case E2E50 -> endToEnd(row, 50);
            case E2E99 -> endToEnd(row, 99);
            case REPAIRS -> Figures.count(row.repairs());
            case LOSSES ->
                row.losses().entrySet().stream()
                        .filter(loss -> loss.getValue() > 0)
                        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                        .map(loss -> Figures.count(loss.getValue()) + " " + loss.getKey())
                        .collect(joining(", "));
        };
        return text.isEmpty() ? NONE : text;
    }

    /** A question mark says that the clocks disagree. */
    private static String endToEnd(Row row, double percent) {
        return percentile(row.sourceLatency(), percent) + (row.now().clockSkewNs() == 0 ? "" : "?");
    }

    private static String percentile(Latencies latency, double percent) {
        return latency.count() == 0 ? "" : Figures.time(latency.percentileNs(percent));
    }
}
