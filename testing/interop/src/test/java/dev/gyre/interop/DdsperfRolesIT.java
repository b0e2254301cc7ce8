package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.awaitRoundTrips;
import static dev.gyre.interop.PerfPeers.awaitSamples;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.testbed.Ddsperf.SubSecond;
import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Each role of {@code gyre perf} against Cyclone DDS, reliable and unpaced, with shared memory left on. */
@Isolated("Both ends run flat out")
@ParameterizedClass(name = "{0}, {1} bytes")
@CsvSource({
    "io-uring, 64, 2000", "io-uring, 1048576, 50",
    "socket,   64, 2000", "socket,   1048576, 50",
    "nio,      64, 2000", "nio,      1048576, 50"
})
class DdsperfRolesIT {
    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    private final String transport;
    private final int size;
    private final int enough;

    DdsperfRolesIT(String transport, int size, int enough) {
        this.transport = transport;
        this.size = size;
        this.enough = enough;
    }

    @Test
    void ping() {
        Program pong = peers.ddsperf("pong");

        JsonNode summary = endAfter(gyre("ping"), enough);

        assertThat(summary.required("transport").asText()).isEqualTo(transport);
        assertThat(summary.required("p50_us").asDouble()).isPositive();
        pong.terminate().awaitSuccess();
    }

    @Test
    void pong() {
        Program pong = gyre("pong");
        Program ping = peers.ddsperf("ping size " + size);

        awaitRoundTrips(ping, enough).terminate().awaitSuccess();

        assertThat(pong.terminate().summary().required("samples").asLong()).isGreaterThanOrEqualTo(enough);
    }

    @Test
    void pub() {
        Program sub = peers.ddsperf("sub");

        long written = endAfter(gyre("pub"), enough).required("samples").asLong();
        SubSecond received = awaitSamples(sub, written);

        assertThat(received.total()).isEqualTo(written);
        assertThat(received.size()).isEqualTo(size);
        sub.terminate().awaitSuccess();
    }

    @Test
    void sub() {
        Program sub = gyre("sub");
        Program pub = peers.ddsperf("-Qinitwait:60 pub size " + size);

        sub.awaitAtLeast("samples", enough);
        pub.terminate().awaitSuccess();

        assertInOrderWithNoneLost(sub.terminate().summary());
    }

    private Program gyre(String role) {
        return peers.sharingGyre("%s --size %d --transport %s".formatted(role, size, transport));
    }
}
