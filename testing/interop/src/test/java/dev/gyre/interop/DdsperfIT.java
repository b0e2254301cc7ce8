package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.awaitRoundTrips;
import static dev.gyre.interop.PerfPeers.awaitSamples;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("Several of its processes spin")
class DdsperfIT {
    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    @Test
    void bestEffortSamplesAndPingsGoBothWays() {
        Program cyclone = peers.ddsperf("-u sub pub 500Hz size 4k ping 100Hz");
        Program sub = peers.gyre("sub --best-effort");
        Program pub = peers.gyre("pub --best-effort --size 4k --rate 500");

        assertThat(awaitSamples(cyclone, 500).size()).isEqualTo(4096);
        awaitRoundTrips(cyclone, 100);
        assertThat(endAfter(sub, 1000).required("out_of_order").asLong()).isZero();
        pub.terminate().awaitSuccess();
        endAfter(peers.gyre("ping --best-effort"), 1000);
        cyclone.terminate().awaitSuccess();
    }

    @Test
    void dataThatAsksForAnAnswerGetsOne() {
        peers.gyre("sub");

        awaitRoundTrips(peers.ddsperf("pub 500Hz size 100 100%"), 500)
                .terminate()
                .awaitSuccess();
    }

    @Test
    void oneWriterServesSharedMemoryAndCycloneAtOnce() {
        Program cyclone = peers.ddsperf("sub");
        Program sub = peers.sharingGyre("sub");
        peers.sharingGyre("pub --size 20k --rate 200");

        assertThat(awaitSamples(cyclone, 400).totalLost()).isZero();
        JsonNode received = endAfter(sub, 400);

        assertInOrderWithNoneLost(received);
        assertThat(received.required("transport").asText()).isEqualTo("shm");
    }
}
