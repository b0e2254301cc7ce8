package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Liveliness;
import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Qos;
import dev.gyre.interop.behaviour.Peers.Ends;
import dev.gyre.interop.behaviour.Peers.Pair;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class LivelinessIT {
    /** Long enough that a busy machine does not let it run out by accident. */
    private static final Duration LEASE = Duration.ofSeconds(2);

    private static final Topic TOPIC = Topic.numbered("liveliness");
    private static final Topic OTHER_TOPIC = Topic.numbered("other");
    private static final Sample SAMPLE = new Sample("1", 0);
    private static final String ALIVE = "liveliness 1 0";
    private static final String NOT_ALIVE = "liveliness 0 1";

    @RegisterExtension
    final Peers peers = new Peers();

    @InEachDirection
    void anOfferMustMeetTheRequestToTheNanosecond(Direction direction) {
        Ends ends = peers.start(direction);
        for (long ns : new long[] {35_000, 1_000_000, 500_000_000}) {
            ends.match(Topic.numbered("equal" + ns), byTopic(ns));
            ends.mismatch(Topic.numbered("longer" + ns), byTopic(ns + 1), byTopic(ns), Policy.LIVELINESS);
        }
        Qos byParticipant = qos(Liveliness.MANUAL_BY_PARTICIPANT);
        ends.match(Topic.numbered("a"), byParticipant, qos(Liveliness.AUTOMATIC));
        ends.mismatch(Topic.numbered("b"), qos(Liveliness.AUTOMATIC), byParticipant, Policy.LIVELINESS);
        ends.mismatch(Topic.numbered("c"), byParticipant, qos(Liveliness.MANUAL_BY_TOPIC), Policy.LIVELINESS);
    }

    @InEachDirection
    void anAutomaticWriterLivesWhileItsProcessRuns(Direction direction) {
        Ends ends = peers.start(direction);
        Pair pair = ends.match(TOPIC, qos(Liveliness.AUTOMATIC));
        assertKeptAlive(pair, () -> {});

        ends.writing().freeze();
        awaitLoss(pair.reader(), () -> {});

        ends.writing().thaw();
        awaitLife(direction, pair, () -> {});
    }

    @InEachDirection
    void aWriterLivesWhileItsParticipantIsAsserted(Direction direction) {
        Ends ends = peers.start(direction);
        // Its participant messages are of the other kind, and must not count.
        ends.writing().writer(OTHER_TOPIC, qos(Liveliness.AUTOMATIC));
        Pair pair = ends.match(TOPIC, qos(Liveliness.MANUAL_BY_PARTICIPANT));

        assertLivesBy(direction, pair, pair.writer()::assertParticipantLiveliness, () -> {});
    }

    @InEachDirection
    void aWriterLivesWhileAnotherOfItsParticipantWrites(Direction direction) {
        Ends ends = peers.start(direction);
        Qos qos = qos(Liveliness.MANUAL_BY_PARTICIPANT);
        Writer other = ends.writing().writer(OTHER_TOPIC, qos);
        if (direction.writing == Vendor.CYCLONE) { // It sends no participant message for a write, only the sample.
            ends.reading().reader(OTHER_TOPIC, qos).await("matched 1");
        }
        Pair pair = ends.match(TOPIC, qos);

        assertLivesBy(direction, pair, () -> other.write(SAMPLE), () -> {});
    }

    @InEachDirection
    void aWriterByTopicLivesWhileItIsAsserted(Direction direction) {
        Ends ends = peers.start(direction);
        ends.writing().writer(OTHER_TOPIC, qos(Liveliness.MANUAL_BY_PARTICIPANT));
        Pair pair = ends.match(TOPIC, qos(Liveliness.MANUAL_BY_TOPIC));

        assertLivesBy(direction, pair, pair.writer()::assertLiveliness, pair.writer()::assertParticipantLiveliness);
    }

    @InEachDirection
    void aBestEffortWriterByTopicLivesWhileItWrites(Direction direction) {
        Pair pair = peers.start(direction).match(TOPIC, Qos.bestEffort().liveliness(Liveliness.MANUAL_BY_TOPIC, LEASE));

        assertLivesBy(direction, pair, () -> pair.writer().write(SAMPLE), () -> {});
    }

    /** Best-effort endpoints of Fast DDS 2.9 neither send a HEARTBEAT nor heed one. */
    @ParameterizedTest
    @EnumSource(names = {"GYRE_TO_CYCLONE", "CYCLONE_TO_GYRE"})
    void aBestEffortWriterByTopicLivesWhileItIsAsserted(Direction direction) {
        Pair pair = peers.start(direction).match(TOPIC, Qos.bestEffort().liveliness(Liveliness.MANUAL_BY_TOPIC, LEASE));

        assertLivesBy(direction, pair, pair.writer()::assertLiveliness, () -> {});
    }

    /** The writer stays alive with a sign of life, is lost with only what is none, and then comes back. */
    private static void assertLivesBy(Direction direction, Pair pair, Runnable signOfLife, Runnable noSignOfLife) {
        assertKeptAlive(pair, signOfLife);
        int losses = pair.writer().count("liveliness-lost");

        awaitLoss(pair.reader(), noSignOfLife);
        pair.writer().await("its loss of liveliness", () -> pair.writer().count("liveliness-lost") > losses);

        awaitLife(direction, pair, signOfLife);
    }

    private static void assertKeptAlive(Pair pair, Runnable signOfLife) {
        Reader reader = pair.reader();
        // The first lease may have run out while the peers were finding each other. A sample revives it for any vendor.
        reader.awaitRepeated(pair.writer(), SAMPLE);
        reader.repeatUntil(
                ALIVE,
                () -> liveliness(reader).equals(ALIVE),
                () -> pair.writer().write(SAMPLE));
        int losses = reader.count(NOT_ALIVE);

        reader.repeatFor(LEASE.multipliedBy(3), signOfLife);

        assertThat(reader.count(NOT_ALIVE)).as("losses of liveliness").isEqualTo(losses);
    }

    private static void awaitLife(Direction direction, Pair pair, Runnable signOfLife) {
        pair.reader().repeatUntil(ALIVE, () -> liveliness(pair.reader()).equals(ALIVE), () -> {
            signOfLife.run();
            if (direction.reading == Vendor.CYCLONE) { // Cyclone 0.10 revives a writer for nothing but a sample.
                pair.writer().write(SAMPLE);
            }
        });
    }

    private static void awaitLoss(Reader reader, Runnable meanwhile) {
        reader.repeatUntil(NOT_ALIVE, () -> liveliness(reader).equals(NOT_ALIVE), meanwhile);
    }

    private static String liveliness(Reader reader) {
        return reader.events().stream()
                .filter(event -> event.startsWith("liveliness "))
                .reduce("", (_, later) -> later);
    }

    private static Qos qos(Liveliness kind) {
        return Qos.reliable().liveliness(kind, LEASE);
    }

    private static Qos byTopic(long leaseNs) {
        return Qos.reliable().liveliness(Liveliness.MANUAL_BY_TOPIC, Duration.ofNanos(leaseNs));
    }
}
