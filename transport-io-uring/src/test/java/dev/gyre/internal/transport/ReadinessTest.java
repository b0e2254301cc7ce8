package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.Peer.PATIENCE_NS;
import static dev.gyre.internal.transport.Peer.freeAddress;
import static dev.gyre.internal.transport.Peer.payloads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A thread that polls only when it is told of news misses nothing. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReadinessTest {
    private TransportConfig config;
    private Peer peer;
    private Readiness readiness;

    @BeforeEach
    void open() {
        assumeTrue(TransportKind.IO_URING.unavailableReason().isEmpty());
        UdpAddress group = UdpAddress.of(TwoPeers.GROUP, freeAddress().port()).via(TwoPeers.loopback());
        config = new TransportConfig(freeAddress(), group, TwoPeers.BUFFER_LENGTH, true);
        peer = new Peer(TransportKind.SOCKET, config);
        peer.transport.join(TwoPeers.loopback().index());
        readiness = peer.transport.openReadiness().orElseThrow();
    }

    @AfterEach
    void close() {
        if (peer != null) {
            peer.close();
        }
    }

    @Test
    void tellsOfEachDatagramOnEitherSocketAndThenFallsQuiet() {
        awaitQuiet();
        for (int i = 0; i < 100; i++) {
            expectNewsOf(i % 3 == 0 ? config.group() : peer.address, 1);
        }
    }

    @Test
    void goesOnAfterMoreNewsThanItsQueueHolds() {
        awaitQuiet();
        expectNewsOf(peer.address, 100);
        expectNewsOf(peer.address, 1);
    }

    @Test
    void followsThePollingThreadEvenIfTheLastHasEnded() {
        for (int i = 0; i < 5; i++) {
            TwoPeers.onNewThread(() -> {
                        awaitQuiet();
                        expectNewsOf(peer.address, 1);
                    })
                    .join();
        }
    }

    @Test
    void leavesThePortFreeAtTheClose() {
        for (int i = 0; i < 20; i++) {
            TwoPeers.onNewThread(this::awaitQuiet).join();
            if (i % 2 == 0) {
                awaitQuiet();
            }
            peer.close();
            assertThatIllegalStateException().isThrownBy(readiness::mayHaveNews);

            peer = new Peer(TransportKind.SOCKET, config);
            readiness = peer.transport.openReadiness().orElseThrow();
        }
    }

    private void expectNewsOf(UdpAddress destination, int count) {
        List<byte[]> datagrams = payloads(new int[count]);
        peer.sendApart(destination, datagrams);
        long deadlineNs = System.nanoTime() + PATIENCE_NS;
        while (peer.received.size() < count) {
            assertThat(deadlineNs - System.nanoTime()).isPositive();
            for (boolean hasMore = readiness.mayHaveNews(); hasMore; ) {
                hasMore = peer.transport.poll(peer, 16) > 0;
            }
        }
        peer.received.clear();
        awaitQuiet();
    }

    private void awaitQuiet() {
        long deadlineNs = System.nanoTime() + PATIENCE_NS;
        for (int quiet = 0; quiet < 10; quiet = readiness.mayHaveNews() ? 0 : quiet + 1) {
            assertThat(deadlineNs - System.nanoTime()).isPositive();
        }
    }
}
