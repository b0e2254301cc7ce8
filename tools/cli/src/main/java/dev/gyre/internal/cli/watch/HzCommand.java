package dev.gyre.internal.cli.watch;

import dev.gyre.Durability;
import dev.gyre.internal.cli.common.Clocks;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.OutputFile;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.flow.FlowPlot;
import dev.gyre.internal.cli.flow.Measurement;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.observer.Observer;
import dev.gyre.ros2.Ros;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
            "Measure a topic's rate, bandwidth, period and age, each second and in all.",
            "Samples that never arrived are 'lost'. Those that this command was too slow to take are 'dropped'."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre hz /imu",
            "  gyre hz /camera/image_raw --duration 10 --json",
            "  gyre hz /scan --duration 60 --plot scan.svg"
        })
public final class HzCommand extends WatchCommand {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);
    private static final List<String> COLUMNS = List.of(
            "samples",
            "rate_hz",
            "published_hz",
            "bytes_per_s",
            "jitter_ms",
            "age_ms",
            "p99_age_ms",
            "lost",
            "dropped");

    @Parameters(paramLabel = "TOPIC", description = "A ROS name such as /imu, or a DDS topic.")
    private String topic = "";

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End after S seconds, with status 1 if no sample came.")
    private @Nullable Duration duration;

    @Option(
            names = "--hlog",
            paramLabel = "FILE",
            description = "Write each second's ages and periods as an HdrHistogram log, in nanoseconds.")
    private @Nullable Path logPath;

    @Option(names = "--plot", paramLabel = "FILE.svg", description = "At the end, draw percentiles and a timeline.")
    private @Nullable Path plotPath;

    @Option(names = "--force", description = "Replace those files if they exist.")
    private boolean force;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    private boolean hasHeading;
    private boolean hasBlamedClocks;

    HzCommand() {}

    @Override
    void execute() {
        OutputFile logFile = logPath == null ? null : new OutputFile("--hlog", logPath, force);
        OutputFile plotFile = plotPath == null ? null : plotFile(plotPath);
        types.catalog();
        Measurement measurement = new Measurement();
        try (HistogramLog log = HistogramLog.open(logFile);
                Ros ros = node.join(domain);
                PeerTypes peerTypes = new PeerTypes(ros.participant(), types::find, PeerTypes.Use.READING)) {
            Wait wait = shell.waitOf(duration);
            Target target = Target.of(ros, node, topic, null);
            Reminder reminder = new Reminder(shell, target::silence);
            try {
                target.awaitExample(shell, wait, reminder)
                        .map(example -> TopicType.of(example, peerTypes, wait))
                        .ifPresent(type -> measure(target, type, wait, reminder, measurement, log));
            } finally {
                // Ctrl-C also ends whatever reads the output, and that must not cost the plot.
                if (plotFile != null && measurement.hasSamples()) {
                    plotFile.write(
                            FlowPlot.of(target.name().shown(), measurement).getBytes(StandardCharsets.UTF_8));
                }
            }
            printSummary(measurement.total().figures());
            long unlogged = measurement.total().flow().negativeAges();
            if (logFile != null && unlogged > 0) {
                shell.say("%s lacks %d of the ages, since it cannot hold negative ones".formatted(logPath, unlogged));
            }
            if (!measurement.hasSamples() && !shell.isSignalled()) {
                throw CommandFailure.notDone(target.silence());
            }
        }
    }

    private OutputFile plotFile(Path path) {
        if (!path.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw CommandFailure.badInput("--plot draws SVG, so it needs a name that ends in .svg, not " + path);
        }
        if (logPath != null
                && logPath.toAbsolutePath()
                        .normalize()
                        .equals(path.toAbsolutePath().normalize())) {
            throw CommandFailure.badInput("--hlog and --plot need a file each");
        }
        return new OutputFile("--plot", path, force);
    }

    /** Another thread reports each interval, since the time that takes would add to the ages of the next. */
    private void measure(
            Target target, TopicType type, Wait wait, Reminder reminder, Measurement measurement, HistogramLog log) {
        QosOptions qos = new QosOptions();
        qos.durability = Durability.VOLATILE; // A history would come in a burst, and is not the flow.
        long startNs = System.nanoTime();
        Observer.Handler counter = (_, payload, info) -> measurement.add(
                System.nanoTime() - startNs,
                payload.capacity(),
                info.sourceTimestampNs(),
                info.receptionTimestampNs(),
                info.ageNs());
        try (Reporter reporter = new Reporter();
                Subscription subscription = new Subscription(target, type, qos, domain, shell)) {
            while (!wait.isOver()) {
                long startMs = System.currentTimeMillis();
                Wait second = shell.waitOf(REPORT_INTERVAL);
                while (!second.isOver() && !wait.isOver()) {
                    if (!subscription.poll(counter)) {
                        measurement.onCaughtUp();
                    }
                }
                long endMs = System.currentTimeMillis();
                Measurement.Interval interval = measurement.endInterval(
                        System.nanoTime() - startNs, subscription.lost(), subscription.dropped());
                boolean isWhole = !wait.isOver();
                if (reminder.unless(measurement.hasSamples())) {
                    reporter.submit(() -> {
                        interval.flow().appendTo(log, startMs, endMs);
                        blameClocks(interval.clockSkewNs());
                        if (isWhole) {
                            printProgress(interval.figures());
                        }
                    });
                }
            }
        }
    }

    private void blameClocks(long skewNs) {
        if (skewNs != 0 && !hasBlamedClocks) {
            hasBlamedClocks = true;
            shell.say(Clocks.describe(skewNs) + ": ages are right only between hosts whose clocks are synchronized");
        }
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

    private void printSummary(Map<String, Object> figures) {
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
