package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecipientsTest {
    @Test
    void aSilentHostIsProbedInPartEachTimeAndInFullWithinFourRounds() {
        List<Link> links = List.of(new Link("eth0", 1, InetAddress.ofLiteral("10.0.0.1"), 24, 1500, true, false));
        List<UdpAddress> probes = IntStream.range(0, PortMapping.PROBED_INDICES)
                .mapToObj(index -> UdpAddress.of(0x0a00_0002, new PortMapping(0).discoveryPort(index)))
                .toList();
        Egress egress = Egress.unrestricted(links)
                .with(List.of(new NamedPeer(probes.getFirst(), Optional.empty(), false, probes)));
        var recipients = new Recipients(new Network(links, links, links, 7410, 7411, List.of(), 0, egress), List.of());

        List<List<UdpAddress>> rounds = IntStream.range(5, 9)
                .mapToObj(round -> recipients.inRound(round).stream()
                        .map(Route::addresses)
                        .map(List::getFirst)
                        .toList())
                .toList();

        assertThat(rounds)
                .allSatisfy(round -> assertThat(round).hasSizeLessThan(13).contains(probes.getFirst()));
        assertThat(rounds.stream().flatMap(List::stream))
                .containsAll(probes)
                .contains(UdpAddress.of(0x0a00_0002, 7474));
    }
}
