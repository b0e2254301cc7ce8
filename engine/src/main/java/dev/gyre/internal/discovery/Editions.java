package dev.gyre.internal.discovery;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.transport.UdpAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * One announcement of a participant, as it is told on each of its links. Cyclone DDS picks any one of a peer's addresses,
 * reachable or not, and Fast DDS sends to them all, so a neighbour is offered only the one on the link that leads to it.
 */
final class Editions {
    private final Map<Link, Slot> byLink = new HashMap<>();
    private final Network network;
    private final Slot general;

    Editions(SlotPool pool, ParticipantAnnouncement announcement, Network network, long sn, long timestampNs) {
        this.network = network;
        general = Guids.announcement(pool, announcement.guid(), announcement.encode(_ -> true), timestampNs);
        general.sequenceNumber = sn;
        if (network.links().size() > 1) {
            for (Link link : network.links()) {
                byte[] payload = announcement.encode(link.address()::equals);
                Slot edition = Guids.announcement(pool, announcement.guid(), payload, timestampNs);
                edition.sequenceNumber = sn;
                byLink.put(link, edition);
            }
        }
    }

    Slot to(UdpAddress destination) {
        return byLink.isEmpty()
                ? general
                : network.linkOfferedTo(destination).map(byLink::get).orElse(general);
    }

    void release() {
        general.release();
        byLink.values().forEach(Slot::release);
    }
}
