package dev.gyre.internal.cli.perf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import org.junit.jupiter.api.Test;

class NumberingTest {
    @Test
    void followsEachWriterAcrossTheWrapOfItsNumbers() {
        var numbering = new Numbering();
        for (int i = 0; i < 4; i++) {
            numbering.onSample(new Guid(1, 1), 0xffff_fffe + i);
            numbering.onSample(new Guid(1, 2), 0x7fff_fffe + 2 * i);
        }

        assertThat(numbering.samples()).isEqualTo(8);
        assertThat(numbering.lost()).isEqualTo(3);
        assertThat(numbering.outOfOrder()).isZero();
    }
}
