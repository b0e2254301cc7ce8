package dev.gyre.internal.discovery;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.runtime.Task;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.agrona.collections.Object2LongHashMap;

/** A participant, this one or another, and the entities that it has announced. */
final class KnownParticipant {
    static final long FORGOTTEN = Long.MIN_VALUE;

    private static final long STRANGERS_LEASE_NS = 30_000_000_000L;
    private static final long ORIGIN_PATIENCE_NS = 5_000_000_000L;

    /** How far discovery has got with it. A step that runs out of heap or of descriptors is repeated. */
    enum State {
        JOINING,
        CHANGING,
        SETTLED,
        LEAVING
    }

    final Peer peer;
    final Map<Guid, EndpointAnnouncement> endpoints = new LinkedHashMap<>();
    final Set<Guid> topics = new LinkedHashSet<>();

    final long metNs;

    /** What the {@link Quota} holds against it and each of its entities. */
    final Map<Guid, Long> charges = new Object2LongHashMap<>(-1);

    State state = State.JOINING;
    long chargedBytes;
    ParticipantAnnouncement announcement;
    Origin origin;
    Route metatrafficRoute;

    /** When an announcement last came from its origin, or {@link #FORGOTTEN} if its route is to be chosen again. */
    long originHeardNs;

    KnownParticipant(
            ParticipantAnnouncement announcement, Origin origin, Route metatrafficRoute, DataPath path, long nowNs) {
        this.peer = new Peer(announcement.guid(), announcement.vendorId(), announcement.variant(), path, nowNs);
        this.announcement = announcement;
        this.origin = origin;
        this.originHeardNs = nowNs;
        this.metNs = nowNs;
        this.metatrafficRoute = metatrafficRoute;
    }

    Guid guid() {
        return peer.guid();
    }

    /** A peer with two interfaces is heard from both, so its route moves only once the one in use has gone quiet. */
    boolean keepsRoute(int sourceKey, long nowNs) {
        if (originHeardNs != FORGOTTEN && sourceKey == origin.hostKey()) {
            originHeardNs = nowNs;
        }
        return originHeardNs != FORGOTTEN && (origin.isLocal() || nowNs - originHeardNs < ORIGIN_PATIENCE_NS);
    }

    /**
     * A neighbour may use this host's new address before this participant has heard of it. And a peer that was in a
     * tunnel must not be followed out of it.
     */
    boolean keepsOriginOver(Origin heard) {
        return origin.isLocal() || (origin.isTunnelled() && !heard.isTunnelled());
    }

    long leaseEndNs() {
        return Task.after(
                peer.lastHeardNs(),
                peer.hasAnswered() ? announcement.leaseNs() : Math.min(announcement.leaseNs(), STRANGERS_LEASE_NS));
    }
}
