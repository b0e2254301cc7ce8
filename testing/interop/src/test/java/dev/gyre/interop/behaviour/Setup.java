package dev.gyre.interop.behaviour;

import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How a peer on a host of a LAN is to reach the others, and how each vendor is told so.
 *
 * @param peer a host to find by unicast, or nothing. Only Gyre is given it: the others just answer.
 * @param interfaces Gyre's or Cyclone's, or nothing for its own choice
 * @param transport Gyre's
 */
record Setup(boolean isIpv6, String peer, String interfaces, UdpTransport transport) {
    static final Setup USUAL = new Setup(false, "", "", UdpTransport.AUTO);
    static final Setup IPV6 = new Setup(true, "", "", UdpTransport.AUTO);

    static Setup withPeer(String peer) {
        return new Setup(false, peer, "", UdpTransport.AUTO);
    }

    static Setup withInterfaces(String pattern) {
        return new Setup(false, "", pattern, UdpTransport.AUTO);
    }

    /** The hosts have one /dev/shm between them, which must not stand in for the network. */
    static ParticipantOptions options(Map<String, String> environment) {
        if (!environment.containsKey("PEER_HOST")) {
            return ParticipantOptions.defaults();
        }
        return ParticipantOptions.defaults()
                .sharedMemory(false)
                .ipv6(environment.containsKey("PEER_IPV6"))
                .transport(UdpTransport.valueOf(environment.get("PEER_TRANSPORT")))
                .peers(listOf(environment.get("PEER_HOST")))
                .interfaces(listOf(environment.get("PEER_INTERFACES")));
    }

    List<String> command(Vendor vendor) {
        var command = new ArrayList<>(
                List.of("env", "PEER_HOST=" + peer, "PEER_INTERFACES=" + interfaces, "PEER_TRANSPORT=" + transport));
        if (isIpv6) {
            command.add("PEER_IPV6=1");
        }
        String chosen =
                interfaces.isEmpty() ? "" : "<Interfaces><NetworkInterface name=\"" + interfaces + "\"/></Interfaces>";
        // With an index Cyclone takes the standard ports, where it can be found without multicast.
        command.add(
                "CYCLONEDDS_URI=<General><Transport>%s</Transport>%s</General><Discovery><ParticipantIndex>auto</ParticipantIndex><MaxAutoParticipantIndex>32</MaxAutoParticipantIndex></Discovery>"
                        .formatted(isIpv6 ? "udp6" : "udp", chosen));
        command.addAll(vendor.program());
        return command;
    }

    private static List<String> listOf(String word) {
        return word.isEmpty() ? List.of() : List.of(word);
    }
}
