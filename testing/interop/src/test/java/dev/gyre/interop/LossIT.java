package dev.gyre.interop;

import static dev.gyre.interop.LossyStream.LOSS_PERCENT;
import static dev.gyre.interop.LossyStream.RATE;
import static dev.gyre.interop.LossyStream.assertAFifthWasDropped;
import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.testbed.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A {@link LossyStream} from Gyre to Gyre. */
@Isolated("It measures a rate")
class LossIT {
    private static final int SAMPLES = 10 * RATE;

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
        assertAFifthWasDropped(peers.network, written);
    }
}
