package dev.gyre.internal.recorder;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a player publishes in one pass: what durable topics held at the excerpt's start, and then the
 * excerpt. Its times count from that start.
 */
final class Playlist implements AutoCloseable {
    /** A loop over messages that were all logged at once comes round after this. */
    private static final long INSTANT_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private final StoredBag bag;
    private final List<StoredChannel> channels;
    private final Excerpt excerpt;
    private final Map<StoredChannel, Long> latchedStarts;
    private @Nullable StoredCursor cursor;
    private boolean isLatched;

    // The excerpt's messages that have been read in this pass.
    private long count;
    private long firstDueNs;
    private long dueNs;

    Playlist(StoredBag bag, Excerpt excerpt, List<Outlet> outlets) {
        this.bag = bag;
        this.excerpt = excerpt;
        channels =
                outlets.stream().flatMap(outlet -> outlet.channels().stream()).toList();
        latchedStarts = excerpt.firstNs() > bag.startTimeNs()
                ? LatchedHistory.startsBefore(excerpt.firstNs(), bag, outlets)
                : Map.of();
    }

    /** Goes to before the first message. */
    void rewind() {
        close();
        cursor = bag.messages(latchedStarts, excerpt.firstNs() - 1);
        isLatched = true;
        count = 0;
        dueNs = 0;
    }

    boolean next() {
        if (isLatched) {
            if (!latchedStarts.isEmpty() && message().next()) {
                return true;
            }
            close();
            cursor = bag.messages(channels, excerpt.firstNs(), excerpt.lastNs());
            isLatched = false;
        }
        if (!message().next()) {
            return false;
        }
        dueNs = message().logTimeNs() - excerpt.firstNs();
        firstDueNs = count++ == 0 ? dueNs : firstDueNs;
        return true;
    }

    StoredCursor message() {
        return Objects.requireNonNull(cursor);
    }

    /** Whether the message is from before the excerpt. */
    boolean isLatched() {
        return isLatched;
    }

    long dueNs() {
        return dueNs;
    }

    /** Whether the pass so far has had no message of the excerpt itself. */
    boolean isEmpty() {
        return count == 0;
    }

    long lengthNs() {
        return Math.min(excerpt.lastNs(), bag.endTimeNs()) - excerpt.firstNs();
    }

    /** At the end of a pass, when the next starts. A bag ends with a message, so a usual interval is left after that. */
    long periodNs() {
        if (excerpt.lastNs() < bag.endTimeNs()) {
            return lengthNs() + 1;
        }
        return lengthNs() + (dueNs > firstDueNs ? (dueNs - firstDueNs) / (count - 1) : INSTANT_PERIOD_NS);
    }

    @Override
    public void close() {
        if (cursor != null) {
            cursor.close();
        }
    }
}
