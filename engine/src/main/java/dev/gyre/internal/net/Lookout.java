package dev.gyre.internal.net;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.Overheard;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.shm.file.DescriptorBudget;
import dev.gyre.internal.transport.TransportConfig;
import dev.gyre.internal.transport.UdpAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.agrona.CloseHelper;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Overhears the announcements that are multicast in every domain. It sends none, so no participant learns of it. */
public final class Lookout implements AutoCloseable {
    /**
     * A participant whose announcement was overheard.
     *
     * @param link the interface whose address is nearest to the sender's
     */
    public record Neighbour(int domain, Overheard announcement, InetAddress address, String link) {}

    private static final int MAX_DATAGRAMS_PER_DOMAIN = 1024;

    private final Map<Integer, DatagramChannel> channels = new TreeMap<>();
    private final List<Link> links;
    private final Set<Integer> domainsOnThisHost;

    Lookout(List<Link> links, boolean isIpv6, Set<Integer> domainsOnThisHost) {
        this.links = links;
        this.domainsOnThisHost = domainsOnThisHost;
        // Each domain takes a descriptor, and the application must not run out. The low domains are the most used.
        long domains = Math.min(ParticipantOptions.MAX_DOMAIN + 1, DescriptorBudget.spare());
        for (int domain = 0; domain < domains && !links.isEmpty(); domain++) {
            try {
                listen(new PortMapping(domain, isIpv6));
            } catch (IOException e) {
                Log.debug("Cannot listen to domain " + domain + ": " + e.getMessage());
            }
        }
    }

    /** The domains whose ports other participants on this host have open. */
    public Set<Integer> domainsOnThisHost() {
        return domainsOnThisHost;
    }

    /** Those heard since it opened, whose announcements have waited in the sockets. Ask once. */
    public List<Neighbour> heard() {
        Map<Guid, Neighbour> heard = new LinkedHashMap<>();
        ByteBuffer datagram = ByteBuffer.allocate(Route.MAX_DATAGRAM_LENGTH);
        channels.forEach((domain, channel) -> {
            for (int i = 0;
                    i < MAX_DATAGRAMS_PER_DOMAIN && receive(channel, datagram) instanceof InetSocketAddress from;
                    i++) {
                for (Overheard announcement : Overheard.in(new UnsafeBuffer(datagram, 0, datagram.position()))) {
                    heard.put(
                            announcement.guid(), new Neighbour(domain, announcement, from.getAddress(), linkTo(from)));
                }
            }
        });
        return List.copyOf(heard.values());
    }

    @Override
    public void close() {
        CloseHelper.quietCloseAll(channels.values());
    }

    private void listen(PortMapping ports) throws IOException {
        UdpAddress group = ports.discoveryGroup();
        DatagramChannel channel =
                DatagramChannel.open(group.isIpv6() ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
        channels.put(ports.domain(), channel);
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.SO_REUSEADDR, true)
                .bind(TransportConfig.bindingFor(group).socketAddress());
        for (Link link : links) {
            NetworkInterface face = NetworkInterface.getByIndex(link.index());
            if (face != null) {
                channel.join(group.host(), face);
            }
        }
    }

    private static @Nullable SocketAddress receive(DatagramChannel channel, ByteBuffer datagram) {
        try {
            return channel.getLocalAddress() == null ? null : channel.receive(datagram.clear());
        } catch (IOException e) {
            Log.debug("Cannot hear a domain: " + e.getMessage());
            return null;
        }
    }

    private String linkTo(InetSocketAddress sender) {
        return Link.nearest(links, new UdpAddress(sender.getAddress(), 0)).name();
    }
}
