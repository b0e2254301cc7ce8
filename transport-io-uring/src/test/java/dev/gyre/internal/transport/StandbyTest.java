package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.Peer.PATIENCE_NS;
import static dev.gyre.internal.transport.Peer.freeAddress;
import static dev.gyre.internal.transport.Peer.payloads;
import static dev.gyre.internal.transport.TwoPeers.onNewThread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever the polling thread leaves behind, or misses while it is away, wakes the thread that stands by. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StandbyTest {
    private static final long FOR_EVER = Long.MAX_VALUE;

    private Peer peer;
    private Standby standby;

    @BeforeEach
    void open() {
        assumeTrue(TransportKind.SOCKET.unavailableReason().isEmpty());
        peer = new Peer(TransportKind.SOCKET, new TransportConfig(freeAddress(), null, TwoPeers.BUFFER_LENGTH, true));
        standby = peer.transport.openStandby().orElseThrow();
    }

    @AfterEach
    void close() {
        if (peer != null) {
            peer.close();
        }
    }

    @Test
    void aDatagramWakesIt() throws InterruptedException {
        CompletableFuture<Void> woken = standBy();
        var datagrams = payloads(10);

        peer.send(peer.address, datagrams);

        woken.join();
        standby.takeBack();
        peer.expect(datagrams);
    }

    @Test
    void theDoorbellWakesItOnce() throws InterruptedException {
        for (int i = 0; i < 2; i++) {
            CompletableFuture<Void> woken = standBy();
            peer.transport.wake();
            woken.join();
            standby.takeBack();
        }
    }

    @Test
    void aSoonerTimeReplacesALaterOneAndNotTheReverse() throws InterruptedException {
        CompletableFuture<Void> woken = standBy();
        long startNs = System.nanoTime();

        standby.handOver(200_000_000);
        standby.handOver(100_000_000);
        standby.handOver(FOR_EVER);

        woken.join();
        assertThat(System.nanoTime() - startNs).isGreaterThanOrEqualTo(100_000_000);
    }

    @Test
    void aDatagramThatWokeTheOtherThreadWakesItOnlyWhenThatLeavesItUnread() throws InterruptedException {
        CompletableFuture<Void> woken = standBy();
        var datagrams = payloads(10);
        CompletableFuture<Void> waiter = onNewThread(() -> peer.transport.await(PATIENCE_NS));
        Thread.sleep(300);

        peer.send(peer.address, datagrams);
        waiter.join();
        Thread.sleep(50);
        assertThat(woken).isNotDone();

        standby.handOver(FOR_EVER);
        woken.join();
        standby.takeBack();
        peer.expect(datagrams);
    }

    private CompletableFuture<Void> standBy() throws InterruptedException {
        standby.handOver(FOR_EVER);
        CompletableFuture<Void> woken = onNewThread(standby::await);
        Thread.sleep(50);
        assertThat(woken).isNotDone();
        return woken;
    }
}
