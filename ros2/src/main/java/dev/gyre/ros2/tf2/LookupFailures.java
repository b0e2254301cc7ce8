package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;

import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.tf2.TransformException.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out why a lookup fails. */
final class LookupFailures {
    private static final int MAX_NAMES_LISTED = 20;

    private final FrameTable frames;
    private final CharSequence targetName;
    private final CharSequence sourceName;

    LookupFailures(FrameTable frames, CharSequence targetName, CharSequence sourceName) {
        this.frames = frames;
        this.targetName = targetName;
        this.sourceName = sourceName;
    }

    static String quoted(CharSequence name) {
        return "'" + Log.printable(name.toString()) + "'";
    }

    static String link(CharSequence parent, CharSequence child) {
        return quoted(parent) + " -> " + quoted(child);
    }

    /** Returns null if the lookup would succeed by now. */
    @Nullable
    TransformException at(long timeNs) {
        Frame target = frames.find(targetName);
        Frame source = frames.find(sourceName);
        if (target == null || source == null) {
            return unknown(target == null ? targetName : sourceName);
        }
        long resolvedNs = FramePaths.resolve(target, source, timeNs);
        long atNs = resolvedNs == FramePaths.NEVER ? LATEST : resolvedNs;
        if (Math.max(FramePaths.depth(target, atNs), FramePaths.depth(source, atNs)) > FramePaths.MAX_DEPTH) {
            return failure(
                    Reason.LOOP, "the links above them form a loop, or number more than " + FramePaths.MAX_DEPTH);
        }
        TransformException failure = gap(target, source, atNs, timeNs == LATEST);
        return FramePaths.exists(target, source, timeNs) ? null : failure;
    }

    private TransformException unknown(CharSequence name) {
        List<String> known = frames.stream().map(frame -> frame.name).sorted().toList();
        if (known.isEmpty()) {
            return failure(Reason.UNKNOWN_FRAME, "no transform has arrived at all");
        }
        return failure(
                Reason.UNKNOWN_FRAME,
                "no transform names the frame " + quoted(name) + ". The frames are "
                        + known.stream()
                                .limit(MAX_NAMES_LISTED)
                                .map(LookupFailures::quoted)
                                .collect(Collectors.joining(", "))
                        + (known.size() > MAX_NAMES_LISTED
                                ? " and " + (known.size() - MAX_NAMES_LISTED) + " more"
                                : ""));
    }

    private TransformException gap(Frame target, Frame source, long timeNs, boolean isLatest) {
        Frame ancestor = FramePaths.commonAncestor(target, source, LATEST);
        if (ancestor == null) {
            return separate(target, source, LATEST);
        }
        // Each climb ends at a root or at a link that lacks the time. Above the common ancestor that matters only if a
        // frame had another parent then.
        List<Frame> ends = Stream.of(source, target)
                .map(start -> upwards(start, timeNs).getLast())
                .toList();
        List<Frame> above = upwards(ancestor, LATEST);
        return lacking(ends.stream().filter(end -> !above.contains(end)), timeNs)
                .or(() -> lacking(ends.stream(), timeNs))
                .map(link -> outOfRange(link, timeNs, isLatest))
                .orElseGet(() -> separate(target, source, timeNs));
    }

    /** Prefers a link for which the time is too old, since waiting will not mend that. */
    private static Optional<FrameLink> lacking(Stream<Frame> children, long timeNs) {
        return children.map(Frame::describe)
                .filter(Objects::nonNull)
                .filter(link -> !link.isStatic() && (timeNs < link.oldestNs() || timeNs > link.newestNs()))
                .min(Comparator.comparing(link -> timeNs > link.newestNs()));
    }

    private TransformException outOfRange(FrameLink link, long timeNs, boolean isLatest) {
        boolean isTooOld = timeNs < link.oldestNs();
        long endNs = isTooOld ? link.oldestNs() : link.newestNs();
        return failure(
                isTooOld ? Reason.TOO_OLD : Reason.TOO_NEW,
                "the time %s%s is %s s %s transform of %s, at %s"
                        .formatted(
                                Stamps.seconds(timeNs),
                                isLatest ? ", the latest that all the links between them have reached," : "",
                                Stamps.seconds(Math.abs(timeNs - endNs)),
                                isTooOld ? "before the oldest" : "after the newest",
                                link,
                                Stamps.seconds(endNs)));
    }

    private TransformException separate(Frame target, Frame source, long timeNs) {
        return failure(
                Reason.NOT_CONNECTED,
                "they are in separate trees%s, whose roots are %s and %s"
                        .formatted(
                                timeNs == LATEST ? "" : " at " + Stamps.seconds(timeNs),
                                quoted(upwards(source, timeNs).getLast().name),
                                quoted(upwards(target, timeNs).getLast().name)));
    }

    private static List<Frame> upwards(Frame start, long timeNs) {
        List<Frame> chain = new ArrayList<>();
        for (Frame frame = start;
                frame != null && chain.size() <= FramePaths.MAX_DEPTH;
                frame = frame.parentAt(timeNs)) {
            chain.add(frame);
        }
        return chain;
    }

    private TransformException failure(Reason reason, String cause) {
        return new TransformException(
                reason, "No transform from " + quoted(sourceName) + " to " + quoted(targetName) + ": " + cause);
    }
}
