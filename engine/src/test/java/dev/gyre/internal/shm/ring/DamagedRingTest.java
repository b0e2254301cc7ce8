package dev.gyre.internal.shm.ring;

import static dev.gyre.testing.MatchPaths.awaitPath;
import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.pool.Segment;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Submessages;
import dev.gyre.testing.WrappedMemory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers out of bounds, in a ring or a notice, move the match to UDP or are ignored. They never fault. */
class DamagedRingTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();
    private static final RingLayout LAYOUT = RingLayout.of(KEEP_ALL, KEEP_ALL);
    private static final int HEAD = RingHeader.LENGTH;
    private static final int RETURNS = RingHeader.LENGTH + EntryRing.length(LAYOUT.capacity());

    /** One may come before the reader knows the writer. */
    private static final int DAMAGED_OFFERS = 3;

    /** A match, and its ring as the writer has it mapped. */
    private record Scene(Pair pair, UnsafeBuffer ring) {
        static void run(long seed, Consumer<Scene> scenario) {
            Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
                var ring = new UnsafeBuffer(0, 0);
                Participant publisher = simulation.unusualParticipant(
                        simulation.options(ParticipantOptions.defaults()), real -> new WrappedMemory(real) {
                            @Override
                            protected void onRing(Segment memory) {
                                ring.wrap(memory.address(), LAYOUT.length());
                            }
                        });
                Participant subscriber = simulation.participant();
                var pair = new Pair(
                        simulation, publisher, subscriber, writer(publisher, KEEP_ALL), reader(subscriber, KEEP_ALL));
                awaitMatch(pair.writer(), 1);
                pair.advance(1000);
                scenario.accept(new Scene(pair, ring));
            });
        }

        /** Where the entry is that the reader will come to after some others. */
        int entry(int ahead) {
            return RingHeader.LENGTH + LAYOUT.entries(ring.addressOffset()).offset(ring.getLong(HEAD) + ahead);
        }

        /** Damages the ring while three samples wait in it, and then sends more. */
        void checkDelivery(Runnable damage, DataPath path) {
            write(pair.writer(), 0, 1, 2, 3);
            damage.run();
            pair.advance(100);
            range(4, 100).forEach(value -> pair.send(0, value));
            assertThat(take(pair.reader(), 100)).isEqualTo(range(1, 100));
            awaitAcknowledgments(pair.writer());
            awaitPath(pair.simulation(), pair.writer(), pair.reader(), path);
        }
    }

    static LongStream seeds() {
        return Simulation.seeds(30);
    }

    @ParameterizedTest
    @CsvSource({
        "payload line, -1",
        "payload line, 1000000",
        "payload length, -1",
        "payload length, 67108864",
        "payload length, 2147483647",
        "QoS line, -1",
        "QoS length, -1",
        "QoS length, 4097",
        "kind, 4",
        "kind, -1",
        "sequence number, -1",
        "sequence number, 9223372036854775807"
    })
    void anEntryThatMakesNoSenseIsSentAgainByUdp(String field, long value) {
        Scene.run(
                1,
                scene -> scene.checkDelivery(
                        () -> put(scene.ring, scene.entry(1), field, value), DataPath.UDP_UNAVAILABLE));
    }

    @ParameterizedTest
    @ValueSource(ints = {RingLayout.MAX_CAPACITY + RingLayout.MAX_HOLDS, 0xffff})
    void aTicketThatWasNeverIssuedIsIgnored(int ticket) {
        Scene.run(
                1,
                scene -> scene.checkDelivery(
                        () -> put(scene.ring, scene.entry(1), "ticket", ticket), DataPath.SHARED_MEMORY));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, RingLayout.MAX_CAPACITY + RingLayout.MAX_HOLDS, Integer.MAX_VALUE, -1})
    void aReturnOfWhatWasNotLentIsIgnored(int ticket) {
        long firstStamp = 1L << Integer.SIZE;
        Scene.run(
                1,
                scene -> scene.checkDelivery(
                        () -> {
                            scene.ring.putLong(RETURNS, firstStamp | Integer.toUnsignedLong(ticket));
                            scene.pair.writer().waitForAcknowledgments(Duration.ZERO);
                        },
                        DataPath.SHARED_MEMORY));
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 1000, Long.MAX_VALUE, Long.MIN_VALUE})
    void aHeadOutOfBoundsAcknowledgesNothingAndSilencesNobody(long head) {
        Scene.run(
                1,
                scene -> scene.checkDelivery(
                        () -> {
                            scene.ring.putLong(HEAD, head);
                            assertThat(scene.pair.writer().waitForAcknowledgments(Duration.ZERO))
                                    .isFalse();
                        },
                        DataPath.SHARED_MEMORY));
    }

    /** The first offers are damaged, in a field that is counted from the notice's end. */
    @ParameterizedTest(name = "{0} {2}")
    @CsvSource({
        "capacity, 4, 0, UDP_OTHER_VERSION",
        "capacity, 4, -2147483648, UDP_OTHER_VERSION",
        "capacity, 4, 1000, UDP_OTHER_VERSION",
        "capacity, 4, 1073741824, UDP_OTHER_VERSION",
        "line, 8, 0, UDP_UNAVAILABLE",
        "line, 8, -1, UDP_UNAVAILABLE",
        "line, 8, 1000000, UDP_UNAVAILABLE",
        "token, 16, 0, SHARED_MEMORY"
    })
    void anOfferOutOfBoundsIsRefused(String field, int fromEnd, int value, DataPath path) {
        Simulation.runOver(SHARED_MEMORY, simulation -> {
            Participant subscriber = simulation.unusualParticipant();
            var offers = new AtomicInteger();
            simulation.drop(datagram -> {
                if (Submessages.describe(datagram, subscriber.guid()).equals(List.of("RING_NOTICE 0"))
                        && offers.incrementAndGet() <= DAMAGED_OFFERS) {
                    new UnsafeBuffer(datagram.bytes()).putInt(datagram.bytes().length - fromEnd, value);
                }
                return false;
            });
            var reader = reader(subscriber, KEEP_ALL);
            var writer = writer(simulation.participant(), KEEP_ALL);
            awaitMatch(writer, 1);
            write(writer, 0, 1, 2, 3);

            assertThat(take(reader, 3)).isEqualTo(range(1, 3));
            assertThat(offers).as("offers with a damaged %s", field).hasPositiveValue();
            awaitPath(simulation, writer, reader, path);
        });
    }

    /** What is in bounds but wrong may cost samples. Every run ends by checking that no agent caught an error. */
    @ParameterizedTest
    @MethodSource("seeds")
    void randomDamageRaisesNoError(long seed) {
        Scene.run(seed, scene -> {
            Pair pair = scene.pair;
            RandomGenerator random = pair.simulation().random();
            for (int round = 0; round < 100; round++) {
                assertThat(pair.writer().write(reading(round % 3, round, random.nextInt(200))))
                        .isEqualTo(WriteResult.WRITTEN);
                int place = switch (random.nextInt(20)) {
                    case 0 -> random.nextInt(Integer.SIZE);
                    case 1, 2 -> RETURNS + random.nextInt(100 * Long.BYTES);
                    default -> scene.entry(0) + random.nextInt(EntryRing.ENTRY_LENGTH);
                };
                scene.ring.putByte(place, (byte) (random.nextInt(256) >> random.nextInt(8)));
                pair.advance(random.nextInt(3));
                pair.reader().poll((view, _) -> view.copyTo(null), 2);
            }
            assertThat(pair.subscriber().metrics().count(Counter.ERRORS)).isZero();
        });
    }

    private static void put(UnsafeBuffer ring, int entry, String field, long value) {
        switch (field) {
            case "ticket" -> ring.putShort(entry + RingLayout.TICKET, (short) value);
            case "kind" -> ring.putByte(entry + RingLayout.KIND, (byte) value);
            case "sequence number" -> ring.putLong(entry + RingLayout.SEQUENCE_NUMBER, value);
            case "payload line" -> ring.putInt(entry + RingLayout.PAYLOAD_LINE, (int) value);
            case "payload length" -> ring.putInt(entry + RingLayout.PAYLOAD_LENGTH, (int) value);
            case "QoS line" -> ring.putInt(entry + RingLayout.INLINE_QOS_LINE, (int) value);
            case "QoS length" -> ring.putInt(entry + RingLayout.INLINE_QOS_LENGTH, (int) value);
            default -> throw new IllegalArgumentException(field);
        }
    }
}
