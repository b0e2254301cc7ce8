package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PortMappingTest {
    @Test
    void portsAreTheStandardOnes() {
        var ports = new PortMapping(1);
        assertThat(ports.discoveryGroup()).hasToString("239.255.0.1:7650");
        assertThat(ports.dataGroup()).hasToString("239.255.0.1:7651");
        assertThat(List.of(ports.discoveryPort(2), ports.dataPort(2))).containsExactly(7664, 7665);
    }

    @Test
    void indicesStayOutOfTheNextDomainAndWithinThePortRange() {
        assertThat(new PortMapping(0).participantIndices()).isEqualTo(120);
        assertThat(new PortMapping(232).participantIndices()).isEqualTo(63);
    }
}
