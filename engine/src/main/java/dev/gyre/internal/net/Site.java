package dev.gyre.internal.net;

import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.transport.TransportKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Tells people about a participant's host: what was chosen there and why, and who else is about. */
public final class Site {
    private final ParticipantOptions options;
    private final Attachment attachment;
    private final Sockets sockets;
    private final SharingOffer sharing;

    public Site(ParticipantOptions options, Attachment attachment, SharingOffer sharing) {
        this.options = options;
        this.attachment = attachment;
        this.sockets = attachment.sockets;
        this.sharing = sharing;
    }

    /** A sentence or two on each of the interface, multicast, named peers, buffers, the transport and shared memory. */
    public List<String> describe() {
        List<String> sentences = new ArrayList<>(List.of(describeLink(), describeMulticast()));
        attachment.network().egress().namedPeers().forEach(peer -> sentences.add(PeerLinks.describe(peer)));
        sentences.addAll(List.of(describeBuffer(), describeTransport(), describeSharing()));
        return sentences;
    }

    /** The names of the interfaces in use. */
    public List<String> linkNames() {
        return attachment.network().links().stream().map(Link::name).toList();
    }

    /** Starts to listen, on no interface that the options keep the participant from. */
    public Lookout lookout() {
        List<Link> links = attachment.network().hostLinks().stream()
                .filter(link -> link.hasMulticast() && options.multicast() != Multicast.NONE)
                .filter(link -> link.isLoopback() || attachment.rule.isAllowed(link))
                .toList();
        return new Lookout(links, options.ipv6(), BoundPorts.domainsOfOthers(options, attachment.network()));
    }

    private String describeLink() {
        List<Link> links = attachment.chosen();
        return "%s %s, %s."
                .formatted(
                        links.size() == 1 ? "The interface is" : "The interfaces are",
                        links.stream().map(Link::toString).collect(Collectors.joining(" and ")),
                        attachment.rule.explain(links, attachment.network().hostLinks()));
    }

    private String describeMulticast() {
        String peers = options.peers().isEmpty()
                ? ""
                : " It also looks for peers on " + String.join(", ", options.peers()) + ".";
        if (attachment.network().hasMulticast()) {
            return "Discovery multicasts to " + new PortMapping(options.domain(), options.ipv6()).discoveryGroup() + "."
                    + peers;
        }
        String cause = options.multicast() == Multicast.NONE
                ? "it is turned off"
                : "there is none on " + String.join(" or ", linkNames());
        return "Discovery does not multicast, because " + cause + "."
                + (peers.isEmpty() ? " Other hosts have to be named as peers." : peers);
    }

    private String describeBuffer() {
        int length = sockets.data().receiveBufferLength();
        String text = "The data socket may hold %d KiB".formatted(length >> 10);
        return length < Sockets.SMALL_BUFFER_LENGTH
                ? text + ", which is too little for large samples: run sysctl -w net.core.rmem_max="
                        + Sockets.DATA_BUFFER_LENGTH
                : text + ".";
    }

    private String describeTransport() {
        String text = "UDP goes by the "
                + TransportKind.valueOf(sockets.kind().name()).label() + " transport";
        return sockets.kind() == UdpTransport.IO_URING
                ? text + "."
                : text + ", and " + TransportKind.IO_URING.unavailableReason().orElse("io_uring is available too")
                        + ".";
    }

    private String describeSharing() {
        Path directory = options.sharedMemoryDirectory();
        if (sharing.equals(SharingOffer.TURNED_OFF)) {
            return "Shared memory is turned off.";
        }
        return sharing.equals(SharingOffer.UNAVAILABLE) || !Files.isWritable(directory)
                ? "Shared memory is unavailable: it needs Linux, and permission to write in " + directory + "."
                : "Shared memory is in %s, which has %d MiB free."
                        .formatted(directory, directory.toFile().getUsableSpace() >> 20);
    }
}
