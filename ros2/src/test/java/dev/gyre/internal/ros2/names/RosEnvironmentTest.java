package dev.gyre.internal.ros2.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.GyreException;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.2;robot.local | 10.0.0.2 robot.local
            10.0.0.2:7412;;b     | 10.0.0.2:7412 b
            a,b; c               | a b c
            udp/a;udp6/[::1]:7   | a [::1]:7
            """)
    void takesStaticPeersAsEitherMiddlewareDoes(String listed, String peers) {
        assertThat(apply(Map.of("ROS_STATIC_PEERS", listed)).peers()).containsExactly(peers.split(" "));
    }

    @ParameterizedTest
    @CsvSource({"10.0.0.0/24, subnet", "a b, separated by", "tcp/a, no host"})
    void refusesAStaticPeerThatIsNoHost(String listed, String hint) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> apply(Map.of("ROS_STATIC_PEERS", "c;" + listed)))
                .withMessageContainingAll("ROS_STATIC_PEERS", listed, hint);
    }

    @Test
    void aNodeDoesNotStartIfSecurityIsEnforced() {
        RosOptions options = RosOptions.defaults()
                .environment(Map.of(
                        "ROS_SECURITY_ENABLE", "true", "ROS_SECURITY_STRATEGY", "Enforce", "ROS_LOCALHOST_ONLY", "1"));

        assertThatThrownBy(() -> Ros.open(options).close())
                .isInstanceOf(GyreException.class)
                .hasMessageContaining("Enforce");
    }

    @ParameterizedTest
    @CsvSource({"true, Permissive, 1", "true, '', 1", "true, enforce, 1", "True, Enforce, 1", "false, Enforce, 0"})
    void otherwiseSecurityIsOnlyWarnedOf(String enable, String strategy, int warnings, @TempDir Path directory) {
        var environment = RosEnvironment.of(Map.of("ROS_SECURITY_ENABLE", enable, "ROS_SECURITY_STRATEGY", strategy));

        assertThat(environment.enforcesSecurity()).isFalse();
        assertThat(environment.ignoredSettings(directory))
                .hasSize(warnings)
                .allMatch(setting -> setting.message().contains("plain text"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            ROS_DISCOVERY_SERVER,           10.0.0.1:11811,           true
            ROS_DISCOVERY_SERVER,           '',                       false
            ROS2_EASY_MODE,                 10.0.0.1,                 true
            RMW_IMPLEMENTATION,             rmw_zenoh_cpp,            true
            RMW_IMPLEMENTATION,             rmw_iceoryx_cpp,          true
            RMW_IMPLEMENTATION,             rmw_cyclonedds_cpp,       false
            RMW_IMPLEMENTATION,             rmw_fastrtps_dynamic_cpp, false
            RMW_IMPLEMENTATION,             rmw_connextdds,           false
            CYCLONEDDS_URI,                 <Password>x</Password>,   true
            FASTRTPS_DEFAULT_PROFILES_FILE, a.xml,                    true
            FASTDDS_DEFAULT_PROFILES_FILE,  a.xml,                    true
            FASTDDS_ENVIRONMENT_FILE,       a.json,                   true
            FASTDDS_BUILTIN_TRANSPORTS,     LARGE_DATA,               true
            FASTDDS_BUILTIN_TRANSPORTS,     UDPv6,                    true
            FASTDDS_BUILTIN_TRANSPORTS,     UDPv4?max_msg_size=1KB,   false
            """)
    void namesAVariableThatItDoesNotHonour(String name, String value, boolean isNamed, @TempDir Path directory) {
        assertThat(RosEnvironment.of(Map.of(name, value)).ignoredSettings(directory))
                .hasSize(isNamed ? 1 : 0)
                .allSatisfy(setting ->
                        assertThat(setting.toString()).startsWith(name).doesNotContain("Password"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DEFAULT_FASTRTPS_PROFILES.xml", "DEFAULT_FASTDDS_PROFILES.xml"})
    void namesTheFileThatFastDdsWouldLoad(String name, @TempDir Path directory) throws IOException {
        Files.createFile(directory.resolve(name));

        assertThat(RosEnvironment.of(Map.of()).ignoredSettings(directory))
                .singleElement()
                .satisfies(setting -> assertThat(setting.message()).startsWith(name));
        assertThat(RosEnvironment.of(Map.of("SKIP_DEFAULT_XML_FILE", "1")).ignoredSettings(directory))
                .isEmpty();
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
