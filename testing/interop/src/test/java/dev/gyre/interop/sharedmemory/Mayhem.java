package dev.gyre.interop.sharedmemory;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Kills and pauses a cast's nodes. The seed decides who, how and after how long; the scheduler decides the rest. */
final class Mayhem {
    private static final Duration SPRINT = Duration.ofMillis(20);
    private static final Duration MATCHING = Duration.ofMillis(100);

    private final Cast cast;
    private final SplittableRandom random;
    private int kills;
    private int shortPauses;
    private int longPauses;

    Mayhem(Cast cast, SplittableRandom random) {
        this.cast = cast;
        this.random = random;
    }

    int kills() {
        return kills;
    }

    /** It starts from a cast that has recovered, and kills a reader first, so that each round's holds are orphaned. */
    void strike(int round) {
        Role reader = pick(role -> role.reads() && !role.isVeteran());
        killInMidStream(reader);
        Role other = pick(role -> !role.isVeteran() && role != reader);
        switch (round % 3) {
            case 0 -> pauseBriefly(pick(_ -> true), () -> killInMidStream(other));
            case 1 -> pauseBriefly(other, () -> kill(other));
            default -> {
                killInMidStream(other);
                pausePastTheLease(pick(_ -> true));
            }
        }
        killWhileStarting(pick(role -> role == reader || role == other));
        Role last = pick(role -> !role.isVeteran());
        if (random.nextBoolean()) {
            awaitPartOfStart(last);
            pauseBriefly(last, () -> {});
        }
        killWhileStarting(last);
    }

    @Override
    public String toString() {
        return "%d kills, %d short pauses and %d past the lease".formatted(kills, shortPauses, longPauses);
    }

    private void killInMidStream(Role victim) {
        awaitBusyMoment();
        kill(victim);
    }

    private void killWhileStarting(Role victim) {
        awaitPartOfStart(victim);
        kill(victim);
    }

    private void kill(Role victim) {
        cast.killAndRestart(victim);
        kills++;
    }

    private void pauseBriefly(Role victim, Runnable then) {
        awaitBusyMoment();
        cast.pause(victim, () -> {
            sleepUpTo(Host.SHORT_LEASE.dividedBy(2));
            then.run();
        });
        shortPauses++;
    }

    private void pausePastTheLease(Role victim) {
        awaitBusyMoment();
        cast.pause(victim, cast::awaitRecovery);
        longPauses++;
    }

    /** Without a sprint, most signals would find their process asleep. */
    private void awaitBusyMoment() {
        cast.running(Role::writes).forEach(writer -> writer.sprint(SPRINT));
        sleepUpTo(SPRINT);
    }

    /** Returns while a new node opens its participant, makes its endpoints or matches them. */
    private void awaitPartOfStart(Role role) {
        Node node = cast.node(role);
        double share = random.nextDouble(1.5);
        long commands = Math.min(node.queuedCommands(), 1 + Math.round(share * node.queuedCommands()));
        for (int i = 0; i < commands; i++) {
            node.awaitNextCommand();
        }
        sleepUpTo(share < 1 ? SPRINT : MATCHING);
    }

    private void sleepUpTo(Duration limit) {
        Await.sleep(Duration.ofNanos(random.nextLong(limit.toNanos())));
    }

    private Role pick(Predicate<Role> filter) {
        List<Role> roles = Arrays.stream(Role.values()).filter(filter).toList();
        return roles.get(random.nextInt(roles.size()));
    }
}
