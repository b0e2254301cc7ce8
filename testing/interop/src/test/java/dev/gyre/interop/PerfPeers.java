package dev.gyre.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Ddsperf.PingSecond;
import dev.gyre.internal.testbed.Ddsperf.SubSecond;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One test's private network, with {@code gyre perf} and {@code ddsperf} in it. A test ends them when it has seen
 * enough, so a busy machine only makes it slower.
 */
final class PerfPeers implements AfterEachCallback {
    /** Ends a process that outlives a killed test. */
    private static final int MAX_SECONDS = 150;

    final Network network = new Network();

    /** It keeps to UDP, where loss rules and captures can see it. */
    Program gyre(String arguments) {
        return sharingGyre(arguments + " --no-shm");
    }

    Program sharingGyre(String arguments) {
        return network.start(Jvm.OPTIMIZING.gyre("perf %s --json --duration %d".formatted(arguments, MAX_SECONDS)));
    }

    /** It succeeds only if all the endpoints of a peer matched, and no reliable sample was lost. */
    Program ddsperf(String arguments) {
        return ddsperf("", arguments);
    }

    Program ddsperf(String configuration, String arguments) {
        return network.start(Ddsperf.command(configuration, "-D %d -Qminmatch:1 %s".formatted(MAX_SECONDS, arguments)));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        network.close();
    }

    static Program awaitRoundTrips(Program ddsperfPing, long count) {
        return ddsperfPing.await(
                count + " round trips",
                ping -> Ddsperf.pingSeconds(ping.output()).stream()
                                .mapToLong(PingSecond::roundTrips)
                                .sum()
                        >= count);
    }

    /** Returns the latest line. */
    static SubSecond awaitSamples(Program ddsperfSub, long count) {
        ddsperfSub.await(
                count + " samples",
                sub -> Ddsperf.subSeconds(sub.output()).stream().anyMatch(second -> second.total() >= count));
        return Ddsperf.subSeconds(ddsperfSub.output()).getLast();
    }

    /** Ends a Gyre process once it has handled enough samples, and returns its summary. */
    static JsonNode endAfter(Program gyre, long samples) {
        return gyre.awaitAtLeast("samples", samples).terminate().summary();
    }

    static void assertInOrderWithNoneLost(JsonNode subSummary) {
        assertThat(subSummary.required("lost").asLong()).as("lost").isZero();
        assertThat(subSummary.required("out_of_order").asLong())
                .as("out of order")
                .isZero();
    }
}
