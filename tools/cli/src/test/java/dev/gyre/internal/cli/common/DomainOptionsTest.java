package dev.gyre.internal.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class DomainOptionsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            ROS_LOCALHOST_ONLY,            1,         --json,         true,  DISCOVERY, ''
            ROS_AUTOMATIC_DISCOVERY_RANGE, LOCALHOST, --json,         true,  DISCOVERY, ''
            ROS_AUTOMATIC_DISCOVERY_RANGE, OFF,       --json,         true,  NONE,      ''
            ROS_STATIC_PEERS,              a;b,       --peer c,       false, DISCOVERY, c a b
            ROS_STATIC_PEERS,              a;b,       --localhost,    true,  DISCOVERY, ''
            ROS_LOCALHOST_ONLY,            1,         --peer c,       false, NONE,      c
            ROS_AUTOMATIC_DISCOVERY_RANGE, LOCALHOST, --peer c,       false, NONE,      c
            ROS_LOCALHOST_ONLY,            1,         --interface eth0, false, DISCOVERY, ''
            """)
    void everyCommandHonoursTheDiscoveryVariablesUnlessAnOptionSaysOtherwise(
            String variable, String value, String arguments, boolean loopback, Multicast multicast, String peers) {
        var domain = new DomainOptions(Map.of(variable, value));
        new CommandLine(domain).parseArgs(arguments.split(" "));

        ParticipantOptions options = domain.participantOptions();

        assertThat(options.localhostOnly()).isEqualTo(loopback);
        assertThat(options.multicast()).isEqualTo(multicast);
        assertThat(String.join(" ", options.peers())).isEqualTo(peers);
    }

    @Test
    void aCommandCanShareMemoryWithAGroup() {
        var domain = new DomainOptions(Map.of());
        assertThat(domain.participantOptions().sharedMemoryGroup()).isEmpty();

        new CommandLine(domain).parseArgs("--shm-group", "robot");

        assertThat(domain.participantOptions().sharedMemoryGroup()).contains("robot");
    }
}
