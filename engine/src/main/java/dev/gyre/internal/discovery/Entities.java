package dev.gyre.internal.discovery;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import java.util.List;

/** Every participant's endpoints and topics. It keeps the matcher and the directory in step with them. */
final class Entities {
    private final Interner routes = new Interner(64);
    private final Matcher matcher;
    private final Directory directory;
    private final Router router;
    private final Quota quota;
    private final boolean prefersMulticast;
    private final Counters counters;

    Entities(
            Matcher matcher,
            Directory directory,
            Router router,
            Quota quota,
            Counters counters,
            boolean prefersMulticast) {
        this.matcher = matcher;
        this.directory = directory;
        this.router = router;
        this.quota = quota;
        this.counters = counters;
        this.prefersMulticast = prefersMulticast;
    }

    /** As {@link #put}, for a peer's, which may be refused. */
    void admit(KnownParticipant owner, EndpointAnnouncement endpoint) {
        EndpointAnnouncement previous = owner.endpoints.get(endpoint.guid());
        if (previous != null
                && (previous.isWriter() != endpoint.isWriter()
                        || !previous.topicName().equals(endpoint.topicName()))) {
            throw new MalformedException("an endpoint cannot change its topic or its role");
        }
        quota.admit(owner, endpoint);
        put(owner, endpoint);
    }

    void admit(KnownParticipant owner, TopicAnnouncement topic) {
        quota.admit(owner, topic);
        put(owner, topic);
    }

    void put(KnownParticipant owner, EndpointAnnouncement endpoint) {
        owner.endpoints.put(endpoint.guid(), endpoint);
        route(owner, endpoint);
        directory.put(topicFor(endpoint), endpoint.guid(), endpoint);
    }

    void put(KnownParticipant owner, TopicAnnouncement topic) {
        owner.topics.add(topic.guid());
        directory.put(BuiltinTopic.TOPIC, topic.guid(), topic);
    }

    /** The owner forgets it last, so that a call which runs out of heap can be made again. */
    void remove(KnownParticipant owner, Guid entity) {
        EndpointAnnouncement endpoint = owner.endpoints.get(entity);
        if (endpoint != null) {
            matcher.remove(endpoint);
            directory.remove(topicFor(endpoint), entity);
            owner.endpoints.remove(entity);
        }
        if (owner.topics.contains(entity)) {
            directory.remove(BuiltinTopic.TOPIC, entity);
            owner.topics.remove(entity);
        }
        if (!entity.equals(owner.guid())) {
            quota.release(owner, entity);
        }
    }

    /** A participant is new, or has changed, perhaps in its locators. */
    void put(KnownParticipant participant) {
        directory.put(BuiltinTopic.PARTICIPANT, participant.guid(), participant.announcement);
        participant.endpoints.values().forEach(endpoint -> route(participant, endpoint));
    }

    void remove(KnownParticipant participant) {
        List.copyOf(participant.endpoints.keySet()).forEach(guid -> remove(participant, guid));
        List.copyOf(participant.topics).forEach(guid -> remove(participant, guid));
        directory.remove(BuiltinTopic.PARTICIPANT, participant.guid());
    }

    private void route(KnownParticipant owner, EndpointAnnouncement endpoint) {
        Origin source = owner.origin;
        int bufferLength = owner.announcement.receiveBufferLength();
        boolean byMulticast = prefersMulticast && !endpoint.isWriter();
        router.route(endpoint.locators(), source, bufferLength, byMulticast)
                .or(() -> router.route(owner.announcement.data(), source, bufferLength, byMulticast))
                // For a moment after a link comes back, either side may still think that it has only loopback.
                .or(() -> matcher.lastRouteTo(endpoint))
                .map(routes::intern)
                .ifPresentOrElse(route -> matcher.put(new Matcher.Known(endpoint, owner.peer, route)), () -> {
                    Log.warning(
                            counters,
                            Counter.ANNOUNCEMENTS_REJECTED,
                            "Endpoint %s on topic \"%s\" has no UDP address that can be reached from here"
                                    .formatted(endpoint.guid(), endpoint.topicName()));
                });
    }

    private static BuiltinTopic<EndpointData> topicFor(EndpointAnnouncement endpoint) {
        return endpoint.isWriter() ? BuiltinTopic.PUBLICATION : BuiltinTopic.SUBSCRIPTION;
    }
}
