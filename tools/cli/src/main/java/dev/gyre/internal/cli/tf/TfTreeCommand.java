package dev.gyre.internal.cli.tf;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.cli.watch.NodeCommand;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.tf2.FrameLink;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformListener;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the frames that transforms name, each under its parent. */
@Command(
        name = "tree",
        description = "Listen for transforms, and print the tree of frames. With --json, each line is a link.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre tf tree", "  gyre tf tree --ros-args -r /tf:=/a/tf -r /tf_static:=/a/tf_static"})
final class TfTreeCommand extends NodeCommand {
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);

    /** Long enough to see a link of 1 Hz. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private record Indented(FrameLink link, String indent) {}

    @Option(
            names = "--wait",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Listen for S seconds. Default: until no frame has been new for 2 s, and 10 s at most.")
    private @Nullable Duration time;

    private int linksSeen;
    private long newsNs;

    @Override
    protected void perform() {
        asNode((_, node) -> show(TransformListener.open(node).buffer()));
    }

    private void show(TransformBuffer buffer) {
        Duration limit = Objects.requireNonNullElse(time, MAX_WAIT);
        shell().waitOf(limit).until(() -> time == null && hasSettled(buffer));
        List<FrameLink> links = buffer.links();
        if (links.isEmpty() && !shell().isSignalled()) {
            throw CommandFailure.notDone(
                    "no transform came in %s s: 'gyre doctor' says why, if there is a publisher of /tf or /tf_static"
                            .formatted(Words.seconds(limit)));
        }
        if (isJson()) {
            links.forEach(link -> shell().printJson(keysOf(link)));
        } else {
            printTrees(links);
        }
    }

    private boolean hasSettled(TransformBuffer buffer) {
        int links = buffer.links().size();
        if (links != linksSeen) {
            linksSeen = links;
            newsNs = System.nanoTime();
        }
        return links > 0 && System.nanoTime() - newsNs > SETTLING.toNanos();
    }

    private void printTrees(List<FrameLink> links) {
        Set<String> children = links.stream().map(FrameLink::child).collect(Collectors.toSet());
        TreeMap<String, List<FrameLink>> unprinted =
                links.stream().collect(Collectors.groupingBy(FrameLink::parent, TreeMap::new, Collectors.toList()));
        for (String parent : List.copyOf(unprinted.keySet())) {
            if (!children.contains(parent)) {
                printTree(parent, unprinted);
            }
        }
        while (!unprinted.isEmpty()) { // Frames that changed parents can leave a loop, which has no root.
            printTree(unprinted.firstKey(), unprinted);
        }
    }

    private void printTree(String root, Map<String, List<FrameLink>> unprinted) {
        shell().print(Terminal.printable(root));
        Deque<Indented> stack = new ArrayDeque<>();
        String frame = root;
        String indent = "";
        while (true) {
            for (FrameLink link : unprinted.getOrDefault(frame, List.of()).reversed()) {
                stack.push(new Indented(link, indent + "  "));
            }
            unprinted.remove(frame);
            if (stack.isEmpty()) {
                return;
            }
            Indented next = stack.pop();
            frame = next.link.child();
            indent = next.indent;
            shell().print(indent + Terminal.printable(frame) + "  (" + describe(next.link) + ")");
        }
    }

    private static String describe(FrameLink link) {
        if (link.isStatic()) {
            return "static";
        }
        String rate = link.size() == 1 ? "once" : String.format(Locale.ROOT, "%.1f Hz", link.rateHz());
        return rate + ", newest " + Stamps.seconds(link.newestNs());
    }

    private static Map<String, Object> keysOf(FrameLink link) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("parent", link.parent());
        keys.put("child", link.child());
        keys.put("static", link.isStatic());
        keys.put("rate_hz", link.rateHz());
        keys.put("oldest_ns", link.oldestNs());
        keys.put("newest_ns", link.newestNs());
        return keys;
    }
}
