package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.assertAllReach;
import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.awaitSamples;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.testbed.Network.Loss;
import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reliable samples of 20 KiB over an MTU of 1500, with a fifth of all datagrams dropped. */
class LossIT {
    private static final int LOSS_PERCENT = 20;
    private static final int RATE = 200;
    private static final int SAMPLES = 10 * RATE;
    private static final int MIN_DATAGRAMS_PER_SAMPLE = 14;

    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    @BeforeEach
    void imitateEthernet() {
        peers.network.imitateEthernet();
    }

    /** Discovery suffers the loss too. */
    @ParameterizedTest
    @ValueSource(strings = {"io-uring", "socket", "nio"})
    void gyreKeepsUpWithGyre(String transport) {
        peers.network.dropDatagrams(LOSS_PERCENT);
        Program sub = peers.gyre("sub --transport " + transport);
        Program pub = peers.gyre("pub --size 20k --rate %d --transport %s".formatted(RATE, transport));

        long written = endAfter(pub, SAMPLES).required("samples").asLong();
        JsonNode received = endAfter(sub, written);

        assertThat(received.required("samples").asLong()).isEqualTo(written);
        assertInOrderWithNoneLost(received);
        assertThat(received.required("samples_per_s").asDouble()).isBetween(0.95 * RATE, 1.05 * RATE);
        assertAFifthWasDropped(written);
    }

    @Test
    void cycloneGetsAllOfGyresSamplesInOrder() {
        Program sub = peers.ddsperf("sub");
        Program pub = peers.gyre("pub --size 20k --rate " + RATE);
        long beforeLoss = awaitSamples(sub, 1).total();
        peers.network.dropDatagrams(LOSS_PERCENT);

        assertAllReach(sub, pub, beforeLoss + 2 * RATE);
        assertAFifthWasDropped(RATE);
    }

    /** Cyclone sets the pace of its own repairs: to another Cyclone it gets about 20 samples a second through. */
    @Test
    void gyreGetsCyclonesSamplesInOrderWithNoneLost() {
        Program sub = peers.gyre("sub");
        peers.ddsperf("-Qinitwait:60 pub %dHz size 20k".formatted(RATE));
        sub.awaitAtLeast("samples", 1);
        peers.network.dropDatagrams(LOSS_PERCENT);
        int lines = sub.jsonLines().size();
        long beforeLoss = sub.awaitAtLeast("second", lines + 1L)
                .jsonLines()
                .getLast()
                .required("samples")
                .asLong();

        assertInOrderWithNoneLost(endAfter(sub, beforeLoss + RATE));
        assertAFifthWasDropped(RATE);
    }

    private void assertAFifthWasDropped(long samples) {
        Loss loss = peers.network.loss();

        assertThat(loss.datagrams()).isGreaterThan(samples * MIN_DATAGRAMS_PER_SAMPLE);
        assertThat((double) loss.dropped() / loss.datagrams()).isBetween(0.17, 0.23);
    }
}
