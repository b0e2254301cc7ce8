package dev.gyre;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.sun.management.ThreadMXBean;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.opentest4j.TestAbortedException;

/**
 * The scenarios run in a JVM without the optimizing compiler. A thread that asks for that compiler first allocates the
 * strings of the method's class, at a moment that nothing controls. Without it no escape analysis hides garbage either.
 */
class FootprintTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** When a pool reaches its peak, or the JVM links a rare path, depends on the scheduler. */
    private static final int MAX_WARM_UP_ROUNDS = 40;

    private static final int CLEAN_ROUNDS = 4;

    @TestFactory
    Stream<DynamicTest> nothingIsAllocated() {
        List<String> options = List.of("-cp", System.getProperty("java.class.path"), "-ea", "-XX:TieredStopAtLevel=1");
        try (var child = Program.start(Commands.java(options, FootprintTest.class.getName(), ""))) {
            String output = child.patience(Duration.ofMinutes(5)).awaitSuccess().output();
            return scenarios().keySet().stream()
                    .map(name -> dynamicTest(name, () -> {
                        assumeFalse(output.contains(name + ": skipped"), output);
                        assertThat(output).contains(name + ": passed");
                    }));
        }
    }

    static void main(String[] args) {
        scenarios().forEach((name, scenario) -> {
            System.out.print(name + ": ");
            switch (catchThrowable(scenario)) {
                case null -> System.out.println("passed");
                case TestAbortedException lack -> System.out.println("skipped. " + lack.getMessage());
                case Throwable failure -> failure.printStackTrace(System.out);
            }
        });
    }

    private static Map<String, ThrowingCallable> scenarios() {
        record Flow(Medium medium, UdpTransport transport, boolean keepsAll, int length) {}
        Map<String, ThrowingCallable> scenarios = new LinkedHashMap<>();
        for (Flow flow : List.of(
                new Flow(Medium.UDP, UdpTransport.SOCKET, false, 64),
                new Flow(Medium.UDP, UdpTransport.IO_URING, false, 64),
                new Flow(Medium.UDP, UdpTransport.NIO, false, 64),
                new Flow(Medium.UDP, UdpTransport.SOCKET, true, 64),
                new Flow(Medium.UDP, UdpTransport.SOCKET, false, 200_000),
                new Flow(Medium.UDP, UdpTransport.IO_URING, true, 200_000),
                new Flow(Medium.SHARED_MEMORY, UdpTransport.SOCKET, false, 64),
                new Flow(Medium.SHARED_MEMORY, UdpTransport.IO_URING, true, 64),
                new Flow(Medium.SHARED_MEMORY, UdpTransport.NIO, true, 200_000))) {
            scenarios.put(flow.toString(), () -> writeAndTake(flow.medium, flow.transport, flow.keepsAll, flow.length));
        }
        for (Medium medium : Medium.values()) {
            scenarios.put("a full reader of 4 on " + medium, () -> fillAReader(medium, 4));
            scenarios.put("a full reader of 300 on " + medium, () -> fillAReader(medium, 300));
            scenarios.put("instances, policies, sets and wait sets on " + medium, () -> useEveryFeature(medium));
        }
        return scenarios;
    }

    private static void writeAndTake(Medium medium, UdpTransport transport, boolean keepsAll, int payloadLength) {
        Set<Thread> before = Loopback.gyreThreads("gyre-data");
        ParticipantOptions options = Loopback.options(medium, transport);
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            Qos qos = keepsAll
                    ? Qos.reliable().keepAll().maxSamples(4).maxBlockingTime(PATIENCE)
                    : Qos.reliable().keepLast(4);
            var traffic = new Traffic(writer(publisher, qos), reader(subscriber, qos), payloadLength);
            awaitMatch(traffic.writer, 1);
            medium.checkCarries(traffic.writer);
            checkAllocatesNothing(before, () -> traffic.run(payloadLength < 1000 ? 500 : 50));
            assertThat(traffic.checksum)
                    .isEqualTo(traffic.reader.metrics().count(Counter.SAMPLES_TAKEN) * (payloadLength + 7L));
        }
    }

    /** The reader is full each round. It has room for more than it may hold of a writer's memory, or else for little. */
    private static void fillAReader(Medium medium, int room) {
        Set<Thread> before = Loopback.gyreThreads("gyre-data");
        ParticipantOptions options = Loopback.options(medium);
        try (var publisher = Participant.open(options);
                var subscriber = Participant.open(options)) {
            Qos qos = Qos.reliable().keepAll();
            var writer = writer(publisher, qos.maxSamples(32).maxBlockingTime(PATIENCE));
            var reader = reader(subscriber, qos.maxSamples(room));
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            int length = 1000; // Too long to travel in the ring.
            var traffic = new Traffic(writer, reader, length);

            checkAllocatesNothing(before, () -> {
                for (int round = 0; round < 10; round++) {
                    traffic.overfill(room);
                }
            });
            assertThat(traffic.checksum).isEqualTo(writer.metrics().count(Counter.SAMPLES_WRITTEN) * (length + 7L));
            assertThat(reader.metrics().count(Counter.SAMPLES_COPIED) > 0)
                    .as("has copied")
                    .isEqualTo(medium == Medium.SHARED_MEMORY && room > RingLayout.MAX_HOLDS);
        }
    }

    private static void useEveryFeature(Medium medium) {
        Set<Thread> before = Loopback.gyreThreads("gyre-data");
        ParticipantOptions options = Loopback.options(medium);
        GroupQos group = GroupQos.defaults().presentation(new Presentation(Presentation.Scope.GROUP, true, false));
        Qos qos = Qos.reliable()
                .keepLast(4)
                .deadline(PATIENCE)
                .lifespan(PATIENCE)
                .liveliness(Liveliness.MANUAL_BY_TOPIC, PATIENCE)
                .ownership(Ownership.EXCLUSIVE)
                .destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP);
        try (var from = Participant.open(options);
                var to = Participant.open(options);
                WaitSet waitSet = to.waitSet()) {
            Publisher publisher = from.publisher(group);
            var writer = publisher.writer(from.topic(Readings.TOPIC, Reading.TYPE), qos);
            Subscriber subscriber = to.subscriber(group);
            var reader =
                    subscriber.reader(to.topic(Readings.TOPIC, Reading.TYPE).filtered("value > %0", 0), qos);
            waitSet.attach(reader.condition(Status.DataAvailable.class));
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            var traffic = new Traffic(writer, reader, 64);

            checkAllocatesNothing(before, () -> {
                for (int round = 0; round < 500; round++) {
                    traffic.sample.sensor++;
                    publisher.beginCoherentChanges();
                    checkWritten(writer.write(traffic.sample));
                    checkWritten(writer.unregister(traffic.sample));
                    publisher.endCoherentChanges();
                    writer.assertLiveliness();
                    while (waitSet.await(PATIENCE) && !reader.readLatest(traffic)) {
                        Thread.onSpinWait();
                    }
                    subscriber.beginAccess();
                    reader.take(Selector.all(), traffic, 9);
                    subscriber.endAccess();
                }
            });
            assertThat(traffic.checksum).isEqualTo(2L * traffic.sample.sensor * (64 + 7L));
        }
    }

    /**
     * Measures this thread and the two data agents that are new. Warm-up ends when pools and lazily linked call sites
     * have stopped growing. Then rounds in a row must allocate nothing, each long enough for many HEARTBEATs and ACKNACKs.
     */
    private static void checkAllocatesNothing(Set<Thread> before, Runnable round) {
        long[] threads = LongStream.concat(
                        Loopback.newThreadIds("gyre-data", before),
                        LongStream.of(Thread.currentThread().threadId()))
                .toArray();
        assertThat(threads).hasSize(3);

        List<Long> allocated = new ArrayList<>();
        int cleanRounds = 0;
        while (cleanRounds < CLEAN_ROUNDS && allocated.size() < MAX_WARM_UP_ROUNDS + CLEAN_ROUNDS) {
            long start = allocatedBytes(threads);
            round.run();
            long end = allocatedBytes(threads);
            allocated.add(end - start);
            cleanRounds = end == start ? cleanRounds + 1 : 0;
        }
        assertThat(allocated).as("bytes allocated in each round").endsWith(0L, 0L, 0L, 0L);
    }

    /** The calling thread is the last, and is read in the one way that itself allocates nothing. */
    private static long allocatedBytes(long[] threads) {
        return THREADS.getThreadAllocatedBytes(threads[0])
                + THREADS.getThreadAllocatedBytes(threads[1])
                + THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Uses every way of writing, of taking and of waiting for either. */
    private static final class Traffic implements SampleHandler<Reading.View> {
        final DataWriter<Reading, Reading.Builder> writer;
        final DataReader<Reading.View> reader;
        final Metrics readerMetrics;
        final Reading sample;
        final WriteOptions options;
        long checksum;

        Traffic(DataWriter<Reading, Reading.Builder> writer, DataReader<Reading.View> reader, int payloadLength) {
            this.writer = writer;
            this.reader = reader;
            this.readerMetrics = reader.metrics();
            this.sample = reading(0, 7, payloadLength);
            this.options = new WriteOptions()
                    .addInlineQos(0x8001, new UnsafeBuffer(new byte[8]), 0, 8)
                    .audience(Set.of(reader.guid()));
        }

        void run(int rounds) {
            for (int round = 0; round < rounds; round++) {
                sample.sensor = round % 3;
                checkWritten(writer.write(sample, options));
                while (reader.waitForData(PATIENCE) && reader.poll(this, 1) == 0) {
                    Thread.onSpinWait();
                }

                try (var loan = writer.loan(sample.payload.length + 64)) {
                    loan.builder().sensor(sample.sensor).value(sample.value).payload(sample.payload);
                    checkWritten(loan.publish());
                }
                Sample<Reading.View> taken = null;
                while (taken == null && reader.waitForData(PATIENCE)) {
                    taken = reader.take();
                }
                onSample(taken.view(), taken.info());
                taken.close();
            }
            writer.waitForAcknowledgments(PATIENCE);
        }

        void overfill(int room) {
            long fullAt = readerMetrics.count(Counter.SAMPLES_RECEIVED) + room;
            int count = room + 20;
            for (int i = 0; i < count; i++) {
                checkWritten(writer.write(sample));
            }
            do {
                LockSupport.parkNanos(1_000_000);
            } while (readerMetrics.count(Counter.SAMPLES_RECEIVED) < fullAt);
            for (int taken = 0; taken < count && reader.waitForData(PATIENCE); ) {
                taken += reader.poll(this, count);
            }
        }

        @Override
        public void onSample(Reading.View view, SampleInfo info) {
            checksum += view.value() + view.payload().size();
        }
    }

    /** An assertion would be garbage. */
    private static void checkWritten(WriteResult result) {
        if (result != WriteResult.WRITTEN) {
            throw new AssertionError(result);
        }
    }
}
