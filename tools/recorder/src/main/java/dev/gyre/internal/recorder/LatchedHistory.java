package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Qos;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;

/**
 * Finds what the durable writers held at some time in a bag. It looks back in steps that grow, and no further than it
 * takes to fill each history, so that a busy durable topic such as /rosout does not make it read all that went before.
 */
final class LatchedHistory {
    private static final long FIRST_STEP_NS = TimeUnit.SECONDS.toNanos(1);
    private static final int STEP_GROWTH = 4;

    /** The log times of the latest messages that have been found, as many as the writer keeps. */
    private final PriorityQueue<Long> timesNs = new PriorityQueue<>();

    private final Outlet outlet;
    private final int depth;

    /** What is older has outlived its lifespan, or is before the bag. */
    private final long earliestNs;

    private LatchedHistory(Outlet outlet, Qos qos, long bagStartNs, long atNs) {
        this.outlet = outlet;
        depth = qos.depth();
        earliestNs = atNs - Math.min(qos.lifespan().toNanos(), atNs - bagStartNs);
    }

    /** For each durable channel, the log time from which its messages make up what was held just before a time. */
    static Map<StoredChannel, Long> startsBefore(long atNs, StoredBag bag, List<Outlet> outlets) {
        List<LatchedHistory> histories = outlets.stream()
                .flatMap(outlet -> outlet.writer()
                        .filter(writer -> writer.qos().durability() != Durability.VOLATILE)
                        .map(writer -> new LatchedHistory(outlet, writer.qos(), bag.startTimeNs(), atNs)))
                .toList();
        // The depth of a keyed topic is for each instance, and any instance may be last written at the bag's start.
        List<LatchedHistory> unfilled = new ArrayList<>(histories);
        unfilled.removeIf(history -> history.outlet.channels().getFirst().isKeyed());
        long untilNs = atNs;
        for (double stepNs = FIRST_STEP_NS; !unfilled.isEmpty(); stepNs *= STEP_GROWTH) {
            long fromNs = untilNs - Math.min((long) stepNs, untilNs - bag.startTimeNs());
            search(bag, unfilled, fromNs, untilNs - 1);
            unfilled.removeIf(history -> history.isFull() || fromNs <= history.earliestNs);
            untilNs = fromNs;
        }
        var starts = new IdentityHashMap<StoredChannel, Long>();
        for (LatchedHistory history : histories) {
            long startNs = history.isFull() ? history.timesNs.element() : history.earliestNs;
            history.outlet.channels().forEach(channel -> starts.put(channel, startNs));
        }
        return starts;
    }

    private static void search(StoredBag bag, List<LatchedHistory> histories, long firstNs, long lastNs) {
        var byChannel = new IdentityHashMap<StoredChannel, LatchedHistory>();
        histories.forEach(history -> history.outlet.channels().forEach(channel -> byChannel.put(channel, history)));
        try (StoredCursor cursor = bag.messages(byChannel.keySet(), firstNs, lastNs)) {
            while (cursor.next()) {
                Objects.requireNonNull(byChannel.get(cursor.channel())).add(cursor.logTimeNs());
            }
        }
    }

    private void add(long timeNs) {
        if (timeNs >= earliestNs) {
            timesNs.add(timeNs);
        }
        if (timesNs.size() > depth) {
            timesNs.remove();
        }
    }

    private boolean isFull() {
        return timesNs.size() == depth;
    }
}
