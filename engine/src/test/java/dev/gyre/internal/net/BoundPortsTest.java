package dev.gyre.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class BoundPortsTest {
    @Test
    void aDomainShowsByTwoPortsInARow() {
        assertThat(BoundPorts.domainsOf(Set.of(7400, 7401, 9162, 9163))).containsExactly(0, 7);
        assertThat(BoundPorts.domainsOf(Set.of(7400, 9161, 9162, 32_900, 53))).isEmpty();
    }
}
