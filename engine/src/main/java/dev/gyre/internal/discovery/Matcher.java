package dev.gyre.internal.discovery;

import dev.gyre.DataPath;
import dev.gyre.Durability;
import dev.gyre.Guid;
import dev.gyre.Reliability;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Matches each local endpoint with the known endpoints of its topic, each pair by itself. */
final class Matcher {
    /** An endpoint that can be reached, in this participant or another. */
    record Known(EndpointAnnouncement announcement, Peer peer, Route route) {}

    /** Follows the matches. It may be told the same again. */
    interface Listener {
        void onMatched(LocalEndpoint local, Match match);

        void onUnmatched();

        /** One of its endpoints has come, changed or gone. */
        void onChanged(String topic);
    }

    private static final class Topic {
        final List<LocalEndpoint> local = new ArrayList<>(1);
        final Map<Guid, Known> known = LinkedHashMap.newLinkedHashMap(2);
    }

    private final Map<String, Topic> topics = new LinkedHashMap<>();
    private final RefusedWriters refusedWriters;
    private final TypeDiscovery types;
    private final Listener listener;

    Matcher(RefusedWriters refusedWriters, TypeDiscovery types, Listener listener) {
        this.types = types;
        this.refusedWriters = refusedWriters;
        this.listener = listener;
    }

    List<LocalEndpoint> localEndpoints() {
        return topics.values().stream().flatMap(topic -> topic.local.stream()).toList();
    }

    /** Adds a local endpoint, or matches it again. */
    void put(LocalEndpoint endpoint) {
        Topic topic = topicOf(endpoint.announcement());
        if (!topic.local.contains(endpoint)) {
            topic.local.add(endpoint);
        }
        topic.known.values().forEach(known -> evaluate(endpoint, known));
    }

    /** Adds a known endpoint, or changes it. */
    void put(Known endpoint) {
        Topic topic = topicOf(endpoint.announcement);
        topic.known.put(endpoint.announcement.guid(), endpoint);
        topic.local.forEach(local -> evaluate(local, endpoint));
        listener.onChanged(endpoint.announcement.topicName());
    }

    /** Settles the matches that have been pending for an endpoint's type. */
    void onTypeChanged(EndpointAnnouncement endpoint) {
        Topic topic = topics.get(endpoint.topicName());
        Known known = topic == null ? null : topic.known.get(endpoint.guid());
        if (known != null) {
            put(known);
        }
    }

    List<EndpointAnnouncement> endpointsOf(String topicName) {
        Topic topic = topics.get(topicName);
        return topic == null
                ? List.of()
                : topic.known.values().stream().map(Known::announcement).toList();
    }

    Optional<Route> lastRouteTo(EndpointAnnouncement endpoint) {
        return Optional.ofNullable(topics.get(endpoint.topicName()))
                .map(topic -> topic.known.get(endpoint.guid()))
                .map(Known::route);
    }

    void remove(EndpointAnnouncement endpoint) {
        Topic topic = topicOf(endpoint);
        topic.known.remove(endpoint.guid());
        topic.local.removeIf(local -> local.guid().equals(endpoint.guid()));
        for (LocalEndpoint local : topic.local) {
            unmatch(local, endpoint.guid());
            local.forgetMismatch(endpoint.guid());
        }
        refusedWriters.removeAll(endpoint.guid());
        types.onRemoved(endpoint.guid());
        listener.onUnmatched();
        listener.onChanged(endpoint.topicName());
        if (topic.known.isEmpty() && topic.local.isEmpty()) {
            topics.remove(endpoint.topicName());
        }
    }

    private Topic topicOf(EndpointAnnouncement endpoint) {
        return topics.computeIfAbsent(endpoint.topicName(), _ -> new Topic());
    }

    private void evaluate(LocalEndpoint local, Known known) {
        EndpointAnnouncement own = local.announcement();
        EndpointAnnouncement other = known.announcement;
        if (own.isWriter() == other.isWriter()) {
            return;
        }
        EndpointAnnouncement writer = own.isWriter() ? own : other;
        EndpointAnnouncement reader = own.isWriter() ? other : own;
        if (!shouldMeet(writer, reader)) {
            unmatch(local, other.guid());
            return;
        }
        TypeVerdict verdict = types.judge(writer, reader);
        if (verdict.kind() == TypeVerdict.Kind.PENDING) {
            unmatch(local, other.guid());
            return;
        }
        var mismatch = Mismatch.of(writer, reader, verdict);
        if (mismatch.isNone()) {
            refusedWriters.remove(local.guid(), other.guid());
            local.forgetMismatch(other.guid());
            Match match = matchOf(local, known, writer, reader);
            local.match(match);
            listener.onMatched(local, match);
            return;
        }
        if (mismatch.isOnlyOfDefinitions() && waitsForAcknowledgments(known, reader)) {
            local.unmatch(other.guid());
            refusedWriters.put(local.guid(), matchOf(local, known, writer, reader));
        } else {
            unmatch(local, other.guid());
        }
        mismatch.reportTo(local);
    }

    private void unmatch(LocalEndpoint local, Guid other) {
        refusedWriters.remove(local.guid(), other);
        local.unmatch(other);
        listener.onUnmatched();
    }

    private static boolean shouldMeet(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        boolean isIgnored = isLocalPair(writer, reader)
                && (writer.qos().ignoreLocal() || reader.qos().ignoreLocal());
        return !isIgnored && Compatibility.sharePartition(writer.qos(), reader.qos());
    }

    private static boolean isLocalPair(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        return writer.guid().participant().equals(reader.guid().participant());
    }

    /** Whether it is a writer that may match whatever Gyre makes of its type, and then expect the reader to answer. */
    private static boolean waitsForAcknowledgments(Known known, EndpointAnnouncement reader) {
        return known.announcement.isWriter()
                && known.peer.path() == DataPath.UDP_OTHER_VENDOR
                && reader.qos().reliability() == Reliability.RELIABLE;
    }

    private static Match matchOf(
            LocalEndpoint local, Known known, EndpointAnnouncement writer, EndpointAnnouncement reader) {
        boolean isReliable = reader.qos().reliability() == Reliability.RELIABLE;
        boolean wantsHistory = isReliable && reader.qos().durability() != Durability.VOLATILE;

        // Most writers offer a volatile reader only what it is owed, and then it must take all that is offered.
        boolean offersTooMuch = known.peer.offersHistoryToAll() && writer.qos().durability() != Durability.VOLATILE;
        boolean includesHistory = wantsHistory || (!local.announcement().isWriter() && !offersTooMuch);

        EndpointAnnouncement other = known.announcement;
        return new Match(
                other.guid(),
                known.peer,
                known.route,
                known.peer.path() == DataPath.PENDING,
                isReliable,
                includesHistory,
                other.qos(),
                other.group());
    }
}
