package dev.gyre.internal.cli.watch;

import dev.gyre.DataPath;
import dev.gyre.ParticipantData;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.Discovery;
import dev.gyre.internal.discovery.Vendors;
import dev.gyre.internal.shm.ring.SharingOffer;
import java.util.List;

/**
 * What a participant is, and how samples can reach it.
 *
 * @param transports those that it offers and that Gyre knows
 * @param addresses where it takes UDP
 */
record Implementation(String vendor, List<String> transports, List<String> addresses) {

    static Implementation of(ParticipantData participant) {
        SharingOffer sharing = Discovery.sharingOf(participant);

        return new Implementation(
                Vendors.nameOf(participant),
                sharing.pathTo(sharing) == DataPath.PENDING ? List.of("shm", "udp") : List.of("udp"),
                participant.unicastLocators().stream()
                        .map(address -> address.getAddress().getHostAddress() + ":" + address.getPort())
                        .toList());
    }

    /** The standard does not ask for it, so of the others a default might be shown that is not true. */
    static boolean announcesHistory(ParticipantData participant) {
        return Vendors.isGyre(participant) || participant.vendorId() == Rtps.VENDOR_CYCLONE;
    }
}
