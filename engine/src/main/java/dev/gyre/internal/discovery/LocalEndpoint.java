package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.protocol.Match;
import dev.gyre.internal.protocol.RtpsReader;
import dev.gyre.internal.protocol.RtpsWriter;
import dev.gyre.internal.protocol.Signal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the application's writers or readers, as discovery sees it. */
public final class LocalEndpoint {
    private static final long LAST_SAMPLES_GRACE_NS = 100_000_000;

    final EndpointAnnouncement announcement;
    final byte[] payload;
    final Counters counters;

    /** The peers that have been counted as incompatible, so that announcing again does not count them again. */
    final Set<Guid> incompatible = new HashSet<>();

    /** The number of the SEDP change that announces it. */
    long announcementSn;

    private final Set<Guid> matches = new HashSet<>();
    private final Signal changed = new Signal();
    private @Nullable RtpsWriter writer;
    private @Nullable RtpsReader reader;
    private volatile int matched;
    private volatile boolean isRegistered;

    /** Throws {@link IllegalArgumentException} if the QoS does not suit the type, or is too long to announce. */
    public LocalEndpoint(
            Guid guid, boolean isWriter, String topic, DataType<?, ?, ?> type, Qos qos, Counters counters) {
        List<DataRepresentation> wanted =
                qos.representations().isEmpty() ? type.representations() : qos.representations();
        if (!type.representations().containsAll(wanted)) {
            throw new IllegalArgumentException(
                    "The QoS asks for %s, but %s has only %s".formatted(wanted, type.name(), type.representations()));
        }
        Qos announced = QosParameters.withRepresentations(qos, isWriter ? wanted.subList(0, 1) : wanted);
        this.announcement = new EndpointAnnouncement(
                guid, isWriter, topic, type.name(), announced, FixedPolicies.DEFAULTS, Locators.NONE);
        this.payload = announcement.encode();
        this.counters = counters;
    }

    public Guid guid() {
        return announcement.guid();
    }

    /** The one that a writer uses. */
    public DataRepresentation representation() {
        return announcement.qos().representations().getFirst();
    }

    /** Says where its matches go, before it is added to discovery. */
    public void drive(RtpsWriter writer) {
        this.writer = writer;
    }

    public void drive(RtpsReader reader) {
        this.reader = reader;
    }

    public int matched() {
        return matched;
    }

    /** Whether it has been announced, and matched with all that was known then. */
    public boolean isRegistered() {
        return isRegistered;
    }

    /** Raised when {@link #matched()} or {@link #isRegistered()} changes. */
    public Signal changed() {
        return changed;
    }

    void onRegistered() {
        isRegistered = true;
        changed.raise();
    }

    boolean isMatchedWith(Guid other) {
        return matches.contains(other);
    }

    /** Returns whether the match is new. */
    boolean match(Match match) {
        if (writer != null) {
            writer.match(match);
        } else if (reader != null) {
            reader.match(match);
        }
        boolean isNew = matches.add(match.guid());
        publishCount();
        return isNew;
    }

    void confirm(Guid bestEffortReader) {
        if (writer != null) {
            writer.confirm(bestEffortReader);
        }
    }

    void unmatch(Guid other) {
        if (!matches.remove(other)) {
            return;
        }
        if (writer != null) {
            writer.unmatch(other);
        } else if (reader != null) {
            reader.retire(other, LAST_SAMPLES_GRACE_NS);
        }
        publishCount();
    }

    void forgetAll() {
        matches.clear();
        publishCount();
    }

    private void publishCount() {
        matched = matches.size();
        changed.raise();
    }
}
