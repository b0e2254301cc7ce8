package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class DdsperfLeaseIT {
    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    /** Both leases are 10 s. */
    @Test
    void aMatchLastsFor35Seconds() {
        Program sub = peers.gyre("sub");
        Program pub = peers.ddsperf("-Qinitwait:60 pub 10Hz");

        sub.awaitAtLeast("samples", 355);
        String whileBothRan = pub.output();

        assertThat(whileBothRan)
                .containsOnlyOnce(":" + sub.handle().pid() + ": new")
                .doesNotContain("gone");
        assertInOrderWithNoneLost(sub.terminate().summary());
        pub.await("word that Gyre has left", program -> program.output().contains("gone"));
        pub.terminate().awaitSuccess();
    }
}
