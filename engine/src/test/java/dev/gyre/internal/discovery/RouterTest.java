package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.transport.UdpAddress;
import java.net.Inet4Address;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This host has 10.0.0.1 and a container bridge at 172.17.0.1. */
class RouterTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # own,     source,    locators,                                    chosen,                  longest datagram
            10.0.0.1,  10.0.0.2,  172.17.0.1 192.168.1.2 10.0.0.2,             10.0.0.2,                1472
            10.0.0.1,  10.0.0.2,  127.0.0.1 172.17.0.1 192.168.1.2 10.0.0.9,   10.0.0.9 192.168.1.2,    1472
            10.0.0.1,  10.0.0.2,  127.0.0.1,                                   '',                      0
            10.0.0.1,  127.0.0.1, 192.168.1.2 10.0.0.1,                        10.0.0.1,                64000
            127.0.0.1, 127.0.0.1, 192.168.1.2,                                 '',                      0
            127.0.0.1, 127.0.0.1, 192.168.1.2 10.0.0.1,                        10.0.0.1,                64000
            """)
    void choosesWhatCanBeReached(String own, String source, String locators, String chosen, int maxDatagramLength) {
        Set<Integer> hostAddresses =
                Set.of(address("10.0.0.1").ipv4(), address("172.17.0.1").ipv4());
        var router =
                new Router(new Network(address(own), address(own), List.of(), hostAddresses, 1500, 65_536, true, 0));
        List<UdpAddress> unicast =
                Arrays.stream(locators.split(" ")).map(RouterTest::address).toList();

        var route =
                router.route(new Locators(unicast, List.of()), address(source).ipv4(), 0, false);

        assertThat(route.stream()
                        .flatMap(r -> r.addresses().stream())
                        .map(a -> a.host().getHostAddress())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(chosen);
        assertThat(route.map(r -> r.maxDatagramLength()).orElse(0)).isEqualTo(maxDatagramLength);
    }

    private static UdpAddress address(String literal) {
        return new UdpAddress(Inet4Address.ofLiteral(literal), 7411);
    }
}
