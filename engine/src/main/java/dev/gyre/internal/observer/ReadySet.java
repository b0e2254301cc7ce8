package dev.gyre.internal.observer;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.internal.status.Trigger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Polls those of many observers that may have something, at a cost that does not grow with the others. One thread uses
 * it, and sleeps on its own wait set between calls.
 *
 * <p>The first few members' conditions go into that wait set, and are looked at on every pass: a writer in shared memory
 * wakes the thread directly, which is cheapest for both. The other members are watched as a listener is. Their writers
 * wake the agent, which takes the sample in and raises a signal, and that puts the member on a stack.
 */
public final class ReadySet {
    private static final int DIRECT_MEMBERS = 8;

    private final List<Member> direct = new ArrayList<>();
    private final AtomicReference<@Nullable Member> stack = new AtomicReference<>();
    private final WaitSet waitSet;
    private final GuardCondition hasReady;

    public ReadySet(Participant participant, WaitSet waitSet) {
        this.waitSet = waitSet;
        hasReady = participant.guardCondition();
        waitSet.attach(hasReady);
    }

    /** A member does nothing until it is {@linkplain Member#start started}. */
    public Member newMember() {
        var member = new Member(direct.size() < DIRECT_MEMBERS);
        if (member.isDirect) {
            direct.add(member);
        }
        return member;
    }

    /** Gives one turn to each member that may have work, and returns the sum of what they did. */
    public int poll() {
        int work = 0;
        for (int i = 0; i < direct.size(); i++) {
            work += direct.get(i).turn.getAsInt();
        }
        if (hasReady.isTriggered()) {
            hasReady.set(false);
            for (Member member = stack.getAndSet(null), next; member != null; member = next) {
                next = member.below;
                member.isOnStack.set(false);
                work += member.turn.getAsInt();
            }
        }
        return work;
    }

    /** Some conditions, and the work to do when one holds. */
    public final class Member implements Conditions {
        private final AtomicBoolean isOnStack = new AtomicBoolean();
        private final Set<Trigger> watched = new HashSet<>();
        private final Runnable onRaised = this::markReady;
        private final boolean isDirect;
        private IntSupplier turn = () -> 0;
        private @Nullable Member below;

        private Member(boolean isDirect) {
            this.isDirect = isDirect;
        }

        /** A turn that leaves work undone must call {@link #markReady}. */
        public void start(IntSupplier work) {
            turn = work;
            markReady();
        }

        /** Gives it a turn in the next pass. For any thread: it neither blocks nor allocates. */
        public void markReady() {
            if (!isDirect && isOnStack.compareAndSet(false, true)) {
                do {
                    below = stack.get();
                } while (!stack.compareAndSet(below, this));
                hasReady.set(true);
            }
        }

        @Override
        public void attach(Condition condition) {
            if (isDirect) {
                waitSet.attach(condition);
            } else if (condition instanceof Trigger trigger && watched.add(trigger)) {
                trigger.signal().follow(onRaised);
                trigger.onWatched(true);
                markReady();
            }
        }

        @Override
        public void detach(Condition condition) {
            if (isDirect) {
                waitSet.detach(condition);
            } else if (condition instanceof Trigger trigger && watched.remove(trigger)) {
                trigger.signal().unfollow(onRaised);
                trigger.onWatched(false);
            }
        }
    }
}
