package dev.gyre.interop;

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
    private static final int REPAIRED_BY_CYCLONE = 80;
    private static final int MIN_DATAGRAMS_PER_SAMPLE = 14;

    /** By default Cyclone leaves fragmenting to IP, and a sample would run the risk of only two drops. */
    private static final String WITHIN_THE_MTU = "<General><MaxMessageSize>1472B</MaxMessageSize>"
            + "<MaxRexmitMessageSize>1472B</MaxRexmitMessageSize></General>";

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

    /** Cyclone cannot keep up: it asks for one sample's fragments at a time, and for lost repairs after 100 ms. */
    @Test
    void cycloneGetsGyresSamplesInOrderWithNoneLost() {
        Program sub = peers.ddsperf("sub");
        peers.gyre("pub --size 20k --rate " + RATE);
        long early = awaitSamples(sub, 1).total();
        peers.network.dropDatagrams(LOSS_PERCENT);
        long beforeLoss = awaitSamples(sub, early + 1).total();

        assertThat(awaitSamples(sub, beforeLoss + REPAIRED_BY_CYCLONE).totalLost())
                .isZero();
        sub.terminate().awaitSuccess();
        assertAFifthWasDropped(REPAIRED_BY_CYCLONE);
    }

    /** Cyclone sets the pace of its own repairs. */
    @Test
    void gyreGetsCyclonesSamplesInOrderWithNoneLost() {
        Program sub = peers.gyre("sub");
        peers.ddsperf(WITHIN_THE_MTU, "-Qinitwait:60 pub %dHz size 20k".formatted(RATE));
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
        assertThat((double) loss.dropped() / loss.datagrams()).isBetween(0.15, 0.25);
    }
}
