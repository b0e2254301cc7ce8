package dev.gyre.internal.ros2.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RosEnvironmentTest {
    private static ParticipantOptions apply(Map<String, String> env) {
        return RosEnvironment.of(env).apply(ParticipantOptions.defaults().domain(7));
    }

    @ParameterizedTest
    @CsvSource({"'', 7", "0, 0", "' 42 ', 42", "010, 8", "0x10, 16", "232, 232"})
    void readsTheDomainAsCDoes(String text, int domain) {
        assertThat(apply(Map.of("ROS_DOMAIN_ID", text)).domain()).isEqualTo(domain);
    }

    @ParameterizedTest
    @ValueSource(strings = {"233", "-1", "08", "5x", "99999999999999999999"})
    void refusesADomain(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> apply(Map.of("ROS_DOMAIN_ID", text)))
                .withMessageContainingAll("ROS_DOMAIN_ID", "'" + text + "'");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '', '',             '',     false, DISCOVERY, ''
            0,  SUBNET,         a; b;,  false, DISCOVERY, a b
            1,  SUBNET,         a,      true,  DISCOVERY, ''
            '', LOCALHOST,      '',     true,  DISCOVERY, ''
            '', LOCALHOST,      a,      false, NONE,      a
            '', subnet,         '',     true,  DISCOVERY, ''
            '', OFF,            a,      true,  NONE,      ''
            '', SYSTEM_DEFAULT, a,      false, DISCOVERY, ''
            """)
    void limitsDiscovery(
            String localhost, String range, String listed, boolean loopback, Multicast multicast, String peers) {
        ParticipantOptions options = apply(Map.of(
                "ROS_LOCALHOST_ONLY", localhost, "ROS_AUTOMATIC_DISCOVERY_RANGE", range, "ROS_STATIC_PEERS", listed));
        assertThat(options.localhostOnly()).isEqualTo(loopback);
        assertThat(options.multicast()).isEqualTo(multicast);
        assertThat(String.join(" ", options.peers())).isEqualTo(peers);
        assertThat(options.domainTag().isEmpty()).isEqualTo(!range.equals("OFF"));
    }

    @Test
    void addsToTheProgramsPeersButKeepsItToLoopback() {
        RosEnvironment environment = RosEnvironment.of(Map.of("ROS_LOCALHOST_ONLY", "0", "ROS_STATIC_PEERS", "b"));
        ParticipantOptions defaults = ParticipantOptions.defaults();
        assertThat(environment.apply(defaults.peers(List.of("a"))).peers()).containsExactly("a", "b");
        ParticipantOptions local = environment.apply(defaults.localhostOnly(true));
        assertThat(local.localhostOnly()).isTrue();
        assertThat(local.peers()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'', , true", "Humble, humble, false", "foxy, foxy, false", "iron, iron, true", "next, next, true"})
    void knowsWhichDistributionsHaveTypeHashes(String variable, String distro, boolean hashes) {
        RosEnvironment environment = RosEnvironment.of(Map.of("ROS_DISTRO", variable));
        assertThat(environment.distro().orElse(null)).isEqualTo(distro);
        assertThat(environment.hasTypeHashes()).isEqualTo(hashes);
    }
}
