package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.SampleFormat;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.cli.watch.Counts;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagSelection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a bag's messages. */
@Command(
        name = "cat",
        description = "Print a bag's messages as echo does. With --json, each line is the message itself.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre bag cat run.mcap /chatter",
            "  gyre bag cat run.mcap /imu --field angular_velocity.z --start-offset 60",
            "  gyre bag cat run.mcap --exclude '/camera/.*' --json --meta"
        })
final class CatCommand extends ReadingCommand {
    @Parameters(index = "1..*", paramLabel = "TOPIC", description = "As for --topics. Default: every topic.")
    private List<String> topics = new ArrayList<>();

    @Mixin
    private SelectionOptions part = new SelectionOptions();

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "End after N messages.")
    private @Nullable Integer count;

    @Option(names = "--once", description = "End after one message.")
    private boolean once;

    @Option(names = "--field", paramLabel = "PATH", description = "Print only this part, such as poses[0].position.")
    private @Nullable String field;

    @Option(
            names = {"-f", "--full-length"},
            description = "Print long arrays whole in YAML too.")
    private boolean fullLength;

    @Option(names = "--meta", description = "Put each message under 'message', beside its topic, type and times.")
    private boolean meta;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Override
    void read(Bag bag) {
        types.catalog();
        BagSelection selection = part.selection(topics);
        List<BagChannel> channels = checked(() -> bag.channels(selection));
        var format = new SampleFormat(json, fullLength);
        var trees = new MessageTrees(channels, types, format, field);
        boolean namesTopics = !json
                && !meta
                && channels.stream().map(BagChannel::topic).distinct().count() > 1;
        long wanted = once ? 1 : count == null ? Long.MAX_VALUE : count;
        long refused = 0;
        try (BagCursor cursor = bag.messages(selection)) {
            for (long printed = 0; printed < wanted && !Shutdown.isRequested() && cursor.next(); ) {
                String heading = namesTopics ? heading(bag, cursor) : "";
                if (trees.read(
                        cursor.channel(),
                        cursor.payload(),
                        tree -> Terminal.println(heading + format.text(meta ? withMeta(cursor, tree) : tree)))) {
                    printed++;
                } else {
                    refused++;
                }
            }
        }
        if (refused > 0) {
            throw CommandFailure.notDone(Words.count(refused, "message") + " could not be decoded");
        }
    }

    /** It is a comment, so the document is still the message alone. */
    private static String heading(Bag bag, BagCursor cursor) {
        return String.format(
                Locale.ROOT,
                "# %s at %.6f s%n",
                Terminal.printable(cursor.channel().topic()),
                (cursor.logTimeNs() - bag.startTimeNs()) / 1e9);
    }

    private static Map<String, @Nullable Object> withMeta(BagCursor cursor, @Nullable Object tree) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        entry.put("topic", cursor.channel().topic());
        entry.put("type", cursor.channel().type());
        entry.put("log_time_ns", cursor.logTimeNs());
        entry.put("publish_time_ns", cursor.publishTimeNs());
        entry.put("message", tree);
        return entry;
    }
}
