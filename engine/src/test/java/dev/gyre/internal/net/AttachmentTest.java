package dev.gyre.internal.net;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.testing.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import org.junit.jupiter.api.Test;

class AttachmentTest {
    private static final int DOMAIN = 93;

    /** A socket on the wildcard address would hear other hosts, and would keep this one from the port. */
    @Test
    void keptToIpv6LoopbackItDoesNotListenOnTheGroupsPort() throws IOException {
        assumeTrue(Links.all(true).stream().anyMatch(Link::isLoopback), "This host has no IPv6");
        var groupPort = new InetSocketAddress(
                InetAddress.ofLiteral("::1"),
                new PortMapping(DOMAIN).discoveryGroup().port());

        try (Sockets _ = new Attachment(Loopback.options().domain(DOMAIN).ipv6(true), false).sockets;
                var other = DatagramChannel.open(StandardProtocolFamily.INET6)) {
            assertThatCode(() -> other.bind(groupPort)).doesNotThrowAnyException();
        }
    }
}
