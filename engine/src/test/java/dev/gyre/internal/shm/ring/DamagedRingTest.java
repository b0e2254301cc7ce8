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
import dev.gyre.testing.WritersFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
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

    /** Too long to travel in its frame. */
    private static final int LENT = 500;

    /** One may come before the reader knows the writer. */
    private static final int DAMAGED_OFFERS = 3;

    /** A match, and its ring's header as the writer has it mapped. */
    private record Scene(Pair pair, UnsafeBuffer ring) {
        static void run(long seed, Consumer<Scene> scenario) {
            run(seed, KEEP_ALL, scenario);
        }

        static void run(long seed, Qos writersQos, Consumer<Scene> scenario) {
            Simulation.runOver(SHARED_MEMORY, seed, simulation -> {
                var ring = new UnsafeBuffer(0, 0);
                Participant publisher = simulation.unusualParticipant(
                        simulation.options(ParticipantOptions.defaults()), real -> new WrappedMemory(real) {
                            @Override
                            protected void onRing(Segment memory) {
                                ring.wrap(memory.address(), RingHeader.LENGTH);
                            }
                        });
                Participant subscriber = simulation.participant();
                var pair = new Pair(
                        simulation, publisher, subscriber, writer(publisher, writersQos), reader(subscriber, KEEP_ALL));
                awaitMatch(pair.writer(), 1);
                pair.advance(1000);
                scenario.accept(new Scene(pair, ring));
            });
        }

        /** The frame that the reader will come to after some lines, in the writer's file. */
        UnsafeBuffer frame(int linesAhead) {
            long place = ring.getLong(RingHeader.HEAD_PLACE);
            long position = (place & -Frame.LINE) + ((place & (Frame.LINE - 1)) + linesAhead) * Frame.LINE;
            try (var file = FileChannel.open(
                    WritersFile.of(pair.simulation(), pair.writer()).path(),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE)) {
                return new UnsafeBuffer(file.map(FileChannel.MapMode.READ_WRITE, position, 2 * Frame.LINE));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Damages the ring while three samples wait in it, and then sends more. */
        void checkDelivery(Runnable damage, DataPath path) {
            checkDelivery(LENT, damage, path);
        }

        void checkDelivery(int payloadLength, Runnable damage, DataPath path) {
            range(1, 3)
                    .forEach(value -> assertThat(pair.writer().write(reading(0, value, payloadLength)))
                            .isEqualTo(WriteResult.WRITTEN));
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
        "payload position, -1",
        "payload position, 1000000000",
        "payload position, 9223372036854775807",
        "payload length, -1",
        "payload length, 67108864",
        "payload length, 2147483647",
        "capacity, -1",
        "capacity, 2147483647",
        "QoS position, -1",
        "QoS length, 65535",
        "QoS length, 4097",
        "kind, 5",
        "kind, -1",
        "link, -64",
        "link, 1000000000",
        "sequence number, -1",
        "sequence number, 9223372036854775807"
    })
    void aFrameThatMakesNoSenseIsSentAgainByUdp(String field, long value) {
        Scene.run(1, scene -> scene.checkDelivery(() -> put(scene.frame(1), field, value), DataPath.UDP_UNAVAILABLE));
    }

    /** A volatile writer has no other copy of a sample that travels in its frame. */
    @ParameterizedTest
    @ValueSource(ints = {Frame.MAX_INLINE_LENGTH + 1, 0xffff})
    void anInlineSampleWithNoSenseInItsLengthIsSentAgainFromADurableHistory(int length) {
        Scene.run(
                1,
                KEEP_ALL.transientLocal(),
                scene -> scene.checkDelivery(
                        0, () -> put(scene.frame(0), "inline length", length), DataPath.UDP_UNAVAILABLE));
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 1000, Long.MAX_VALUE, Long.MIN_VALUE})
    void aHoldOnWhatWasNotLentIsIgnored(long hold) {
        Scene.run(
                1,
                scene -> scene.checkDelivery(
                        () -> {
                            scene.ring.putInt(RingHeader.HOLDS_IN_USE, Integer.MAX_VALUE);
                            scene.ring.putLong(RingHeader.HOLDS, hold);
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
                            scene.ring.putLong(RingHeader.HEAD, head);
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
                assertThat(pair.writer().write(reading(round % 3, round, random.nextInt(2 * LENT))))
                        .isEqualTo(WriteResult.WRITTEN);
                if (pair.reader().paths().containsValue(DataPath.SHARED_MEMORY)
                        && pair.writer().paths().containsValue(DataPath.SHARED_MEMORY)) {
                    damageAtRandom(scene, random);
                }
                pair.advance(random.nextInt(3));
                pair.reader().poll((view, _) -> view.copyTo(null), 2);
            }
            assertThat(pair.subscriber().metrics().count(Counter.ERRORS)).isZero();
        });
    }

    private static void damageAtRandom(Scene scene, RandomGenerator random) {
        byte value = (byte) (random.nextInt(256) >> random.nextInt(8));
        switch (random.nextInt(20)) {
            case 0 -> scene.ring.putByte(random.nextInt(Integer.SIZE), value);
            case 1 -> scene.ring.putByte(RingHeader.START + random.nextInt(3 * Long.BYTES), value);
            case 2, 3 -> scene.ring.putByte(RingHeader.HOLDS_IN_USE + random.nextInt(10 * Long.BYTES), value);
            default -> scene.frame(0).putByte(random.nextInt(Frame.LINE), value);
        }
    }

    private static void put(UnsafeBuffer frame, String field, long value) {
        switch (field) {
            case "kind" -> frame.putByte(Frame.TYPE, (byte) value);
            case "sequence number" -> frame.putLong(Frame.SEQUENCE_NUMBER, value);
            case "payload position" -> frame.putLong(Frame.PAYLOAD, value);
            case "payload length" -> frame.putInt(Frame.LENT_LENGTH, (int) value);
            case "capacity" -> frame.putInt(Frame.LENT_CAPACITY, (int) value);
            case "inline length" -> frame.putInt(Frame.TYPE, Frame.type(Frame.INLINE, 0, (int) value));
            case "QoS length" -> frame.putInt(Frame.TYPE, Frame.type(Frame.DATA, 0, (int) value));
            case "QoS position" -> {
                frame.putInt(Frame.TYPE, Frame.type(Frame.DATA, 0, 8));
                frame.putLong(Frame.INLINE_QOS, value);
            }
            case "link" -> {
                frame.putInt(Frame.TYPE, Frame.DATA | Frame.LAST_IN_CHUNK);
                frame.putLong(Frame.LINE, value);
            }
            default -> throw new IllegalArgumentException(field);
        }
    }
}
