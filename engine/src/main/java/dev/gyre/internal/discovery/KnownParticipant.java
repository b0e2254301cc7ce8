package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.protocol.Peer;
import dev.gyre.internal.protocol.Route;
import dev.gyre.internal.protocol.Task;
import dev.gyre.internal.ring.SharingOffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A participant, this one or another, and the entities that it has announced. */
final class KnownParticipant {
    final Peer peer;
    final Map<Guid, EndpointAnnouncement> endpoints = new LinkedHashMap<>();
    final Set<Guid> topics = new LinkedHashSet<>();

    ParticipantAnnouncement announcement;
    int sourceIpv4;
    Route metatrafficRoute;

    KnownParticipant(
            ParticipantAnnouncement announcement,
            int sourceIpv4,
            Route metatrafficRoute,
            SharingOffer ownOffer,
            long nowNs) {
        this.peer =
                new Peer(announcement.guid(), announcement.vendorId(), ownOffer.pathTo(announcement.sharing()), nowNs);
        this.announcement = announcement;
        this.sourceIpv4 = sourceIpv4;
        this.metatrafficRoute = metatrafficRoute;
    }

    Guid guid() {
        return peer.guid();
    }

    long leaseEndNs() {
        return Task.after(peer.lastHeardNs(), announcement.leaseNs());
    }
}
