package dev.gyre.interop;

import static dev.gyre.interop.LossyStream.LOSS_PERCENT;
import static dev.gyre.interop.LossyStream.RATE;
import static dev.gyre.interop.LossyStream.assertAFifthWasDropped;
import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.awaitSamples;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A {@link LossyStream} between Gyre and Cyclone DDS. */
class DdsperfLossIT {

    private static final int REPAIRED_BY_CYCLONE = 80;

    /** By default Cyclone leaves fragmenting to IP, and a sample would run the risk of only two drops. */
    private static final String WITHIN_THE_MTU = "<General><MaxMessageSize>1472B</MaxMessageSize>"
            + "<MaxRexmitMessageSize>1472B</MaxRexmitMessageSize></General>";

    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    @BeforeEach
    void imitateEthernet() {
        peers.network.imitateEthernet();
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
        assertAFifthWasDropped(peers.network, REPAIRED_BY_CYCLONE);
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
        assertAFifthWasDropped(peers.network, RATE);
    }
}
