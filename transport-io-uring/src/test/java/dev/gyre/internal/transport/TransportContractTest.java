package dev.gyre.internal.transport;

import static dev.gyre.internal.transport.DatagramBatch.MAX_DATAGRAMS;
import static dev.gyre.internal.transport.DatagramBatch.MAX_DATAGRAM_LENGTH;
import static dev.gyre.internal.transport.Peer.LOOPBACK;
import static dev.gyre.internal.transport.Peer.PATIENCE_NS;
import static dev.gyre.internal.transport.Peer.freeAddress;
import static dev.gyre.internal.transport.Peer.payloads;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

/** What every transport does with datagrams. */
class TransportContractTest extends TwoPeers {
    TransportContractTest(TransportKind kind, boolean bulk) {
        super(kind, bulk);
    }

    @Test
    void deliversDatagramsOfEveryLengthWithTheirSource() {
        for (byte[] payload : payloads(0, 1, 64, 1024, 1025, 9000, MAX_DATAGRAM_LENGTH)) {
            alice.send(bob.address, List.of(payload));
            bob.expect(List.of(payload));
            assertThat(bob.lastSource).isEqualTo(LOOPBACK);
        }
    }

    @Test
    void aSourceThatWasNotWantedIsRightOrMissingAndComesBackWhenItIs() {
        List<Integer> sources = new ArrayList<>();
        var indifferent = new DatagramHandler() {
            @Override
            public boolean wantsSource() {
                return false;
            }

            @Override
            public void onDatagram(DirectBuffer buffer, int offset, int length, int sourceKey) {
                sources.add(sourceKey);
            }
        };
        alice.send(bob.address, payloads(10));
        bob.transport.await(Peer.PATIENCE_NS);
        bob.spin(indifferent, 1);
        assertThat(sources).singleElement().isIn(LOOPBACK, DatagramHandler.NO_SOURCE);

        alice.send(bob.address, payloads(10));
        bob.spin(bob, 1);

        assertThat(bob.lastSource).isEqualTo(LOOPBACK);
    }

    @Test
    void keepsSourceAndDestinationThroughLongRunsToEach() {
        List<byte[]> run = repeated(Shortcut.SENDS_BEFORE_CONNECTING + 10, 32);
        for (Peer receiver : List.of(bob, alice, bob)) {
            alice.sendApart(receiver.address, run);
            receiver.expect(run);
            assertThat(receiver.lastSource).isEqualTo(LOOPBACK);
        }
    }

    @Test
    void losesNothingToAPortThatWasClosedWhenItLastSentThere() {
        UdpAddress later = freeAddress();
        alice.sendApart(later, repeated(Shortcut.SENDS_BEFORE_CONNECTING, 32));

        Peer carol = open(new TransportConfig(later, null, BUFFER_LENGTH, bulk));
        alice.sendApart(later, payloads(10, 20));
        carol.expect(payloads(10, 20));
        assertThat(alice.transport.sendErrors()).isZero();
    }

    @Test
    void worksWithoutAMulticastSocket() {
        Peer carol = open(new TransportConfig(freeAddress(), null, BUFFER_LENGTH, bulk));
        carol.send(carol.address, payloads(10, 20));
        carol.expect(payloads(10, 20));
    }

    @Test
    void anotherSocketSendsFromItsOwnPortUntilItIsClosed() throws IOException {
        try (var receiver = new DatagramSocket(freeAddress().socketAddress())) {
            receiver.setSoTimeout((int) (PATIENCE_NS / 1_000_000));
            UdpAddress destination =
                    UdpAddress.of(LOOPBACK, receiver.getLocalPort()).onlyVia(TwoPeers.loopback());
            SendSocket socket = alice.transport.openSendSocket(46);
            for (boolean isClosed : List.of(false, true)) {
                if (isClosed) {
                    socket.close();
                }
                socket.bufferLength(64 << 10);
                for (List<byte[]> datagrams : List.of(payloads(10), repeated(3, 1400), payloads(10, 500, 2000))) {
                    DatagramBatch batch = alice.batch(destination, datagrams);
                    batch.socket(socket);
                    alice.send(batch);
                    for (byte[] sent : datagrams) {
                        var packet = new DatagramPacket(new byte[sent.length + 1], sent.length + 1);
                        receiver.receive(packet);
                        assertThat(Arrays.copyOf(packet.getData(), packet.getLength()))
                                .isEqualTo(sent);
                        assertThat(packet.getPort() == alice.address.port()).isEqualTo(isClosed);
                    }
                }
            }
        }
    }

    @Test
    void gathersParts() {
        for (List<byte[]> parts : List.of(payloads(20, 0, 24, 7), payloads(20, 30_000, 3))) {
            DatagramBatch batch = new DatagramBatch();
            alice.add(batch, bob.address, parts);
            alice.send(batch);

            ByteBuffer whole = ByteBuffer.allocate(batch.length(0));
            parts.forEach(whole::put);
            bob.expect(List.of(whole.array()));
        }
    }

    @Test
    void keepsTheOrderOfAFullBatchToSeveralDestinations() {
        List<byte[]> datagrams = repeated(MAX_DATAGRAMS / 2, 100);
        DatagramBatch batch = new DatagramBatch();
        for (byte[] datagram : datagrams) {
            alice.add(batch, bob.address, List.of(datagram));
            alice.add(batch, alice.address, List.of(datagram));
        }
        alice.send(batch);
        bob.expect(datagrams);
        alice.expect(datagrams);
    }

    @Test
    void keepsTheBoundariesWithinTrains() {
        for (List<byte[]> datagrams : List.of(
                repeated(MAX_DATAGRAMS, 1400),
                repeated(MAX_DATAGRAMS, 1),
                repeated(3, 32_753),
                repeated(3, 32_754),
                payloads(500, 500, 200, 200, 500, 600, 600, 0, 0, 600, 1))) {
            alice.send(bob.address, datagrams);
            bob.expect(datagrams);
        }
        assertThat(alice.transport.sendErrors()).isZero();
    }

    @Test
    void survivesBurstsLargerThanItsBuffers() {
        List<byte[]> burst = repeated(200, 32);
        for (int round = 0; round < 3; round++) {
            alice.sendApart(bob.address, burst);
            bob.expect(burst);
        }
    }

    @Test
    void keepsToTheLimit() {
        List<byte[]> burst = repeated(20, 32);
        alice.sendApart(bob.address, burst);
        while (bob.received.size() < burst.size()) {
            int before = bob.received.size();
            int count = bob.transport.poll(bob, 3);
            assertThat(count).isEqualTo(bob.received.size() - before).isLessThanOrEqualTo(3);
        }
        bob.expect(burst);
    }

    @Test
    void goesOnAfterAHandlerThrows() {
        List<byte[]> burst = repeated(100, 32);
        alice.sendApart(bob.address, burst);
        DatagramHandler failing = (_, _, _, _) -> {
            throw new ArithmeticException();
        };
        for (int i = 0; i < 70; i++) {
            assertThatThrownBy(() -> bob.spin(failing, 1)).isInstanceOf(ArithmeticException.class);
        }
        bob.expect(burst.subList(70, 100));
    }

    @Test
    void multicastsOnceToEveryMemberAndNoOtherGroup() {
        Peer outsider = open(config(freeAddress(), UdpAddress.of(GROUP + 1, group.port())));
        List<byte[]> datagrams = payloads(300, 300, 300, 50, 4000);
        alice.send(group, datagrams);
        alice.expect(datagrams);
        bob.spin(bob, datagrams.size());
        bob.expect(datagrams);

        alice.send(UdpAddress.of(GROUP + 1, group.port()).via(loopback()), payloads(7));
        outsider.expect(payloads(7));
    }

    @Test
    void sharesTheMulticastPortWithForeignSockets() throws Exception {
        UdpAddress shared = UdpAddress.of(GROUP, freeAddress().port()).via(loopback());
        try (DatagramSocket foreign = new DatagramSocket(null)) {
            foreign.setReuseAddress(true);
            foreign.bind(new InetSocketAddress(shared.port()));
            Peer carol = open(config(freeAddress(), shared));
            carol.send(shared, payloads(9));
            carol.expect(payloads(9));
        }
    }

    @Test
    void hearsTheGroupDuringAFloodOfUnicast() {
        alice.send(group, payloads(7));
        DatagramBatch flood = alice.batch(bob.address, payloads(32));
        while (bob.received.stream().noneMatch(datagram -> datagram.length == 7)) {
            alice.send(flood);
            alice.send(flood);
            bob.transport.poll(bob, 1);
            assertThat(bob.received).hasSizeLessThan(5000);
        }
    }

    @Test
    void letsTheHandlerSend() {
        List<byte[]> requests = repeated(20, 16);
        List<byte[]> reply = payloads(10, 20, 30);
        DatagramBatch batch = bob.batch(alice.address, reply);
        alice.sendApart(bob.address, requests);
        bob.spin(
                (buffer, offset, length, source) -> {
                    bob.send(batch);
                    bob.onDatagram(buffer, offset, length, source);
                },
                requests.size());
        bob.expect(requests);
        alice.expect(requests.stream().flatMap(_ -> reply.stream()).toList());
    }

    @Test
    void sendsFromOtherThreads() {
        List<byte[]> datagrams = payloads(100, 100, 200, 300);
        CompletableFuture<Void> sent = onNewThread(() -> {
            try (DatagramSender sender = alice.transport.newSender()) {
                assertThat(sender.send(alice.batch(bob.address, datagrams))).isEqualTo(datagrams.size());
            }
        });
        bob.expect(datagrams);
        sent.join();
    }

    @Test
    void sleepsWhileNothingHappens() {
        bob.transport.wake();
        long endNs = System.nanoTime() + MILLISECONDS.toNanos(100);
        int waits = 0;
        for (; endNs - System.nanoTime() > 0; waits++) {
            bob.transport.await(MILLISECONDS.toNanos(50));
        }
        assertThat(waits).isLessThan(10);
    }

    @Test
    void remembersAWakeAcrossPolls() {
        bob.transport.await(0);
        bob.transport.wake();
        assertThat(bob.transport.poll(bob, 1)).isZero();
        bob.transport.await(Long.MAX_VALUE);
    }

    @Test
    void losesNoWake() {
        int rounds = 300;
        AtomicInteger asked = new AtomicInteger();
        AtomicInteger answered = new AtomicInteger();
        CompletableFuture<Void> other = onNewThread(() -> {
            for (int round = 1; round <= rounds; round++) {
                sleepUntil(alice, asked, round);
                answered.set(round);
                bob.transport.wake();
            }
        });
        for (int round = 1; round <= rounds; round++) {
            asked.set(round);
            alice.transport.wake();
            sleepUntil(bob, answered, round);
        }
        other.join();
    }

    @Test
    void wakesForADatagramOnEitherSocket() {
        for (UdpAddress destination : List.of(bob.address, group)) {
            CompletableFuture<Void> sent = CompletableFuture.runAsync(
                    () -> alice.send(destination, payloads(5)), CompletableFuture.delayedExecutor(20, MILLISECONDS));
            bob.expect(payloads(5));
            sent.join();
        }
    }

    @Test
    void followsThePollingThreadWhetherTheLastOneLivesOrDies() {
        List<byte[]> datagrams = repeated(12, 40);
        try (ExecutorService survivor = Executors.newSingleThreadExecutor()) {
            for (int round = 0; round < 10; round++) {
                alice.sendApart(bob.address, datagrams);
                onNewThread(() -> bob.expect(datagrams)).join();
                alice.sendApart(bob.address, datagrams);
                CompletableFuture.runAsync(() -> bob.expect(datagrams), survivor)
                        .join();
                alice.sendApart(group, datagrams);
                bob.spin(bob, datagrams.size());
                bob.expect(datagrams);
            }
        }
    }

    @Test
    void countsWhatCannotBeSentAndSendsTheRest() {
        UdpAddress nowhere = UdpAddress.of(LOOPBACK, 0);
        alice.send(nowhere, payloads(10));
        assertThat(alice.transport.sendErrors()).isEqualTo(1);

        DatagramBatch batch = alice.batch(nowhere, repeated(3, 10));
        alice.add(batch, bob.address, payloads(11));
        alice.add(batch, bob.address, payloads(MAX_DATAGRAM_LENGTH + 1));
        alice.add(batch, bob.address, payloads(12));
        alice.send(batch);
        bob.expect(List.of(payloads(11).getFirst(), payloads(12).getFirst()));
        assertThat(alice.transport.sendErrors()).isEqualTo(5);
    }

    @Test
    void countsWhatTheKernelDrops() {
        assumeTrue(kind != TransportKind.NIO, "the JDK does not tell");
        Peer small = open(new TransportConfig(freeAddress(), null, 8192, bulk));
        assertThat(small.transport.receiveBufferLength()).isEqualTo(2 * 8192);
        List<byte[]> burst = repeated(100, 1000);
        alice.sendApart(small.address, burst);

        while (small.received.size() + small.transport.receiveDrops() < burst.size()) {
            small.transport.poll(small, 16);
        }
        small.transport.close();
        assertThat(small.transport.receiveDrops()).isPositive().isEqualTo(burst.size() - small.received.size());
    }

    /** The tests run without C2, so this does not lean on escape analysis. The first passes load classes. */
    @Test
    void allocatesNothingOnceWarm() {
        DatagramBatch single = alice.batch(bob.address, payloads(64));
        DatagramBatch mixed = alice.batch(bob.address, payloads(1400, 1400, 1400, 2000, 3000));
        DatagramBatch toGroup = alice.batch(group, payloads(64));
        DatagramBatch failing = alice.batch(UdpAddress.of(LOOPBACK, 0), payloads(64));
        DatagramSender sender = alice.transport.sender();
        DatagramHandler ignore = (_, _, _, _) -> {};
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = -1;
        for (int pass = 0; pass < 4 && allocated != 0; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 150; i++) {
                bob.transport.wake();
                bob.transport.await(PATIENCE_NS);
                int sent = sender.send(single) + sender.send(mixed) + sender.send(toGroup);
                bob.transport.await(PATIENCE_NS);
                bob.spin(ignore, sent);
                bob.transport.receiveDrops();
                if (kind != TransportKind.NIO) {
                    sender.send(failing);
                }
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isZero();
    }

    private static List<byte[]> repeated(int count, int length) {
        return payloads(IntStream.range(0, count).map(_ -> length).toArray());
    }

    private static void sleepUntil(Peer peer, AtomicInteger counter, int value) {
        while (counter.get() < value) {
            peer.transport.poll(peer, 1);
            peer.transport.await(Long.MAX_VALUE);
        }
    }
}
