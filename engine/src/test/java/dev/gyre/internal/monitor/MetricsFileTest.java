package dev.gyre.internal.monitor;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.Counter;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Latency;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.UdpTransport;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.LatencyBuckets;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.metrics.MetricsLayout;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.shm.file.OwnMetrics;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is in a metrics file, how long it lasts, and what becomes of a bad one. */
@Timeout(120)
class MetricsFileTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final String STRANGER = "gyre-" + "0".repeat(32) + ".metrics";

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void itShowsWhatTheApplicationIsTold(Medium medium) throws IOException {
        try (var host = new Watched(medium, directory)) {
            Participant publisher = host.open();
            var writer = writer(publisher, KEEP_ALL);
            var reader = reader(host.open(), KEEP_ALL);
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            write(writer, 0, 1, 2, 3);
            take(reader, 3);
            awaitAcknowledgments(writer);

            for (Endpoint endpoint : List.of(writer, reader)) {
                EndpointSnapshot seen = host.await(
                        endpoint,
                        each -> Stream.of(Counter.values())
                                .allMatch(counter -> each.count(counter)
                                        == endpoint.metrics().count(counter)));
                Latency latency = seen.isWriter() ? Latency.WRITE : Latency.RECEIVE_TO_DELIVERY;
                var histogram = endpoint.metrics().histogram(latency);
                assertThat(seen.isWriter()).isEqualTo(endpoint.equals(writer));
                assertThat(seen.count(seen.isWriter() ? Counter.SAMPLES_WRITTEN : Counter.SAMPLES_TAKEN))
                        .isEqualTo(3);
                assertThat(seen.topic()).isEqualTo("readings");
                assertThat(seen.type()).isEqualTo(Reading.TYPE.name());
                assertThat(seen.owner().pid()).isEqualTo(ProcessHandle.current().pid());
                assertThat(seen.owner().domain()).isEqualTo(Loopback.options().domain());
                assertThat(seen.owner().transport()).isEqualTo(publisher.transport());
                assertThat(seen.matched()).isOne();
                assertThat(seen.shared()).isEqualTo(medium == Medium.SHARED_MEMORY ? 1 : 0);
                assertThat(seen.backlog().depth()).isZero();
                assertThat(seen.latency().count()).isPositive().isEqualTo(histogram.getTotalCount());
                assertThat(seen.sourceLatency().count())
                        .isEqualTo(seen.isWriter() ? 0 : seen.latency().count());
                assertThat(seen.clockSkewNs()).isZero();
                assertThat(seen.latency().percentileNs(100))
                        .isCloseTo(histogram.getMaxValue(), within(8 + histogram.getMaxValue() / 20));
            }
            assertThat(host.read().participants())
                    .hasSize(2)
                    .allMatch(each -> each.count(Counter.DATAGRAMS_RECEIVED) > 0);
            assertThat(Files.getPosixFilePermissions(host.fileOf(publisher)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));

            reader.close();
            assertThat(host.read().endpoint(reader.guid())).isEmpty();
            assertThat(host.await(writer, seen -> seen.matched() == 0).shared()).isZero();

            publisher.close();
            assertThat(host.fileOf(publisher)).doesNotExist();
            assertThat(writer.metrics().count(Counter.SAMPLES_WRITTEN)).isEqualTo(3);
            assertThat(writer.metrics().histogram(Latency.WRITE).getTotalCount())
                    .isPositive();
        }
    }

    @Test
    void recordsAreReusedAndStartAfresh() throws IOException {
        try (var host = new Watched(Medium.UDP, directory)) {
            Participant participant = host.open();
            long length = Files.size(host.fileOf(participant));
            for (int round = 0; round < 50; round++) {
                try (var writer = writer(participant, KEEP_ALL)) {
                    write(writer, 0, round);
                    assertThat(host.read().endpoints()).singleElement().satisfies(seen -> {
                        assertThat(seen.guid()).isEqualTo(writer.guid());
                        assertThat(seen.count(Counter.SAMPLES_WRITTEN)).isOne();
                        assertThat(seen.latency().count()).isOne();
                    });
                }
            }
            assertThat(host.fileOf(participant)).hasSize(length);
        }
    }

    @Test
    void endpointsPastTheLimitAreCountedAndRecordsOutliveTheFile() {
        var options = Loopback.options(Medium.SHARED_MEMORY).sharedMemoryDirectory(directory);
        MetricsFile file = OwnMetrics.open(options, new Guid(1, 1).participant(), UdpTransport.SOCKET, 0);
        List<MetricsRecord> records = IntStream.rangeClosed(1, MetricsLayout.MAX_RECORDS + 3)
                .mapToObj(id ->
                        file.add(MetricsFile.Subject.endpoint(id, true, "x" + "é".repeat(200), "T", false, KEEP_ALL)))
                .toList();
        records.getLast().close();

        ParticipantSnapshot seen = HostMetrics.read(directory).participants().getFirst();
        assertThat(seen.endpoints()).hasSize(MetricsLayout.MAX_RECORDS);
        assertThat(seen.endpoints().getLast().topic()).isEqualTo("x" + "é".repeat(127));
        assertThat(seen.unseen()).isEqualTo(2);

        file.close();
        System.gc();
        records.forEach(record -> record.set(Gauge.DISPLACED, 1)); // It would end the JVM if the memory were gone.
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatNobodyHoldsIsIgnoredAndSwept(Medium medium) throws IOException {
        try (var host = new Watched(medium, directory)) {
            Participant first = host.open();
            reader(first, Qos.reliable()); // Its own sweep, which locks a file for a moment, has then ended.
            Path dead = Files.copy(host.fileOf(first), directory.resolve(STRANGER));
            assertThat(host.read().participants()).hasSize(1);
            assertThat(host.read().problems()).isEmpty();

            host.open();
            Loopback.await("a sweep", () -> !Files.exists(dead));
            assertThat(host.read().participants()).hasSize(2);
        }
    }

    @Test
    void aParticipantWithNowhereToPutItsFileWorksUnseen() {
        try (var host = new Watched(Medium.UDP, directory.resolve("missing"))) {
            Participant participant = host.open();
            var reader = reader(participant, KEEP_ALL);
            write(writer(participant, KEEP_ALL), 0, 7);
            assertThat(take(reader, 1)).containsExactly(7L);
            assertThat(host.read().participants()).isEmpty();
        }
    }

    @Test
    void nothingInAFileIsTrusted() throws IOException, SharedFile.Failure {
        try (var host = new Watched(Medium.SHARED_MEMORY, directory);
                SharedFile held = SharedFile.create(directory.resolve("held"))) {
            Participant participant = host.open();
            writer(host.open(), KEEP_ALL);
            Medium.SHARED_MEMORY.checkCarries(reader(participant, KEEP_ALL));
            writer(participant, KEEP_ALL);
            byte[] sound = Files.readAllBytes(host.fileOf(participant));
            assertThat(held.tryLock(0, true)).isTrue();
            Path path = Files.move(directory.resolve("held"), directory.resolve(STRANGER));

            Files.write(path, with(sound, MetricsLayout.VERSION, 99));
            assertThat(host.read().problems()).singleElement().asString().contains(STRANGER, "another release");
            Files.write(path, with(sound, MetricsLayout.MAGIC, 99));
            assertThat(host.read().problems()).singleElement().asString().contains("damaged");
            Files.write(path, Arrays.copyOf(sound, 100));
            assertThat(host.read().problems()).singleElement().asString().contains("cut short");

            var random = new Random(7);
            long[] extremes = {-1, 1, 256, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MAX_VALUE};
            int damagedEndpoints = 0;
            for (int round = 0; round < 200; round++) {
                var bytes = ByteBuffer.wrap(sound.clone()).order(ByteOrder.nativeOrder());
                for (int words = 0; words < 400; words++) {
                    bytes.putLong(
                            random.nextInt((int) MetricsLayout.recordPosition(4) / Long.BYTES) * Long.BYTES,
                            random.nextBoolean() ? random.nextLong() : extremes[random.nextInt(extremes.length)]);
                }
                Files.write(path, bytes.array());
                List<EndpointSnapshot> endpoints = host.read().endpoints();
                damagedEndpoints += endpoints.size() - 2;
                assertThat(endpoints).allSatisfy(MetricsFileTest::checkIsSane);
            }
            assertThat(damagedEndpoints).isGreaterThan(100);
        }
    }

    @Test
    void aBucketIsWithinAThirtySecondOfItsTimes() {
        var random = new Random(3);
        for (int i = 0; i < 10_000; i++) {
            long nanos = random.nextLong(1L << random.nextInt(1, 40));
            assertThat(LatencyBuckets.middleNs(LatencyBuckets.indexOf(nanos)))
                    .isCloseTo(nanos, within(Math.max(8, nanos / 32)));
        }
        assertThat(LatencyBuckets.indexOf(Long.MAX_VALUE)).isEqualTo(LatencyBuckets.COUNT - 1);
    }

    @Test
    void theLayoutChangesOnlyWithItsVersion() {
        List<Integer> offsets = Stream.concat(
                        Stream.of(Counter.values())
                                .filter(each -> each != Counter.SAMPLES_TAKEN)
                                .map(MetricsLayout::offsetOf),
                        Stream.of(Gauge.values()).map(Gauge::offset))
                .toList();
        assertThat(offsets).doesNotHaveDuplicates().allMatch(offset -> offset < MetricsLayout.TOPIC.offset());
        String layout = Arrays.toString(Counter.values())
                + Arrays.toString(Gauge.values())
                + offsets
                + MetricsLayout.RECORD_LENGTH;
        assertThat(MetricsLayout.LAYOUT_VERSION + ":" + layout.hashCode())
                .as("raise the layout's version, and then change this")
                .isEqualTo("8:-1626392510");
    }

    private static void checkIsSane(EndpointSnapshot seen) {
        Backlog backlog = seen.backlog();
        assertThat(seen.counters().values()).allMatch(count -> count >= 0);
        assertThat(List.of(
                        backlog.depth(),
                        backlog.overrun(),
                        backlog.oldestAge().toNanos(),
                        seen.latency().count(),
                        seen.latency().percentileNs(99),
                        seen.sourceLatency().count(),
                        Math.abs(seen.clockSkewNs())))
                .allMatch(number -> number >= 0);
        assertThat(seen.shared()).isBetween(0, seen.matched());
    }

    private static byte[] with(byte[] bytes, int offset, int value) {
        byte[] changed = bytes.clone();
        changed[offset] = (byte) value;
        return changed;
    }
}
