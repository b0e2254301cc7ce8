package dev.gyre;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Participants with real sockets and threads. */
@Timeout(120)
class LoopbackTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll().maxBlockingTime(PATIENCE);

    @ParameterizedTest
    @CsvSource({
        "UDP, SOCKET",
        "UDP, IO_URING",
        "UDP, NIO",
        "SHARED_MEMORY, SOCKET",
        "SHARED_MEMORY, IO_URING",
        "SHARED_MEMORY, NIO"
    })
    void samplesOfEverySizeCrossEachTransport(Medium medium, UdpTransport transport) {
        ParticipantOptions options = Loopback.options(medium, transport);
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            var writer = writer(publisher, KEEP_ALL);
            var remote = reader(subscriber, KEEP_ALL);
            var local = reader(publisher, KEEP_ALL.reserve(4, 100_000));
            awaitMatch(writer, 2);

            for (int shift = 0; shift <= 22; shift++) {
                assertThat(writer.write(reading(0, shift, (1 << shift) + shift)))
                        .isEqualTo(WriteResult.WRITTEN);
            }
            assertThat(take(remote, 23)).isEqualTo(range(0, 22));
            assertThat(take(local, 23)).isEqualTo(range(0, 22));
            assertThat(publisher.transport()).isEqualTo(transport);
            medium.checkCarries(writer);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLongestSampleCrosses(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        try (var subscriber = Participant.open(options);
                var publisher = Participant.open(options)) {
            var reader = reader(subscriber, KEEP_ALL);
            var writer = writer(publisher, KEEP_ALL);
            awaitMatch(writer, 1);
            int longestPayload = Limits.defaults().maxSampleLength() - 24;
            assertThat(writer.write(reading(0, 1, longestPayload))).isEqualTo(WriteResult.WRITTEN);
            assertThat(take(reader, 1)).containsExactly(1L);
            medium.checkCarries(reader);
            assertThatThrownBy(() -> writer.write(reading(0, 2, longestPayload + 1)))
                    .hasMessageContaining("maxSampleLength");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "UDP, SLEEPING",
        "UDP, SPINNING",
        "UDP, APPLICATION",
        "SHARED_MEMORY, SLEEPING",
        "SHARED_MEMORY, SPINNING",
        "SHARED_MEMORY, APPLICATION"
    })
    void threadsShareAWriterUnderEachDutyCycle(Medium medium, DutyCycle.Mode mode) {
        ParticipantOptions options = Loopback.options(medium);
        int samples = 5000;
        try (var threads = Executors.newCachedThreadPool();
                var subscriber = Participant.open(options);
                var publisher = Participant.open(options.dutyCycle(Loopback.dutyCycle(mode)))) {
            var reader = reader(subscriber, KEEP_ALL.maxSamples(256));
            var writer = writer(publisher, KEEP_ALL.maxSamples(256));
            awaitMatch(writer, 1);
            var writing = IntStream.range(0, 3)
                    .mapToObj(sensor -> CompletableFuture.runAsync(
                            () -> range(1, samples).forEach(value -> write(writer, sensor, value)), threads))
                    .toList();

            List<List<Long>> bySensor = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            for (int taken = 0; taken < 3 * samples && reader.waitForData(PATIENCE); ) {
                taken += reader.poll((view, _) -> bySensor.get(view.sensor()).add(view.value()), 100);
            }
            writing.forEach(CompletableFuture::join);
            assertThat(bySensor).allSatisfy(values -> assertThat(values).isEqualTo(range(1, samples)));
            medium.checkCarries(reader);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyAnApplicationDrivenParticipantIsPolledAndItIsDiscoveredMeanwhile(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        try (var threaded = Participant.open(options);
                var driven = Participant.open(options.dutyCycle(DutyCycle.application()))) {
            assertThatIllegalStateException()
                    .isThrownBy(threaded::poll)
                    .withMessageContaining("DutyCycle.application()");
            var reader = reader(driven, KEEP_ALL.transientLocal());
            var writer = writer(threaded, KEEP_ALL.transientLocal());
            write(writer, 0, 1);
            while (reader.matched() == 0) {
                Thread.onSpinWait();
            }
            assertThat(reader.take()).isNull();
            while (reader.poll((view, _) -> assertThat(view.value()).isOne(), 1) == 0) {
                driven.poll();
            }
            medium.checkCarries(reader);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSlowPollerStillGetsWhatADepartedWriterLeftInTheSocket(Medium medium) throws InterruptedException {
        ParticipantOptions options = Loopback.options(medium);
        try (var driven = Participant.open(options.dutyCycle(DutyCycle.application()))) {
            var reader = reader(driven, Qos.bestEffort().keepAll());
            try (var publisher = Participant.open(options)) {
                var writer = writer(publisher, Qos.bestEffort());
                awaitMatch(writer, 1);
                range(1, 100).forEach(value -> write(writer, 0, value));
            }
            while (reader.matched() > 0 || driven.poll() > 0) {
                Thread.sleep(60);
            }
            assertThat(takeAll(reader)).isEqualTo(range(1, 100));
        }
    }

    /** It writes twice what the socket can hold, since the kernel doubles the 8 MiB that are asked for. */
    @Test
    void whatTheKernelDropsIsCountedAsDatagramsAndAsSamples() {
        ParticipantOptions options = Loopback.options(Medium.UDP, UdpTransport.SOCKET);
        try (var driven = Participant.open(options.dutyCycle(DutyCycle.application()));
                var publisher = Participant.open(options)) {
            var reader = reader(driven, Qos.bestEffort().keepAll());
            var writer = writer(publisher, Qos.bestEffort().keepAll());
            awaitMatch(writer, 1);
            range(1, 640)
                    .forEach(value ->
                            assertThat(writer.write(reading(0, value, 50_000))).isEqualTo(WriteResult.WRITTEN));
            awaitAcknowledgments(writer);

            List<Long> taken = new ArrayList<>();
            Loopback.await("a sample from after the flood", () -> {
                while (driven.poll() > 0) {
                    taken.addAll(takeAll(reader));
                }
                write(writer, 0, writer.metrics().count(Counter.SAMPLES_WRITTEN) + 1);
                return !taken.isEmpty() && taken.getLast() > 640;
            });

            assertThat(driven.metrics().count(Counter.DATAGRAMS_DROPPED)).isPositive();
            assertThat(reader.metrics().count(Counter.SAMPLES_LOST))
                    .isPositive()
                    .isEqualTo(taken.getLast() - taken.getFirst() + 1 - taken.size());
        }
    }

    @ParameterizedTest
    @EnumSource
    void metricsAreReadWhileRunningAndTimestampsAreTheWallClocks(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        try (var participant = Participant.open(options);
                var publisher = Participant.open(options)) {
            var reader = reader(participant, KEEP_ALL);
            var writer = writer(publisher, KEEP_ALL);
            awaitMatch(writer, 1);
            write(writer, 0, 1, 2, 3);
            medium.checkCarries(writer);
            awaitAcknowledgments(writer);
            try (var sample = reader.take()) {
                assertThat(Instant.EPOCH
                                .plusNanos(sample.info().sourceTimestampNs())
                                .until(Instant.now(), ChronoUnit.SECONDS))
                        .isBetween(0L, 120L);
            }

            assertThat(writer.metrics().count(Counter.SAMPLES_WRITTEN)).isEqualTo(3);
            assertThat(writer.metrics().histogram(Latency.WRITE).getTotalCount())
                    .isBetween(1L, 3L);
            assertThat(writer.metrics().histogram(Latency.DUTY_CYCLE).getTotalCount())
                    .isZero();
            assertThat(reader.metrics().histogram(Latency.RECEIVE_TO_DELIVERY).getMinValue())
                    .isPositive();
            assertThat(participant.metrics().histogram(Latency.DUTY_CYCLE).getTotalCount())
                    .isPositive();
            assertThat(participant.metrics().count(Counter.DATAGRAMS_RECEIVED)).isGreaterThan(3);
            assertThat(participant.metrics().count(Counter.SEND_ERRORS)).isZero();
        }
    }

    @Test
    void participantsFindEachOtherWithoutMulticastAndReuseTheLowestIndex() {
        ParticipantOptions options = Loopback.options().multicast(Multicast.NONE);
        Participant first = Participant.open(options);
        int firstPort = port(first);
        try (var second = Participant.open(options)) {
            assertThat(port(second)).isGreaterThan(firstPort);
            first.close();
            try (var third = Participant.open(options)) {
                assertThat(port(third)).isLessThan(port(second));
                reader(third, KEEP_ALL);
                awaitMatch(writer(second, KEEP_ALL), 1);
            }
        }
    }

    @Test
    void aParticipantThatRestartsAtOneAddressIsNewEachTimeAndLeavesNothingBehind() {
        ParticipantOptions options = Loopback.options();
        Set<Guid> guids = new HashSet<>();
        try (var observer = Participant.open(options)) {
            reader(observer, KEEP_ALL);
            for (int life = 0; life < 200; life++) {
                try (var restarted = Participant.open(options)) {
                    awaitMatch(writer(restarted, KEEP_ALL), 1);
                    guids.add(restarted.guid());
                }
            }
            assertThat(guids).hasSize(200);
            Loopback.await(
                    "the last farewell",
                    () -> observer.discovered(BuiltinTopic.PARTICIPANT).size() == 1);
            assertThat(observer.discovered(BuiltinTopic.PUBLICATION)).isEmpty();
        }
    }

    @Test
    void pastTheIndicesThatPeersProbeItWarnsAndGoesOn() {
        ParticipantOptions options = Loopback.options().multicast(Multicast.NONE);
        List<String> warnings = new CopyOnWriteArrayList<>();
        List<Participant> participants = new ArrayList<>();
        Logger log = Logger.getLogger("dev.gyre");
        log.setFilter(record -> warnings.add(record.getMessage()));
        try {
            range(0, 33).forEach(_ -> participants.add(Participant.open(options)));
            assertThat(warnings).anyMatch(warning -> warning.endsWith("other hosts look only for 0 to 32"));
            reader(participants.getLast(), KEEP_ALL);
            awaitMatch(writer(participants.getFirst(), KEEP_ALL), 1);
        } finally {
            log.setFilter(null);
            participants.forEach(Participant::close);
        }
    }

    @Test
    void aStaticPeerIsAnnouncedTo() throws IOException {
        try (var socket = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));
                var _ = Participant.open(Loopback.options().peers(List.of("localhost:" + socket.getLocalPort())))) {
            var packet = new DatagramPacket(new byte[2000], 2000);
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.receive(packet);
            assertThat(new String(packet.getData(), 0, 4, StandardCharsets.US_ASCII))
                    .isEqualTo("RTPS");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            robot.invalid   | cannot be reached from loopback
            127.0.0.1:70000 | is not a peer
            '127.0.0.1:'    | is not a peer
            ''              | is not a peer
            """)
    void aBadPeerIsRefusedByName(String peer, String cause) {
        assertThatThrownBy(() -> Participant.open(Loopback.options().peers(List.of(peer))))
                .isInstanceOf(GyreException.class)
                .hasMessageContainingAll(peer, cause);
    }

    @Test
    void aCpuThatIsNotThereFailsTheOpen() {
        ParticipantOptions options =
                Loopback.options().dutyCycle(DutyCycle.spinning().pinnedTo(1000));
        assertThatThrownBy(() -> Participant.open(options))
                .isInstanceOf(GyreException.class)
                .hasMessageContaining("1000");
    }

    @ParameterizedTest
    @EnumSource
    void aStuckListenerStallsNothingAndThenSeesTheLatestState(Medium medium) throws InterruptedException {
        try (var participant = Participant.open(Loopback.options(medium))) {
            var gate = new Semaphore(0);
            BlockingQueue<Guid> seen = new LinkedBlockingQueue<>();
            participant.watch(BuiltinTopic.PUBLICATION, data -> {
                seen.add(data.guid());
                gate.acquireUninterruptibly();
            });
            var first = writer(participant, KEEP_ALL);
            assertThat(seen.take()).isEqualTo(first.guid());

            var reader = reader(participant, KEEP_ALL);
            try (var passing = writer(participant, KEEP_ALL)) {
                write(passing, 0, 1);
            }
            var last = writer(participant, KEEP_ALL);
            assertThat(take(reader, 1)).containsExactly(1L);
            gate.release(100);
            assertThat(seen.take()).isEqualTo(last.guid());
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyViewOfAMatchAgreesWithTheWaitForIt(Medium medium) {
        ParticipantOptions options = Loopback.options(medium);
        try (var sender = Participant.open(options);
                var receiver = Participant.open(options)) {
            var writer = writer(sender, KEEP_ALL);
            for (int readers = 1; readers <= 40; readers++) {
                var reader = reader(receiver, KEEP_ALL);
                for (Endpoint endpoint : List.of(writer, reader)) {
                    int peers = endpoint.equals(writer) ? readers : 1;
                    assertThat(endpoint.waitForMatch(peers, PATIENCE)).isTrue();
                    assertThat(endpoint.status(Status.Matched.class).current()).isEqualTo(peers);
                    assertThat(endpoint.paths()).hasSize(peers);
                    assertThat(endpoint.matched()).isEqualTo(peers);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void closingOrInterruptingEndsAWait(Medium medium) {
        Participant participant = Participant.open(Loopback.options(medium));
        var reader = reader(participant, KEEP_ALL.ignoreLocal(true));
        var writer = writer(participant, KEEP_ALL);
        Thread.currentThread().interrupt();
        assertThat(reader.waitForData(PATIENCE)).isFalse();
        try (var matched = reader(participant, KEEP_ALL)) {
            assertThat(matched.matched()).as("matched on return all the same").isOne();
        }
        assertThat(Thread.interrupted()).isTrue();

        Duration forEver = ChronoUnit.FOREVER.getDuration();
        try (var threads = Executors.newCachedThreadPool()) {
            var waits = List.of(
                    CompletableFuture.supplyAsync(() -> reader.waitForData(forEver), threads),
                    CompletableFuture.supplyAsync(() -> reader.waitForMatch(1, forEver), threads),
                    CompletableFuture.supplyAsync(() -> writer.waitForMatch(2, forEver), threads));
            assertThat(reader.waitForData(Duration.ofMillis(100))).isFalse();
            participant.close();
            assertThat(waits).map(CompletableFuture::join).containsOnly(false);
        }
    }

    @ParameterizedTest
    @EnumSource
    void closingWhileOtherThreadsWriteAndTakeIsSafe(Medium medium) throws InterruptedException {
        ParticipantOptions options = Loopback.options(medium);
        for (int round = 0; round < 12; round++) {
            Participant participant = Participant.open(options);
            var reader = reader(participant, Qos.bestEffort().keepLast(4));
            Participant publisher = round % 2 == 0 ? participant : Participant.open(options);
            var writer = writer(publisher, Qos.bestEffort());
            if (round % 2 == 1) {
                medium.checkCarries(writer);
            }
            Reading sample = reading(0, 1, 200_000);
            var flowing = new CountDownLatch(3);
            try (var threads = Executors.newCachedThreadPool()) {
                var writing = CompletableFuture.runAsync(
                        () -> range(1, 1_000_000)
                                .forEach(_ -> assertThat(writer.write(sample)).isEqualTo(WriteResult.WRITTEN)),
                        threads);
                var taking = CompletableFuture.runAsync(
                        () -> {
                            while (reader.waitForData(PATIENCE)) {
                                reader.poll(
                                        (view, _) -> {
                                            flowing.countDown();
                                            assertThat(view.copyTo(null)).isEqualTo(sample);
                                        },
                                        4);
                            }
                        },
                        threads);
                flowing.await();
                participant.close();
                publisher.close();
                taking.join();
                assertThatThrownBy(writing::join).hasRootCauseMessage("The writer is closed");
            }
            assertThat(List.of(participant, publisher))
                    .allMatch(closed -> closed.metrics().count(Counter.ERRORS) == 0);
        }
    }

    private static int port(Participant participant) {
        return participant
                .discovered(BuiltinTopic.PARTICIPANT)
                .getFirst()
                .unicastLocators()
                .getFirst()
                .getPort();
    }
}
