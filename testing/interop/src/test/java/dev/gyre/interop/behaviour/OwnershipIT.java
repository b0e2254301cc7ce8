package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.PolicyConflict.Policy;
import dev.gyre.Qos;
import dev.gyre.interop.behaviour.Peers.Ends;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class OwnershipIT {
    private static final Qos EXCLUSIVE =
            Qos.reliable().keepAll().ownership(Ownership.EXCLUSIVE).autodispose(false);
    private static final Duration SILENCE = Duration.ofSeconds(2);
    private static final Topic TOPIC = Topic.numbered("ownership");
    private static final String CONTESTED = "1";

    @RegisterExtension
    final Peers peers = new Peers();

    @InEachDirection
    void sharedAndExclusiveDoNotMatch(Direction direction) {
        Ends ends = peers.start(direction);
        ends.mismatch(Topic.numbered("a"), EXCLUSIVE, Qos.reliable(), Policy.OWNERSHIP);
        ends.mismatch(Topic.numbered("b"), Qos.reliable(), EXCLUSIVE, Policy.OWNERSHIP);
    }

    @InEachDirection
    void theWeakerTakesOverWhenTheOwnerUnregisters(Direction direction) {
        Contest contest = contest(direction, EXCLUSIVE);
        contest.strong().unregister(CONTESTED);
        contest.awaitFailover();

        contest.reader().awaitRepeated(contest.strong(), new Sample(CONTESTED, 6));
    }

    @InEachDirection
    void theWeakerTakesOverWhenTheOwnerIsDeleted(Direction direction) {
        Contest contest = contest(direction, EXCLUSIVE);
        contest.strong().delete();
        contest.awaitFailover();
    }

    @InEachDirection
    void theWeakerTakesOverWhenTheOwnerIsKilled(Direction direction) {
        Contest contest = contest(direction, EXCLUSIVE.liveliness(Liveliness.MANUAL_BY_TOPIC, SILENCE));
        contest.strongPeer().kill();
        contest.awaitFailover();
    }

    @InEachDirection
    void theWeakerTakesOverWhenTheOwnerMissesItsDeadline(Direction direction) {
        Contest contest = contest(direction, EXCLUSIVE.deadline(SILENCE));
        Reader reader = contest.reader();
        if (direction.reading == Vendor.CYCLONE) {
            // Cyclone 0.10 counts the samples that it refuses towards the deadline, so both instances must fall silent.
            int misses = reader.count("deadline-missed");
            reader.await("two missed deadlines", () -> reader.count("deadline-missed") >= misses + 2);
        }
        contest.awaitFailover();
    }

    /** Returns once the strong writer has taken the instance from the weak one, and has been seen to hold it. */
    private Contest contest(Direction direction, Qos qos) {
        Peer strongPeer = peers.start(direction.writing);
        Writer strong = strongPeer.writer(TOPIC, qos.ownershipStrength(20));
        Writer weak = peers.start(direction.writing).writer(TOPIC, qos.ownershipStrength(10));
        Reader reader = peers.start(direction.reading).reader(TOPIC, qos);
        reader.awaitRepeated(weak, new Sample(CONTESTED, 1));
        reader.awaitRepeated(strong, new Sample(CONTESTED, 2));

        // A writer's samples come in order, so one of an uncontested instance shows that the one before was refused.
        Sample refused = new Sample(CONTESTED, 3);
        Sample uncontested = new Sample("2", 4);
        reader.repeatUntil("sample " + uncontested, () -> reader.samples().contains(uncontested), () -> {
            strong.write(new Sample(CONTESTED, 2));
            weak.write(refused);
            weak.write(uncontested);
        });
        assertThat(reader.samples()).doesNotContain(refused);
        return new Contest(strongPeer, strong, weak, reader);
    }

    private record Contest(Peer strongPeer, Writer strong, Writer weak, Reader reader) {
        void awaitFailover() {
            reader.awaitRepeated(weak, new Sample(CONTESTED, 5));
        }
    }
}
