package dev.gyre.internal.cli.bag;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.recorder.BagSelection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that choose a part of a bag. The command's first parameter is the bag. */
final class SelectionOptions {
    @Option(
            names = "--topics",
            paramLabel = "TOPIC",
            arity = "1..*",
            parameterConsumer = ValueList.class,
            description = "Only these topics: names, or regular expressions that match a whole name.")
    private List<String> topics = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "TOPIC",
            arity = "1..*",
            parameterConsumer = ValueList.class,
            description = "Not these topics: names or regular expressions.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--start-offset",
            paramLabel = "S",
            converter = Converters.Offset.class,
            description = "Start this many seconds into the bag.")
    private Duration startOffset = Duration.ZERO;

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End after this many seconds of the bag.")
    private Duration duration = Qos.INFINITE;

    BagSelection selection(List<String> moreTopics) {
        return BagSelection.all()
                .topics(Stream.concat(topics.stream(), moreTopics.stream()).toList())
                .exclude(excluded)
                .startOffset(startOffset)
                .duration(duration);
    }
}
