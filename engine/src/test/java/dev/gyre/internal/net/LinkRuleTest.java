package dev.gyre.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.ParticipantOptions;
import dev.gyre.internal.discovery.Link;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkRuleTest {
    private static final ParticipantOptions OPTIONS = ParticipantOptions.defaults();
    private static final List<Link> BEST_FIRST = List.of(
            link("eth0", 6, "192.168.1.2", true, false),
            link("wlan0", 7, "10.0.0.2", true, false),
            link("usb0", 5, "169.254.1.2", true, false),
            link("wg0", 4, "10.9.0.2", false, false),
            link("tun0", 3, "10.8.0.2", true, true),
            link("docker0", 2, "172.17.0.1", true, false),
            link("lo", 1, "127.0.0.1", true, false));

    @Test
    void theRuleRanksInterfaces() {
        List<Link> left = new ArrayList<>(BEST_FIRST.reversed());
        for (Link best : BEST_FIRST) {
            assertThat(new LinkRule(OPTIONS).choose(left, List.of())).containsExactly(best);
            left.remove(best);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "docker0, , docker0",
        "10.0.0.2, , wlan0",
        "w* eth0, , eth0 wlan0 wg0",
        "w*, wg?, wlan0",
        ", eth* 10.0.0.2, usb0",
        "can*, , lo",
        ", *, lo"
    })
    void theUserAllowsAndDeniesByNameAddressOrPattern(String allowed, String denied, String chosen) {
        var rule = new LinkRule(OPTIONS.interfaces(words(allowed)).excludedInterfaces(words(denied)));

        assertThat(rule.choose(BEST_FIRST, List.of())).map(Link::name).isEqualTo(words(chosen));
    }

    @Test
    void anAddressInUseIsKeptWhenItsInterfaceGetsAnother() {
        Link old = link("eth0", 2, "fd00::1", true, false);
        List<Link> links =
                List.of(link("eth0", 2, "fe80::1", true, false), link("eth0", 2, "fd00::2", true, false), old);

        assertThat(new LinkRule(OPTIONS).choose(links, List.of())).containsExactly(links.get(1));
        assertThat(new LinkRule(OPTIONS).choose(links, List.of(old))).containsExactly(old);
    }

    @Test
    void onlyLoopbackByNameOrLocalhostKeepsToLoopback() {
        assertThat(new LinkRule(OPTIONS.localhostOnly(true)).choose(BEST_FIRST, List.of()))
                .containsExactly(BEST_FIRST.getLast());
        assertThat(Stream.of("lo", "127.0.0.1", "l*", "lo eth0", null))
                .map(names -> new LinkRule(OPTIONS.interfaces(words(names))).keepsToLoopback(BEST_FIRST))
                .containsExactly(true, true, false, false, false);
    }

    @Test
    void aNameThatCannotComeIsAMistake() {
        new LinkRule(OPTIONS.interfaces(words("eth0 eth1 can*"))).checkNames(BEST_FIRST, "eth1"::equals);

        assertThatThrownBy(() ->
                        new LinkRule(OPTIONS.interfaces(words("eth0 eht1"))).checkNames(BEST_FIRST, "eth1"::equals))
                .hasMessageContainingAll("no interface \"eht1\"", "wlan0 (10.0.0.2)");
        assertThatThrownBy(() -> new LinkRule(OPTIONS.localhostOnly(true).interfaces(words("eth0")))
                        .checkNames(BEST_FIRST, _ -> true))
                .hasMessageContaining("no loopback interface \"eth0\"")
                .hasMessageEndingWith("[lo (127.0.0.1)]");
    }

    @Test
    void theChoiceIsExplainedByWhatSpeaksAgainstEachOtherInterface() {
        assertThat(new LinkRule(OPTIONS.excludedInterfaces(words("tun0")))
                        .explain(BEST_FIRST.subList(0, 1), BEST_FIRST))
                .startsWith(
                        "because wlan0 (10.0.0.2) comes later, and usb0 (169.254.1.2) has only a link-local address")
                .contains(
                        "wg0 (10.9.0.2) has no multicast",
                        "tun0 (10.8.0.2) is excluded",
                        "docker0 (172.17.0.1) is a container's")
                .endsWith("lo (127.0.0.1) is loopback");
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" "));
    }

    private static Link link(String name, int index, String address, boolean hasMulticast, boolean isPointToPoint) {
        return new Link(name, index, InetAddress.ofLiteral(address), 24, 1500, hasMulticast, isPointToPoint);
    }
}
