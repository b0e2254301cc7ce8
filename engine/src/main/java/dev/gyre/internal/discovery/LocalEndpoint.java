package dev.gyre.internal.discovery;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.status.Statuses;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One of the application's writers or readers, as discovery sees it. */
public final class LocalEndpoint {
    private static final long LAST_SAMPLES_GRACE_NS = 100_000_000;

    final Counters counters;

    Description description;

    /** The number of the SEDP change that announces it. */
    long announcementSn;

    private final Map<Guid, Peer> matches = new ConcurrentHashMap<>(1);
    private final Signal changed = new Signal();
    private final Guid guid;

    /** Why each peer was last reported not to match, so that announcing the same again does not count again. */
    private @Nullable Map<Guid, String> lazyMismatches;

    private @Nullable Statuses statuses;
    private @Nullable RtpsWriter writer;
    private @Nullable RtpsReader reader;
    private volatile int matched;
    private volatile int reported;
    private volatile boolean isRegistered;

    public LocalEndpoint(Description description, Counters counters) {
        this.guid = description.announcement.guid();
        this.description = description;
        this.counters = counters;
    }

    public Guid guid() {
        return guid;
    }

    /** Other threads may ask only before it is added to discovery. */
    public Description description() {
        return description;
    }

    /** Says where its matches go, before it is added to discovery. */
    public void drive(RtpsWriter writer, Statuses statuses) {
        this.writer = writer;
        this.statuses = statuses;
    }

    public void drive(RtpsReader reader, Statuses statuses) {
        this.reader = reader;
        this.statuses = statuses;
    }

    public int matched() {
        return matched;
    }

    /** As {@link #matched()}, once the paths and the status agree with it too. A wait must not end before that. */
    public int reported() {
        return reported;
    }

    /** For any thread. */
    public Map<Guid, DataPath> paths() {
        Map<Guid, DataPath> paths = new HashMap<>();
        matches.forEach((other, peer) -> {
            DataPath tried = writer != null
                    ? writer.path(other)
                    : Objects.requireNonNull(reader).path(other);
            paths.put(other, tried == null ? peer.path() : tried);
        });
        return Map.copyOf(paths);
    }

    /** Whether its latest description has been announced, and matched with all that was known then. */
    public boolean isRegistered() {
        return isRegistered;
    }

    /** Raised when {@link #matched()} or {@link #isRegistered()} changes. */
    public Signal changed() {
        return changed;
    }

    EndpointAnnouncement announcement() {
        return description.announcement;
    }

    Statuses statuses() {
        return Objects.requireNonNull(statuses);
    }

    boolean hasReported(Guid other, String mismatch) {
        return lazyMismatches != null && mismatch.equals(lazyMismatches.get(other));
    }

    void noteMismatch(Guid other, String mismatch) {
        if (lazyMismatches == null) {
            lazyMismatches = new HashMap<>();
        }
        lazyMismatches.put(other, mismatch);
    }

    void forgetMismatch(Guid other) {
        if (lazyMismatches != null) {
            lazyMismatches.remove(other);
        }
    }

    void onRegistering() {
        isRegistered = false;
    }

    void onRegistered() {
        isRegistered = true;
        changed.raise();
    }

    boolean isMatchedWith(Guid other) {
        return matches.containsKey(other);
    }

    void match(Match match) {
        if (writer != null) {
            writer.match(match);
        } else if (reader != null) {
            reader.match(match);
        }
        matches.put(match.guid(), match.peer());
        report(match.guid());
    }

    void confirm(Guid bestEffortReader) {
        if (writer != null) {
            writer.confirm(bestEffortReader);
        }
    }

    void unmatch(Guid other) {
        if (matches.containsKey(other)) {
            if (writer != null) {
                writer.unmatch(other);
            } else if (reader != null) {
                reader.retire(other, LAST_SAMPLES_GRACE_NS);
            }
            matches.remove(other);
        }
        report(other);
    }

    void forgetAll() {
        matches.clear();
        publishCount();
        onReported();
    }

    /** It goes by the count, so a report that ran out of heap is made good by the next. */
    private void report(Guid lastPeer) {
        if (matches.size() != reported) {
            publishCount();
            statuses().onMatched(lastPeer, matched);
            onReported();
        }
    }

    private void publishCount() {
        matched = matches.size();
        counters.record().set(Gauge.MATCHED, matched);
    }

    private void onReported() {
        reported = matched;
        changed.raise();
    }
}
