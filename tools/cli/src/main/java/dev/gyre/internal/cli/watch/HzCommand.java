package dev.gyre.internal.cli.watch;

import dev.gyre.Durability;
import dev.gyre.SampleInfo;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.observer.Observer;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures a topic's flow, without decoding it. */
@Command(
        name = "hz",
        description = {
            "Measure a topic's rate, bandwidth, jitter and age, each second and in all.",
            "Samples that never arrived are 'lost'. Those that this command was too slow to take are 'dropped'."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  gyre hz /imu", "  gyre hz /camera/image_raw --duration 10 --json"})
public final class HzCommand extends WatchCommand {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);
    private static final List<String> COLUMNS =
            List.of("samples", "rate_hz", "published_hz", "bytes_per_s", "jitter_ms", "age_ms", "lost", "dropped");

    @Parameters(paramLabel = "TOPIC", description = "A ROS name such as /imu, or a DDS topic.")
    private String topic = "";

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End after S seconds, with status 1 if no sample came.")
    private @Nullable Duration duration;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    private final Flow total = new Flow();
    private Flow recent = new Flow();
    private long lastArrivalNs;
    private long lost;
    private long dropped;
    private boolean hasHeading;

    HzCommand() {}

    @Override
    void execute() {
        types.catalog();
        try (Ros ros = node.join(domain);
                PeerTypes peerTypes = new PeerTypes(ros.participant(), types::find, PeerTypes.Use.READING)) {
            Wait wait = shell.waitOf(duration);
            Target target = Target.of(ros, node, topic, null);
            Reminder reminder = new Reminder(shell, target::silence);
            target.awaitExample(shell, wait, reminder)
                    .ifPresent(example -> measure(target, TopicType.of(example, peerTypes, wait), wait, reminder));
            printSummary();
            if (total.samples() == 0 && !shell.isSignalled()) {
                throw CommandFailure.notDone(target.silence());
            }
        }
    }

    private void measure(Target target, TopicType type, Wait wait, Reminder reminder) {
        QosOptions qos = new QosOptions();
        qos.durability = Durability.VOLATILE; // A history would come in a burst, and is not the flow.
        try (Subscription subscription = new Subscription(target, type, qos, domain, shell)) {
            Observer.Handler counter = (_, payload, info) -> add(payload.capacity(), info);
            while (!wait.isOver()) {
                Wait interval = shell.waitOf(REPORT_INTERVAL);
                while (!interval.isOver() && !wait.isOver()) {
                    subscription.poll(counter);
                }
                Map<String, Object> figures = recent.figures(
                        Math.max(0, subscription.lost() - lost), Math.max(0, subscription.dropped() - dropped));
                lost = Math.max(lost, subscription.lost());
                dropped = Math.max(dropped, subscription.dropped());
                if (reminder.unless(total.samples() > 0) && !wait.isOver()) {
                    printProgress(figures);
                }
                recent = new Flow();
            }
        }
    }

    private void add(int length, SampleInfo info) {
        long arrivalNs = Math.max(lastArrivalNs, info.receptionTimestampNs());
        if (total.samples() > 0) {
            total.addPeriod(arrivalNs - lastArrivalNs);
            recent.addPeriod(arrivalNs - lastArrivalNs);
        }
        lastArrivalNs = arrivalNs;
        long ageNs = info.receptionTimestampNs() - info.sourceTimestampNs();
        total.addSample(length, ageNs);
        recent.addSample(length, ageNs);
    }

    private void printProgress(Map<String, Object> figures) {
        if (domain.isJson()) {
            printEvent("progress", figures);
            return;
        }
        if (!hasHeading) {
            printRow(column -> column);
            hasHeading = true;
        }
        printRow(column -> figures.getOrDefault(column, "-"));
    }

    private void printRow(Function<String, Object> cell) {
        shell.print(COLUMNS.stream()
                .map(column -> ("%" + Math.max(column.length(), 8) + "s").formatted(cell.apply(column)))
                .collect(Collectors.joining("  ")));
    }

    private void printSummary() {
        Map<String, Object> figures = total.figures(lost, dropped);
        if (domain.isJson()) {
            printEvent("summary", figures);
            return;
        }
        if (hasHeading) {
            shell.print("");
        }
        Table.print(
                shell,
                figures.entrySet().stream()
                        .map(figure ->
                                List.of(figure.getKey(), figure.getValue().toString()))
                        .toList());
    }

    private void printEvent(String event, Map<String, Object> figures) {
        Map<String, Object> line = new LinkedHashMap<>(Map.of("event", event));
        line.putAll(figures);
        shell.printJson(line);
    }
}
