package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Status.IncompatibleQos;
import dev.gyre.Status.Matched;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.status.Snapshots;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which policies match, what is reported when they do not, and what may change. */
class MatchingTest {
    @ParameterizedTest
    @CsvSource({
        "BEST_EFFORT, VOLATILE, RELIABLE, VOLATILE, RELIABILITY",
        "RELIABLE, VOLATILE, BEST_EFFORT, VOLATILE,",
        "RELIABLE, VOLATILE, RELIABLE, TRANSIENT_LOCAL, DURABILITY",
        "RELIABLE, TRANSIENT_LOCAL, RELIABLE, TRANSIENT_LOCAL,"
    })
    void eachPairIsJudgedByItself(
            Reliability offered, Durability kept, Reliability requested, Durability wanted, Policy conflict) {
        Simulation.run(simulation -> {
            var writer = writer(
                    simulation.participant(),
                    Qos.reliable().reliability(offered).durability(kept));
            Participant subscriber = simulation.participant();
            var reader =
                    reader(subscriber, Qos.reliable().reliability(requested).durability(wanted));
            var easy = reader(subscriber, Qos.bestEffort());
            simulation.advanceMillis(500);
            write(writer, 0, 1);
            simulation.advanceMillis(1);

            assertThat(takeAll(easy)).containsExactly(1L);
            assertThat(takeAll(reader)).hasSize(conflict == null ? 1 : 0);
            assertThat(reader.status(IncompatibleQos.class).lastConflicts())
                    .map(PolicyConflict::policy)
                    .isEqualTo(Stream.ofNullable(conflict).toList());
        });
    }

    @Test
    void bothSidesReportEveryConflictWithBothValues() {
        Simulation.run(simulation -> {
            var writer = writer(
                    simulation.participant(),
                    Qos.bestEffort().latencyBudget(ofMillis(2)).representations(DataRepresentation.XCDR2));
            Participant subscriber = simulation.participant();
            var reader = subscriber
                    .subscriber(
                            GroupQos.defaults().presentation(new Presentation(Presentation.Scope.TOPIC, true, false)))
                    .reader(
                            subscriber.topic(Readings.TOPIC, Reading.TYPE),
                            Qos.reliable()
                                    .transientLocal()
                                    .deadline(Duration.ofNanos(35_000))
                                    .liveliness(Liveliness.MANUAL_BY_TOPIC, ofMillis(500))
                                    .ownership(Ownership.EXCLUSIVE)
                                    .destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP)
                                    .representations(DataRepresentation.XCDR1));
            simulation.advanceMillis(500);

            IncompatibleQos status = writer.status(IncompatibleQos.class);
            assertThat(status.lastConflicts())
                    .map(Object::toString)
                    .containsExactly(
                            "reliability (offered BEST_EFFORT, requested RELIABLE)",
                            "durability (offered VOLATILE, requested TRANSIENT_LOCAL)",
                            "deadline (offered infinite, requested 0.035 ms)",
                            "latency budget (offered 2 ms, requested 0 ms)",
                            "liveliness (offered AUTOMATIC with a lease of infinite, requested MANUAL_BY_TOPIC with a lease of 500 ms)",
                            "ownership (offered SHARED, requested EXCLUSIVE)",
                            "destination order (offered BY_RECEPTION_TIMESTAMP, requested BY_SOURCE_TIMESTAMP)",
                            "presentation (offered INSTANCE, requested TOPIC coherent)",
                            "data representation (offered [XCDR2], requested [XCDR1])");
            assertThat(status.lastPeer()).isEqualTo(reader.guid());
            assertThat(reader.status(IncompatibleQos.class))
                    .isEqualTo(new Snapshots.IncompatibleQos(1, writer.guid(), status.lastConflicts()));
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {35_000, 1_000_000, 500_000_000, 999_999_999})
    void equalDurationsStillMatchAfterTheWiresRounding(long nanos) {
        Duration time = Duration.ofNanos(nanos);
        Qos qos = Qos.reliable().deadline(time).latencyBudget(time).liveliness(Liveliness.MANUAL_BY_TOPIC, time);
        Pair.run(qos, qos, pair -> assertThat(pair.reader().matched()).isOne());
    }

    @Test
    void anotherTypeIsAnInconsistentTopic() {
        Simulation.run(simulation -> {
            var writer = writer(simulation.participant(), Qos.reliable());
            Participant subscriber = simulation.participant();
            var reader = subscriber.reader(subscriber.topic(Readings.TOPIC, Pulse.TYPE), Qos.reliable());
            simulation.advanceMillis(500);
            assertThat(writer.status(Status.InconsistentTopic.class))
                    .isEqualTo(
                            new Snapshots.InconsistentTopic(
                                    1,
                                    reader.guid(),
                                    Pulse.TYPE.name(),
                                    null,
                                    Pulse.TYPE.name()
                                            + ".count: the writer's member with its id is named sensor, and the reader does not ignore member names"));
            assertThat(writer.status(IncompatibleQos.class).total()).isZero();
        });
    }

    @Test
    void anInconsistentQosIsRefusedByItsPolicies() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            Qos qos = Qos.reliable()
                    .keepLast(5)
                    .maxSamplesPerInstance(4)
                    .deadline(ofMillis(1))
                    .minimumSeparation(ofMillis(2));
            assertThatThrownBy(() -> reader(participant, qos))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("depth 5", "maxSamplesPerInstance 4", "minimumSeparation", "deadline");
            assertThatThrownBy(() -> writer(
                            participant, Qos.reliable().keepAll().maxSamples(2).maxSamplesPerInstance(3)))
                    .hasMessageContaining("maxSamplesPerInstance 3 is more than maxSamples 2");
            assertThat(participant.discovered(BuiltinTopic.SUBSCRIPTION)).isEmpty();
        });
    }

    @Test
    void aChangeThatIsRefusedChangesNothing() {
        Qos qos = Qos.reliable().deadline(ofMillis(10));
        Pair.run(qos, qos, pair -> {
            assertThatThrownBy(() -> pair.writer().qos(qos.transientLocal().ownership(Ownership.EXCLUSIVE)))
                    .hasMessageEndingWith("durability, ownership");
            assertThatThrownBy(() -> pair.reader().qos(qos.minimumSeparation(ofMillis(11))))
                    .hasMessageContaining("inconsistent");
            assertThatThrownBy(() -> pair.reader().qos(qos.userData(new byte[70_000])))
                    .hasMessageContaining("64 KiB");
            assertThat(List.of(pair.writer().qos(), pair.reader().qos())).containsOnly(qos);
        });
    }

    @Test
    void aChangedQosIsMatchedAgain() {
        Qos qos = Qos.reliable().keepAll().deadline(Duration.ofSeconds(5));
        Pair.run(qos, qos, pair -> {
            pair.send(0, 1);
            pair.writer().qos(qos.deadline(Qos.INFINITE));
            pair.advance(500);
            pair.send(0, 2);
            assertThat(pair.reader().status(Matched.class))
                    .isEqualTo(new Snapshots.Matched(1, 0, pair.writer().guid()));
            assertThat(pair.reader().status(IncompatibleQos.class).total()).isOne();

            pair.reader().qos(qos.deadline(Qos.INFINITE));
            awaitMatch(pair.writer(), 1);
            pair.send(0, 3);
            assertThat(pair.writer().status(Matched.class))
                    .isEqualTo(new Snapshots.Matched(2, 1, pair.reader().guid()));
            assertThat(takeAll(pair.reader())).containsExactly(1L, 3L);
        });
    }

    @Test
    void aGroupsPartitionsApplyToItsEndpointsAndCanChange() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            Publisher publisher = participant.publisher(GroupQos.defaults().partitions("left"));
            var writer = publisher.writer(participant.topic(Readings.TOPIC, Reading.TYPE), Qos.reliable());
            var reader = reader(simulation.participant(), Qos.reliable().partitions("ri*"));
            simulation.advanceMillis(500);
            assertThat(reader.matched()).isZero();

            publisher.qos(publisher.qos().partitions("right"));
            awaitMatch(writer, 1);

            publisher.close();
            simulation.advanceMillis(10);
            assertThat(reader.matched()).isZero();
            assertThatThrownBy(() -> publisher.writer(participant.topic("t", Reading.TYPE), Qos.reliable()))
                    .hasMessage("The publisher is closed");
        });
    }

    @Test
    void userTopicAndGroupDataReachPeersWhenTheyChange() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            Participant observer = simulation.participant();
            Publisher publisher = participant.publisher(GroupQos.defaults());
            var topic = participant.topic(Readings.TOPIC, Reading.TYPE);
            var writer = publisher.writer(topic, Qos.reliable());
            simulation.advanceMillis(500);

            participant.userData(new byte[] {1});
            topic.topicData(new byte[] {2});
            publisher.qos(GroupQos.defaults().groupData(new byte[] {3}));
            writer.qos(Qos.reliable().userData(new byte[] {4}));
            simulation.advanceMillis(10);

            EndpointData seen = observer.discovered(BuiltinTopic.PUBLICATION).getFirst();
            assertThat(observer.discovered(BuiltinTopic.PARTICIPANT).getLast().userData())
                    .containsExactly(1);
            assertThat(observer.discovered(BuiltinTopic.TOPIC).getFirst().topicData())
                    .containsExactly(2);
            assertThat(seen.topicData()).containsExactly(2);
            assertThat(seen.groupQos().groupData()).containsExactly(3);
            assertThat(seen.qos().userData()).containsExactly(4);
        });
    }
}
