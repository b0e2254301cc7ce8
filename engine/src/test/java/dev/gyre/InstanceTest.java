package dev.gyre;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.events;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.Status.SampleRejected;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.status.Snapshots;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of instances, from registration to reuse. */
class InstanceTest {
    private static final Qos DEEP = Qos.reliable().keepLast(10);
    private static final Qos KEEPING = DEEP.autodispose(false);

    @Test
    void aDisposalComesAfterTheSamplesWithItsKeyAndPushesNoneOut() {
        Pair.run(DEEP, Qos.reliable(), pair -> {
            pair.send(7, 1);
            pair.send(8, 2);
            assertThat(pair.writer().dispose(key(7))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("7=1", "8=2", "7:DISPOSED");
            assertThat(pair.events()).isEmpty();
            assertThat(pair.count(Counter.SAMPLES_TAKEN)).isEqualTo(2);
        });
    }

    @Test
    void aSampleShowsItsInstancesStatesAndGeneration() {
        Pair.run(DEEP, DEEP, pair -> {
            InstanceHandle handle = pair.writer().register(key(7));
            assertThat(pair.events()).isEmpty();
            List<String> states = new ArrayList<>();
            SampleHandler<Reading.View> describe = (_, info) -> {
                assertThat(info.instance()).isEqualTo(handle);
                states.add(info.viewState() + " " + info.instanceState() + " " + info.generation());
            };

            pair.send(7, 1, 2);
            pair.reader().poll(describe, 9);
            pair.send(7, 3);
            assertThat(pair.writer().dispose(key(7))).isEqualTo(WriteResult.WRITTEN);
            pair.advance(1);
            pair.reader().poll(describe, 9);
            pair.send(7, 4);
            pair.reader().poll(describe, 9);

            assertThat(states)
                    .containsExactly("NEW ALIVE 0", "NOT_NEW ALIVE 0", "NOT_NEW NOT_ALIVE_DISPOSED 0", "NEW ALIVE 1");
        });
    }

    @Test
    void anInstanceHasNoWritersOnlyWhenTheLastHasUnregistered() {
        Pair.run(KEEPING, DEEP, pair -> {
            var other = pair.otherWriter(KEEPING);
            pair.send(1, 1);
            write(other, 1, 2);
            assertThat(pair.writer().unregister(key(1))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("1=1", "1=2");

            assertThat(other.unregister(key(1))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.events()).containsExactly("1:NO_WRITERS");
        });
    }

    @ParameterizedTest
    @CsvSource({"true, DISPOSED", "false, NO_WRITERS"})
    void autodisposeDecidesWhatUnregisteringAndClosingLeave(boolean autodispose, String state) {
        Pair.run(Qos.reliable().autodispose(autodispose), DEEP, pair -> {
            pair.send(1, 1);
            assertThat(pair.writer().unregister(key(1))).isEqualTo(WriteResult.WRITTEN);
            write(pair.writer(), 2, 2);
            pair.writer().close();
            pair.advance(500);
            assertThat(pair.events()).containsExactly("1=1", "1:" + state, "2=2", "2:" + state);
        });
    }

    @Test
    void aLostParticipantLeavesItsInstancesWithNoWriters() {
        Pair.run(DEEP, DEEP, pair -> {
            pair.send(1, 1);
            pair.simulation().cutOff(pair.publisher(), true);
            pair.advance(11_000);
            assertThat(pair.events()).containsExactly("1=1", "1:NO_WRITERS");
        });
    }

    @Test
    void anUnregistrationThatReplacesADisposalStillDisposes() {
        Pair.run(Qos.reliable().autodispose(false), DEEP, pair -> {
            pair.send(1, 1);
            pair.simulation().cutOff(pair.publisher(), true);
            assertThat(pair.writer().dispose(key(1))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.writer().unregister(key(1))).isEqualTo(WriteResult.WRITTEN);
            pair.simulation().cutOff(pair.publisher(), false);
            awaitAcknowledgments(pair.writer());
            assertThat(pair.events()).containsExactly("1=1", "1:DISPOSED");
        });
    }

    @Test
    void aLateJoinerHearsOfWhatIsDisposedButNotOfWhatIsUnregistered() {
        Simulation.run(simulation -> {
            Qos durable = Qos.reliable().transientLocal();
            var writer = writer(simulation.participant(), durable);
            for (int sensor = 1; sensor <= 3; sensor++) {
                write(writer, sensor, sensor);
            }
            assertThat(writer.dispose(key(2))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.unregister(key(3))).isEqualTo(WriteResult.WRITTEN);
            var reader = reader(simulation.participant(), durable);
            simulation.advanceMillis(500);
            assertThat(events(reader)).containsExactly("1=1", "2:DISPOSED");
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deadInstancesMakeWayForAnyNumberOfNewOnes(boolean keepsAll) {
        Qos small = (keepsAll ? Qos.reliable().keepAll() : DEEP).maxInstances(2);
        Pair.run(small, small, pair -> {
            for (int sensor = 0; sensor < 500; sensor++) {
                pair.send(sensor, sensor);
                assertThat(pair.writer().unregister(key(sensor))).isEqualTo(WriteResult.WRITTEN);
                awaitAcknowledgments(pair.writer());
                assertThat(pair.events()).containsExactly(sensor + "=" + sensor, sensor + ":DISPOSED");
            }
        });
    }

    @Test
    void aWriterAtItsInstanceLimitRefusesOnlyNewKeys() {
        Pair.run(DEEP.maxInstances(1), DEEP, pair -> {
            assertThat(pair.writer().register(key(1))).isNotNull();
            assertThat(pair.writer().register(key(2))).isNull();
            assertThat(pair.writer().write(key(2))).isEqualTo(WriteResult.TOO_MANY_INSTANCES);
            pair.send(1, 1);
            assertThat(pair.events()).containsExactly("1=1");
        });
    }

    @Test
    void aKeepAllReaderAtItsInstanceLimitRejectsNewKeysOrWaitsForDeadOnesToBeTaken() {
        Pair.run(DEEP, DEEP.keepAll().maxInstances(1), pair -> {
            pair.send(1, 1);
            pair.send(2, 2);
            pair.send(1, 3);
            assertThat(pair.writer().dispose(key(1))).isEqualTo(WriteResult.WRITTEN);
            pair.send(3, 4);

            assertThat(pair.reader().status(SampleRejected.class))
                    .isEqualTo(new Snapshots.SampleRejected(1, SampleRejected.Reason.INSTANCES_LIMIT));
            assertThat(pair.events()).containsExactly("1=1", "1=3", "1:DISPOSED");
            assertThat(pair.events()).containsExactly("3=4");
        });
    }

    @Test
    void aTypeWithoutAKeyHasOneInstanceThatOnlyLosesItsWriters() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var topic = participant.topic("plain", Pulse.TYPE);
            var writer = participant.writer(topic, DEEP);
            var reader = participant.reader(topic, DEEP);
            assertThatThrownBy(() -> writer.dispose(new Pulse())).hasMessageContaining("has no key");
            assertThat(writer.write(new Pulse())).isEqualTo(WriteResult.WRITTEN);
            writer.close();
            simulation.advanceMillis(500);

            List<InstanceState> states = new ArrayList<>();
            int samples = reader.poll(
                    new SampleHandler<>() {
                        @Override
                        public void onSample(Pulse.View view, SampleInfo info) {
                            assertThat(info.instance()).isEqualTo(new InstanceHandle(0, 0));
                        }

                        @Override
                        public void onInstanceState(Pulse.View key, SampleInfo info) {
                            states.add(info.instanceState());
                        }
                    },
                    9);
            assertThat(samples).isOne();
            assertThat(states).containsExactly(InstanceState.NOT_ALIVE_NO_WRITERS);
        });
    }

    @Test
    void aPeerMayDisposeWithNothingButAHashOfItsOwn() {
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.WRITER, _ -> {});
            int inlineQosLength = MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH;
            byte[] sample = ScriptedPeer.serialize(reading(5, 1, 0));
            peer.send(message -> {
                message.data(0, ScriptedPeer.WRITER, 1, PayloadKind.DATA, inlineQosLength, sample.length);
                message.instanceStatus(123, 456, 0);
                message.sentinel();
                message.bytes(new UnsafeBuffer(sample), 0, sample.length);
                message.data(0, ScriptedPeer.WRITER, 2, PayloadKind.NONE, inlineQosLength, 0);
                message.instanceStatus(123, 456, InlineQos.DISPOSED);
                message.sentinel();
            });
            assertThat(events(reader)).containsExactly("5=1", "5:DISPOSED");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"0000000000000005", "0001000005000000"})
    void aPeerMayDisposeWithNothingButASerializedKeyInEitherByteOrder(String key) {
        byte[] disposed = HexFormat.of().parseHex("007100040000000100010000");
        byte[] payload = HexFormat.of().parseHex(key);
        Simulation.run(simulation -> {
            var reader = reader(simulation.participant(), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.WRITER, _ -> {});
            peer.send(message -> {
                ScriptedPeer.data(message, ScriptedPeer.WRITER, 1, ScriptedPeer.serialize(reading(5, 1, 0)));
                message.data(0, ScriptedPeer.WRITER, 2, PayloadKind.KEY, disposed.length, payload.length);
                message.bytes(new UnsafeBuffer(disposed), 0, disposed.length);
                message.bytes(new UnsafeBuffer(payload), 0, payload.length);
            });
            assertThat(events(reader)).containsExactly("5=1", "5:DISPOSED");
        });
    }

    @Test
    void unregisteringFreesTheInstancesPlace() {
        Pair.run(Qos.reliable().maxInstances(1).maxBlockingTime(Duration.ofSeconds(1)), DEEP.keepAll(), pair -> {
            pair.send(1, 1);
            assertThat(pair.writer().unregister(reading(1, 0, 0))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.writer().register(reading(2, 0, 0))).isNotNull();
            assertThat(pair.writer().write(reading(2, 2, 0))).isEqualTo(WriteResult.WRITTEN);
        });
    }

    @Test
    void aFullReaderDoesNotCostAnotherItsDisposals() {
        Pair.run(DEEP.keepAll().maxSamples(2), DEEP.keepAll(), pair -> {
            reader(pair.simulation().participant(), DEEP.keepAll().maxSamples(1));
            awaitMatch(pair.writer(), 2);
            pair.send(1, 1);
            awaitAcknowledgments(pair.writer());
            pair.send(1, 2, 3);
            pair.writer().close();
            pair.advance(1000);
            assertThat(pair.events()).containsExactly("1=1", "1=2", "1=3", "1:DISPOSED");
        });
    }

    @Test
    void aDurableInstanceComesBackWithItsWriterAfterAnOutage() {
        Pair.run(Qos.reliable().transientLocal(), Qos.reliable().transientLocal(), pair -> {
            pair.send(1, 1);
            pair.simulation().cutOff(pair.publisher(), true);
            pair.advance(120_000);
            assertThat(pair.events()).containsExactly("1=1", "1:NO_WRITERS");
            pair.simulation().cutOff(pair.publisher(), false);
            pair.advance(120_000);
            assertThat(pair.reader().matched()).isEqualTo(1);
            assertThat(pair.events()).containsExactly("1=1");
        });
    }

    @Test
    void aDurableInstanceComesBackWhenItsReaderReturnsToThePartition() {
        Qos qos = Qos.reliable().transientLocal();
        Pair.run(qos, qos, pair -> {
            pair.send(1, 1);
            pair.reader().qos(qos.partitions("elsewhere"));
            pair.advance(1000);
            assertThat(pair.events()).containsExactly("1=1", "1:NO_WRITERS");
            pair.reader().qos(qos);
            pair.advance(5000);
            assertThat(pair.reader().matched()).isEqualTo(1);
            assertThat(pair.events()).containsExactly("1=1");
        });
    }

    private static Reading key(int sensor) {
        return reading(sensor, 0, 0);
    }
}
