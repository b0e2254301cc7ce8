package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import lopsided.Reading;
import lopsided.Readings;
import org.junit.jupiter.api.Test;

class PlainUnionTest {
    @Test
    void branchesThatAreNotSelectedTakeNoMemory() {
        Readings.View readings = view(Readings.TYPE, build(Readings.TYPE, XCDR1, sample -> {
            for (int i = 0; i < 1000; i++) {
                sample.all().add().small((byte) 1);
            }
        }));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        Readings copy = readings.copyTo(null);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(4 << 20);
        assertThat(copy.all).hasSize(1000).allMatch(reading -> reading.small() == 1);
    }

    @Test
    void aBranchSelectedByItsDiscriminatorHasItsDefault() {
        Reading expected = new Reading().large(new byte[1 << 16]);
        assertThat(new Reading().discriminator((byte) 1)).isEqualTo(expected);
        assertThat(encode(Reading.TYPE, new Reading().discriminator((byte) 1), XCDR1))
                .isEqualTo(encode(Reading.TYPE, expected, XCDR1));
    }
}
