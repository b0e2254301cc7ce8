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
import dev.gyre.recorder.RecordOptions;
import dev.gyre.recorder.Recorder;
import dev.gyre.recorder.TopicTally;
import dev.gyre.ros2.Ros;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Records topics to a file until its time is up or a signal comes. */
@Command(
        name = "record",
        description = "Record topics to an MCAP file that ros2 bag and Foxglove open.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre record /imu /tf_static -o run.mcap",
            "  gyre record --all -o run.mcap --duration 60 --force",
            "  gyre record Square -o shapes.mcap --types shape.idl"
        })
public final class RecordCommand implements Runnable {
    @Parameters(paramLabel = "TOPIC", description = "A ROS name such as /imu, or a DDS topic. It may appear later.")
    private List<String> topics = new ArrayList<>();

    @Option(
            names = {"-a", "--all"},
            description = "Every topic, except ROS's services, actions and hidden topics.")
    private boolean all;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The file to write.")
    private Path file = Path.of("");

    @Option(names = "--force", description = "Replace FILE if it exists.")
    private boolean force;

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
        List<TopicName> named = topics.stream()
                .map(topic -> TopicName.parse(topic, null))
                .distinct()
                .toList();
        RecordOptions options = options(named);
        var reporter = new Reporter(domain);
        try (Ros ros = domain.join(List.of())) {
            Recorder recorder = open(ros, options);
            long startNs = System.nanoTime();
            Consumer<Results> figures = results ->
                    results.count("bytes", recorder.bytes()).decimal("seconds", Reporter.seconds(since(startNs)));
            try (recorder) {
                record(recorder, startNs, reporter, figures);
            } catch (BagException e) {
                reporter.summary(recorder.tallies(), figures);
                throw CommandFailure.notDone(e.getMessage() + "; the messages before that can be played");
            }
            reporter.summary(recorder.tallies(), figures);
            judge(named, recorder.tallies());
        }
    }

    private RecordOptions options(List<TopicName> named) {
        if (named.isEmpty() && !all) {
            throw CommandFailure.badInput("name a topic to record, or give --all");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(file)) {
            throw CommandFailure.badInput(
                    "'%s' is not a regular file: give -o a name such as run.mcap".formatted(file));
        }
        if (Files.exists(file) && !force) {
            throw CommandFailure.badInput(file + " exists already: choose another name, or replace it with --force");
        }
        Set<String> names = named.stream().map(TopicName::dds).collect(Collectors.toSet());
        RecordOptions ordinary = RecordOptions.allTopics();
        RecordOptions options = RecordOptions.topicsMatching(
                        topic -> names.contains(topic) || (all && ordinary.includes(topic)))
                .types(types.paths())
                .overwrite(force);
        return types.defaultExtensibility().map(options::defaultExtensibility).orElse(options);
    }

    private Recorder open(Ros ros, RecordOptions options) {
        try {
            return Recorder.open(ros.participant(), file, options);
        } catch (BagException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }

    private void record(Recorder recorder, long startNs, Reporter reporter, Consumer<Results> figures) {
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
        }
    }

    private static void judge(List<TopicName> named, List<TopicTally> tallies) {
        if (Reporter.messages(tallies) == 0) {
            String topic = named.isEmpty() ? "" : " " + named.getFirst().shown();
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
