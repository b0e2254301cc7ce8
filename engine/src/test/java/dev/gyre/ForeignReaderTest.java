package dev.gyre;

import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static dev.gyre.testing.ScriptedPeer.OTHER_READER;
import static dev.gyre.testing.ScriptedPeer.READER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Submessages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a Gyre writer says, submessage by submessage, to readers that behave as other vendors' do. */
class ForeignReaderTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @Test
    void heartbeatsEndBeforeTheFirstOwedSampleUntilAVolatileReaderAnswers() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            write(writer, 0, 1, 2);
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(READER, ScriptedPeer::reliable);
            write(writer, 0, 3);
            simulation.advanceMillis(50);
            assertThat(peer.heard()).containsOnly("HEARTBEAT 3..2", "DATA 3");

            ackNack(peer, writer, READER, 1, false, 0);
            assertThat(peer.heard()).containsExactly("HEARTBEAT 3..2");
            assertThat(writer.waitForMatch(1, Duration.ZERO)).isFalse();

            ackNack(peer, writer, READER, 2, true, 3);
            assertThat(peer.heard()).containsExactly("HEARTBEAT 3..3");
            assertThat(writer.waitForMatch(1, Duration.ZERO)).isTrue();

            ackNack(peer, writer, READER, 3, true, 4);
            simulation.advanceMillis(5000);
            assertThat(peer.heard()).isEmpty();
        });
    }

    @Test
    void aHoleOfAnyLengthIsOneGapAsOftenAsItIsAskedFor() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable().transientLocal());
            write(writer, 1, 1);
            write(writer, 2, LongStream.rangeClosed(2, 10_000).toArray());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(
                    READER,
                    qos -> ScriptedPeer.reliable(qos.parameter(Pid.DURABILITY).putInt(1)));
            assertThat(peer.heard()).containsExactly("HEARTBEAT 1..10000");

            for (int count = 1; count <= 2; count++) {
                ackNack(peer, writer, READER, count, true, 1, 1, 2, 3, 256);
                assertThat(peer.heard()).containsExactly("GAP 2..9999 []", "DATA 1", "HEARTBEAT 1..10000");
            }
        });
    }

    @Test
    void aGapNamesItsReaderAndFollowsAnInfoDst() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable().keepLast(1));
            var peer = answeredReader(simulation, writer);
            write(writer, 1, 1);
            write(writer, 2, 2, 3);
            simulation.advanceMillis(1);
            List<String> forAnotherParticipant = new ArrayList<>();
            simulation.drop(datagram -> {
                forAnotherParticipant.addAll(Submessages.describe(datagram, new Guid(1, 1).participant()));
                return false;
            });
            peer.heard();

            ackNack(peer, writer, READER, 2, true, 2, 2);

            assertThat(peer.heard()).contains("GAP 2..2 []");
            assertThat(forAnotherParticipant).noneMatch(line -> line.startsWith("GAP"));
        });
    }

    @Test
    void futureSamplesAreNeitherGappedNorTakenAsAcknowledged() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var peer = answeredReader(simulation, writer);
            write(writer, 0, 1);
            simulation.advanceMillis(1);
            peer.heard();

            ackNack(peer, writer, READER, 2, true, 1, 1, 2, 3);
            assertThat(peer.heard()).containsExactly("DATA 1", "HEARTBEAT 1..1");
            ackNack(peer, writer, READER, 3, true, 1000);
            write(writer, 0, 2);
            assertThat(writer.waitForAcknowledgments(Duration.ofSeconds(1))).isFalse();
        });
    }

    @Test
    void countsAreComparedAcrossTheWrapAndDuplicatesIgnored() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(READER, ScriptedPeer::reliable);
            write(writer, 0, 1);
            for (int count : new int[] {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
                ackNack(peer, writer, READER, count, true, 1, 1);
            }
            assertThat(writer.metrics().count(Counter.REPAIRS_SENT)).isEqualTo(2);
        });
    }

    @Test
    void fragmentsAreRepairedSingly() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var peer = answeredReader(simulation, writer);
            assertThat(writer.write(reading(0, 1, 6000))).isEqualTo(WriteResult.WRITTEN);
            simulation.advanceMillis(1);
            assertThat(peer.heard())
                    .filteredOn(line -> line.startsWith("DATA_FRAG"))
                    .hasSize(5);

            var wanted = new NumberSet().reset(1).add(1).add(3).add(5).add(6).add(200);
            peer.send(message -> message.nackFrag(READER, writer.guid().entityId(), 1, wanted, 1));
            assertThat(peer.heard())
                    .containsExactly("DATA_FRAG 1 #1", "DATA_FRAG 1 #3", "DATA_FRAG 1 #5", "HEARTBEAT 1..1");
        });
    }

    @Test
    void aNewCycloneReaderIsNotToldToSkipWhatItsSiblingStillLacks() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var peer = new ScriptedPeer(simulation, Rtps.VENDOR_CYCLONE);
            peer.announce(_ -> {});
            peer.announceEndpoint(READER, ScriptedPeer::reliable);
            ackNack(peer, writer, READER, 1, true, 1);
            write(writer, 0, 1, 2);
            peer.announceEndpoint(OTHER_READER, ScriptedPeer::reliable);
            peer.heard();

            ackNack(peer, writer, OTHER_READER, 1, true, 1, 1);
            assertThat(peer.heard()).containsExactly("DATA 1", "HEARTBEAT 1..2");
        });
    }

    @Test
    void anAudienceThatNamesOneCycloneReaderReachesItsWholeParticipantAndNoOther() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            List<ScriptedPeer> peers = Stream.of(Rtps.VENDOR_CYCLONE, Rtps.VENDOR_CYCLONE, Rtps.VENDOR_FAST_DDS)
                    .map(vendor -> new ScriptedPeer(simulation, vendor))
                    .toList();
            for (ScriptedPeer peer : peers) {
                peer.announce(_ -> {});
                for (int reader : List.of(READER, OTHER_READER)) {
                    peer.announceEndpoint(reader, ScriptedPeer::reliable);
                    ackNack(peer, writer, reader, 1, true, 1);
                }
            }
            peers.forEach(ScriptedPeer::heard);
            var audience = Set.of(
                    peers.getFirst().guid().withEntityId(OTHER_READER),
                    peers.getLast().guid().withEntityId(OTHER_READER));

            assertThat(writer.write(reading(0, 1, 0), new WriteOptions().audience(audience)))
                    .isEqualTo(WriteResult.WRITTEN);
            simulation.advanceMillis(1);

            assertThat(peers.stream()
                            .map(peer -> peer.heard().stream()
                                    .filter(line -> !line.startsWith("HEARTBEAT"))
                                    .toList()))
                    .containsExactly(
                            List.of("DATA 1", "DATA 1"),
                            List.of("GAP 1..1 []", "GAP 1..1 []"),
                            List.of("GAP 1..1 []", "DATA 1"));
            ackNack(peers.getFirst(), writer, READER, 2, true, 1, 1);
            assertThat(peers.getFirst().heard()).startsWith("DATA 1");
        });
    }

    @Test
    void aSilentReaderStopsTheStreamAtItsWindowAndIsAskedEverMoreRarely() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), KEEP_ALL);
            var peer = answeredReader(simulation, writer);
            for (long value = 1; value <= 1000; value++) {
                assertThat(writer.write(reading(0, value, 1000))).isEqualTo(WriteResult.WRITTEN);
            }
            simulation.advanceMillis(5000);

            List<String> heard = peer.heard();
            assertThat(heard).filteredOn(line -> line.startsWith("DATA")).hasSizeBetween(40, 104);
            assertThat(heard).filteredOn(line -> line.startsWith("HEARTBEAT")).hasSizeBetween(10, 25);
        });
    }

    @Test
    void theGoodLocatorIsReachedAmongUnknownAndDeadOnes() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.listenOn(6000);
            peer.announceEndpoint(READER, out -> {
                ScriptedPeer.locator(out, Pid.UNICAST_LOCATOR, 16, peer.ipv4(), ScriptedPeer.PORT);
                ScriptedPeer.locator(out, Pid.UNICAST_LOCATOR, Rtps.LOCATOR_KIND_UDP_V4, 0x7f00_0001, 6000);
                for (int dead = 1; dead <= 6; dead++) {
                    ScriptedPeer.locator(out, Pid.UNICAST_LOCATOR, Rtps.LOCATOR_KIND_UDP_V4, 0xc0a8_0000 + dead, 6000);
                }
                ScriptedPeer.locator(out, Pid.UNICAST_LOCATOR, Rtps.LOCATOR_KIND_UDP_V4, peer.ipv4(), 6000);
            });
            write(writer, 0, 1);
            simulation.advanceMillis(1);
            assertThat(peer.heard()).containsExactly("6000: DATA 1");

            peer.announceEndpoint(READER, _ -> {});
            write(writer, 0, 2);
            simulation.advanceMillis(1);
            assertThat(peer.heard()).containsExactly("DATA 2");
        });
    }

    @Test
    void aSerializedKeyIsLongerThanAKeyHash() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.bestEffort().keepAll());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(READER, _ -> {});
            write(writer, 1, 1);
            write(writer, 2, 2);
            assertThat(writer.dispose(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.unregister(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            writer.close();
            simulation.advanceMillis(1);

            assertThat(peer.heard())
                    .containsExactly("DATA 1", "DATA 2", "DATA 3 key of 20", "DATA 4 key of 20", "DATA 5 key of 20");
        });
    }

    private static ScriptedPeer answeredReader(Simulation simulation, DataWriter<?, ?> writer) {
        var peer = ScriptedPeer.announced(simulation);
        peer.announceEndpoint(READER, ScriptedPeer::reliable);
        ackNack(peer, writer, READER, 1, true, 1);
        peer.heard();
        return peer;
    }

    private static void ackNack(
            ScriptedPeer peer,
            DataWriter<?, ?> writer,
            int readerId,
            int count,
            boolean isFinal,
            long base,
            long... missing) {
        NumberSet set = new NumberSet().reset(base);
        LongStream.of(missing).forEach(set::add);
        peer.send(message -> message.ackNack(readerId, writer.guid().entityId(), set, count, isFinal));
    }
}
