package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import org.junit.jupiter.api.Test;

class CompatibilityTest {
    @Test
    void everyConflictIsReportedWithBothValues() {
        var writer = endpoint("A", Qos.bestEffort().representations(DataRepresentation.XCDR2));
        var reader = endpoint("B", Qos.reliable().transientLocal().representations(DataRepresentation.XCDR1));
        assertThat(Compatibility.conflicts(writer, reader))
                .map(Object::toString)
                .containsExactly(
                        "type (offered A, requested B)",
                        "reliability (offered BEST_EFFORT, requested RELIABLE)",
                        "durability (offered VOLATILE, requested TRANSIENT_LOCAL)",
                        "data representation (offered [XCDR2], requested [XCDR1])");
    }

    private static EndpointAnnouncement endpoint(String type, Qos qos) {
        return new EndpointAnnouncement(new Guid(0, 0), true, "t", type, qos, FixedPolicies.DEFAULTS, Locators.NONE);
    }
}
