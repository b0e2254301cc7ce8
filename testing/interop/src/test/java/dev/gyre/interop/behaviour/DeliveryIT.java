package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Qos;
import dev.gyre.interop.behaviour.Peers.Ends;
import dev.gyre.interop.behaviour.Peers.Pair;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Reliability, durability and large samples. */
@Execution(ExecutionMode.CONCURRENT)
class DeliveryIT {
    private static final Qos RELIABLE = Qos.reliable().keepAll();
    private static final Topic TOPIC = Topic.numbered("delivery");

    @RegisterExtension
    final Peers peers = new Peers();

    @InEachDirection
    void anOfferMustMeetTheRequest(Direction direction) {
        Ends ends = peers.start(direction);
        ends.mismatch(Topic.numbered("a"), Qos.bestEffort(), RELIABLE, Policy.RELIABILITY);
        ends.mismatch(Topic.numbered("b"), RELIABLE, RELIABLE.transientLocal(), Policy.DURABILITY);

        for (Qos offered : List.of(Qos.bestEffort(), RELIABLE, RELIABLE.transientLocal())) {
            Topic topic = Topic.numbered(offered.reliability() + "_" + offered.durability());
            Pair pair = ends.match(topic, offered, Qos.bestEffort());
            pair.reader().awaitRepeated(pair.writer(), new Sample("1", 1));
        }
    }

    @InEachDirection
    void reliableSamplesArriveOnceAndInOrderDespiteLoss(Direction direction) {
        Pair pair = peers.start(direction).match(TOPIC, RELIABLE);
        peers.network.dropDatagrams(20);

        // At this size, few samples can share a datagram.
        assertDelivered(
                pair,
                IntStream.range(0, 200)
                        .mapToObj(i -> new Sample("1", i, 1000 + i))
                        .toList());
        assertThat(peers.network.loss().dropped()).isPositive();
    }

    @InEachDirection
    void largeSamplesArriveWhole(Direction direction) {
        Ends ends = peers.start(direction);
        for (Topic topic : List.of(Topic.numbered("numbered"), Topic.grouped("grouped"), Topic.named("named"))) {
            Pair pair = ends.match(topic, RELIABLE);
            assertDelivered(
                    pair,
                    IntStream.of(1_501, 65_534, 100_003, 4 << 20, 0)
                            .mapToObj(size -> new Sample("1", size % 100, size))
                            .toList());

            // It shows that the fragments were filed under the right instance.
            pair.writer().dispose("1");
            pair.reader().await("disposed 1");
        }
    }

    @InEachDirection
    void lostFragmentsAreRepaired(Direction direction) {
        peers.network.imitateEthernet();
        Pair pair = peers.start(direction).match(TOPIC, RELIABLE);
        peers.network.dropDatagrams(20);

        assertDelivered(
                pair,
                IntStream.range(0, 20)
                        .mapToObj(i -> new Sample("1", i, 150_000 + i))
                        .toList());
        assertThat(peers.network.loss().dropped()).isPositive();
    }

    @InEachDirection
    void aLateReaderGetsTheDepthOfEachInstanceOnlyIfItIsDurable(Direction direction) {
        Ends ends = peers.start(direction);
        Pair early = ends.match(TOPIC, RELIABLE.transientLocal().keepLast(2), RELIABLE);
        for (Sample sample : List.of(
                new Sample("1", 1), new Sample("2", 2), new Sample("1", 3), new Sample("1", 4), new Sample("1", 5))) {
            early.writer().write(sample);
            early.reader().await(sample);
        }

        // Another process, because readers of one participant may share what they receive.
        Reader durable = peers.start(direction.reading).reader(TOPIC, RELIABLE.transientLocal());
        Reader fleeting = peers.start(direction.reading).reader(TOPIC, RELIABLE);
        early.writer().await("matched 3");
        Sample live = new Sample("3", 6);
        durable.awaitRepeated(early.writer(), live);
        fleeting.awaitRepeated(early.writer(), live);

        assertThat(durable.samples())
                .filteredOn(sample -> !sample.equals(live))
                .containsExactlyInAnyOrder(new Sample("2", 2), new Sample("1", 4), new Sample("1", 5))
                .containsSubsequence(new Sample("1", 4), new Sample("1", 5));
        assertThat(fleeting.samples()).containsOnly(live);
    }

    private static void assertDelivered(Pair pair, List<Sample> samples) {
        samples.forEach(pair.writer()::write);
        pair.reader().await(samples.getLast());
        assertThat(pair.reader().samples()).isEqualTo(samples);
    }
}
