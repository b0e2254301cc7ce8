package dev.gyre.internal.cli.bag;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagWriterOptions;
import dev.gyre.recorder.RecordOptions;
import dev.gyre.recorder.Recorder;
import dev.gyre.recorder.TopicTally;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Records topics to a bag until its time is up or a signal comes. */
@Command(
        name = "record",
        description = "Record topics to an MCAP file that ros2 bag and Foxglove open.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre record /imu /tf_static -o run.mcap",
            "  gyre record --all -o run.mcap --duration 60 --force",
            "  gyre record -e '^/camera/' -o run --compression zstd --split-size 2G",
            "  gyre record --all -o incidents --snapshot 30",
            "  gyre record Square -o shapes.mcap --types shape.idl"
        })
public final class RecordCommand implements Runnable {
    private static final long MIN_SNAPSHOT_MEMORY = 64 << 10;

    @Parameters(paramLabel = "TOPIC", description = "A ROS name such as /imu, or a DDS topic. It may appear later.")
    private List<String> topics = new ArrayList<>();

    @Option(
            names = {"-a", "--all"},
            description = "Every topic, except ROS's services, actions and hidden topics.")
    private boolean all;

    @Option(
            names = {"-e", "--regex"},
            paramLabel = "REGEX",
            converter = Converters.Regex.class,
            description = "Those of all topics in whose name this is found, such as '^/camera/'.")
    private List<Pattern> expressions = new ArrayList<>();

    @Option(
            names = "--exclude-regex",
            paramLabel = "REGEX",
            converter = Converters.Regex.class,
            description = "Leave out the topics in whose name this is found.")
    private List<Pattern> exclusions = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Option(
            names = "--sync-interval",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Force messages to the disk this often, which bounds what a power cut loses. Default: 1.")
    private Duration syncInterval = BagWriterOptions.defaults().syncInterval();

    @Option(
            names = "--use-sim-time",
            description = "Stamp messages with the time of /clock, and wait until that ticks.")
    private boolean usesSimTime;

    @Option(
            names = "--snapshot",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description =
                    "Keep the last S seconds in memory, and write them on SIGUSR1 or a call of /gyre_recorder/snapshot. BAG is then a directory.")
    private @Nullable Duration snapshot;

    @Option(
            names = "--snapshot-memory",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The memory for those seconds. Default: 256M.")
    private @Nullable Long snapshotMemory;

    @Option(
            names = "--node-name",
            paramLabel = "NAME",
            description = "The node that offers the snapshot service. Default: gyre_recorder.")
    private String nodeName = "gyre_recorder";

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Stop after this many seconds. Default: at SIGINT or SIGTERM.")
    private Duration duration = Qos.INFINITE;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private DomainOptions domain = new DomainOptions();

    RecordCommand() {}

    @Override
    public void run() {
        if (snapshot != null) {
            SnapshotRequests.handleSignal();
        }
        List<TopicName> named = topics.stream()
                .map(topic -> TopicName.parse(topic, null))
                .distinct()
                .toList();
        RecordOptions options = options(named);
        var reporter = new Reporter(domain);
        try (Ros ros = domain.join(List.of())) {
            Node node = snapshot == null ? null : node(ros);
            Recorder recorder = open(ros, options);
            long startNs = System.nanoTime();
            Consumer<Results> figures = results ->
                    results.count("bytes", recorder.bytes()).decimal("seconds", Reporter.seconds(since(startNs)));
            try (recorder) {
                if (usesSimTime) {
                    Messages.print("recording begins when /clock ticks");
                }
                Runnable serve =
                        node == null ? () -> {} : new SnapshotRequests(ros, node, recorder, domain.isJson())::poll;
                record(recorder, serve, startNs, reporter, figures);
            } catch (BagException e) {
                reporter.summary(recorder.tallies(), figures);
                throw CommandFailure.notDone(e.getMessage() + "; the messages before that can be played");
            }
            reporter.summary(recorder.tallies(), figures);
            if (snapshot != null && recorder.bytes() == 0 && !recorder.tallies().isEmpty()) {
                Messages.print("no snapshot was asked for, so %s is empty".formatted(output.path()));
            } else {
                judge(named, recorder.tallies());
            }
        }
    }

    private RecordOptions options(List<TopicName> named) {
        if (named.isEmpty() && expressions.isEmpty() && !all) {
            throw CommandFailure.badInput("name a topic to record, or give --all or --regex");
        }
        if (snapshotMemory != null && (snapshot == null || snapshotMemory < MIN_SNAPSHOT_MEMORY)) {
            throw CommandFailure.badInput(
                    "--snapshot-memory needs --snapshot, and a size of at least 64k, such as 500M");
        }
        Predicate<String> selected = named.stream().map(TopicName::dds).collect(Collectors.toSet())::contains;
        for (Pattern expression : expressions) {
            selected = selected.or(RecordOptions.topicsFoundBy(expression)::includes);
        }
        RecordOptions options = RecordOptions.topicsMatching(
                        all ? selected.or(RecordOptions.allTopics()::includes) : selected)
                .types(types.paths())
                .output(output.checked(snapshot != null).syncInterval(syncInterval))
                .useSimTime(usesSimTime);
        for (Pattern exclusion : exclusions) {
            options = options.exclude(exclusion);
        }
        options = snapshot == null ? options : options.snapshot(snapshot);
        options = snapshotMemory == null ? options : options.snapshotMemory(snapshotMemory);
        return types.defaultExtensibility().map(options::defaultExtensibility).orElse(options);
    }

    private Node node(Ros ros) {
        try {
            return ros.node(nodeName, NodeOptions.defaults().standardServices(false));
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }

    private Recorder open(Ros ros, RecordOptions options) {
        try {
            return Recorder.open(ros.participant(), output.path(), options);
        } catch (BagException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }

    private void record(Recorder recorder, Runnable serve, long startNs, Reporter reporter, Consumer<Results> figures) {
        long shownBytes = 0;
        for (Duration left = duration;
                left.isPositive() && !Shutdown.isRequested();
                left = duration.minus(since(startNs))) {
            if (reporter.isProgressDue() && recorder.bytes() != shownBytes) {
                shownBytes = recorder.bytes();
                List<TopicTally> tallies = recorder.tallies();
                String text = String.format(
                        Locale.ROOT,
                        "%d s, %.1f MiB, %s",
                        since(startNs).toSeconds(),
                        recorder.bytes() / (double) (1 << 20),
                        Words.count(tallies.size(), "topic"));
                reporter.progress(text, tallies, figures);
            }
            recorder.record(left.compareTo(Reporter.SLICE) < 0 ? left : Reporter.SLICE);
            serve.run();
        }
    }

    private void judge(List<TopicName> named, List<TopicTally> tallies) {
        if (Reporter.messages(tallies) == 0) {
            String topic = named.isEmpty() ? "" : " " + named.getFirst().shown();
            if (usesSimTime && tallies.isEmpty()) {
                topic = " /clock";
            }
            throw CommandFailure.notDone("no message arrived: 'gyre doctor%s' finds out why".formatted(topic));
        }
        for (TopicName name : named) {
            if (tallies.stream()
                    .noneMatch(tally ->
                            tally.topic().equals(TopicName.ofDds(name.dds()).shown()))) {
                Messages.print(
                        "warning: nothing published %s: 'gyre doctor %1$s' finds out why".formatted(name.shown()));
            }
        }
        if (Reporter.lost(tallies) > 0) {
            Messages.print(
                    "warning: %d messages were lost: the network dropped them, or their publishers replaced them before they could be recorded"
                            .formatted(Reporter.lost(tallies)));
        }
    }

    private static Duration since(long startNs) {
        return Duration.ofNanos(System.nanoTime() - startNs);
    }
}
