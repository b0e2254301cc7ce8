package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This host has 10.0.0.1 and a container bridge at 172.17.0.1, or else fd00::1. */
class RouterTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # own,     source,    Gyre,  locators,                                  chosen,               longest datagram
            10.0.0.1,  10.0.0.2,  false, 172.17.0.1 192.168.1.2 10.0.0.2,           10.0.0.2,             1472
            10.0.0.1,  10.0.0.2,  true,  127.0.0.1 172.17.0.1 192.168.1.2 10.0.0.9, 10.0.0.9 192.168.1.2, 1472
            10.0.0.1,  10.0.0.2,  false, 127.0.0.1 fd00::2,                         ,                     0
            10.0.0.1,  127.0.0.1, false, 192.168.1.2 10.0.0.1,                      10.0.0.1,             64000
            10.0.0.1,  10.0.0.1,  true,  10.0.0.1 172.17.0.1,                       127.0.0.1,            64000
            127.0.0.1, 127.0.0.1, false, 192.168.1.2,                               ,                     0
            127.0.0.1, 10.0.0.1,  true,  192.168.1.2,                               127.0.0.1,            64000
            127.0.0.1, 127.0.0.1, true,  192.168.1.2,                               127.0.0.1,            64000
            127.0.0.1, 127.0.0.1, false, 192.168.1.2 10.0.0.1,                      10.0.0.1,             64000
            fd00::1,   fd00::2,   false, 10.0.0.2 ::1 fd11::2 fd00::2,              fd00::2,              1452
            fd00::1,   fe80::2,   false, fd11::2 fd00::2,                           fd00::2 fd11::2,      1452
            fd00::1,   fd00::1,   true,  fd00::1,                                   ::1,                  64000
            """)
    void choosesWhatCanBeReached(
            String own, String source, boolean isGyre, String locators, String chosen, int maxDatagramLength) {
        var router = new Router(
                own.contains(":") ? network(own, "::1 fd00::1") : network(own, "127.0.0.1 10.0.0.1 172.17.0.1"));

        var route =
                router.route(new Locators(addresses(locators), List.of()), originOf(router, source, isGyre), 0, false);

        assertThat(route.map(Route::addresses).orElse(List.of()))
                .map(UdpAddress::host)
                .isEqualTo(addresses(chosen).stream().map(UdpAddress::host).toList());
        assertThat(route.map(Route::maxDatagramLength).orElse(0)).isEqualTo(maxDatagramLength);
    }

    @Test
    void anAddressThatThisHostHasLostLeadsToLoopbackOnlyForAPeerThatWasHere() {
        var router = new Router(network("10.0.0.1", "127.0.0.1 10.0.0.1"));
        var locators = new Locators(addresses("10.0.0.1"), List.of());
        Origin neighbour = originOf(router, "10.0.0.1", false);

        router.onChanged(network("10.0.0.7", "127.0.0.1 10.0.0.7"));

        assertThat(router.route(locators, neighbour, 0, false).orElseThrow().addresses())
                .isEqualTo(addresses("127.0.0.1"));
        assertThat(router.route(locators, originOf(router, "10.0.0.1", false), 0, false)
                        .orElseThrow()
                        .addresses())
                .isEqualTo(addresses("10.0.0.1"));
    }

    /** The kernel routes 10.8.0.0/16 into the tunnel, and all else to the LAN. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # only tunnel, source,   locators,          chosen
            true,          10.8.5.2, 10.0.0.2 10.8.5.2, 10.8.5.2
            true,          10.0.0.2, 10.0.0.2 10.8.5.2, 10.8.5.2
            true,          10.0.0.2, 10.0.0.2,
            false,         10.8.0.2, 10.0.0.2,          10.8.0.2
            false,         10.8.0.3, 10.0.0.3 10.8.0.3, 10.8.0.3
            """)
    void whatBelongsInATunnelIsNotMulticastOrSentElsewhere(
            boolean isConfined, String source, String locators, String chosen) {
        Link lan = links("10.0.0.1").getFirst();
        var tunnel = new Link("wg0", 2, InetAddress.ofLiteral("10.8.0.1"), 24, 1420, false, true);
        List<Link> all = List.of(lan, tunnel);
        List<Link> allowed = isConfined ? List.of(tunnel) : all;
        var named = new NamedPeer(addresses("10.8.0.2").getFirst(), Optional.of(tunnel), true, List.of());
        RoutingTable routes = host -> Optional.of((host.getHostAddress().startsWith("10.8.") ? tunnel : lan).address());
        var egress = new Egress(all, allowed, isConfined, List.of(named), routes);
        var router = new Router(
                new Network(allowed, isConfined ? List.of() : List.of(lan), all, 7410, 7411, List.of(), 0, egress));

        var route = router.route(
                new Locators(addresses(locators), addresses("239.255.0.1")), originOf(router, source, false), 0, true);

        assertThat(route.map(Route::addresses).orElse(List.of()))
                .isEqualTo(addresses(chosen).stream()
                        .map(address -> address.onlyVia(tunnel.outlet()))
                        .toList());
        assertThat(route.map(Route::maxDatagramLength).orElse(1392)).isEqualTo(1392);
    }

    private static Origin originOf(Router router, String source, boolean isGyre) {
        return router.originOf(addresses(source).getFirst().hostKey(), isGyre);
    }

    private static Network network(String own, String ofHost) {
        return new Network(links(own), links(own), links(ofHost), 7410, 7411, List.of(), 0);
    }

    private static List<Link> links(String literals) {
        return addresses(literals).stream()
                .map(UdpAddress::host)
                .map(host -> new Link("any", 1, host, 24, host.isLoopbackAddress() ? 65_536 : 1500, true, false))
                .toList();
    }

    private static List<UdpAddress> addresses(String literals) {
        return Stream.ofNullable(literals)
                .flatMap(text -> Stream.of(text.split(" ")))
                .map(literal -> new UdpAddress(InetAddress.ofLiteral(literal), 7411))
                .toList();
    }
}
