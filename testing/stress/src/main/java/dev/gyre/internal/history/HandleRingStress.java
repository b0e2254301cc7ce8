package dev.gyre.internal.history;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJJJ_Result;

/**
 * A ring of depth one holds slot 1, and is offered 2 and 3, which wraps it. The result is what each offer took back,
 * what the consumer took and what was left, with 0 for nothing.
 */
@JCStressTest
@Outcome(
        id = {"0, 2, 1, 3", "1, 0, 2, 3", "1, 2, 3, 0"},
        expect = ACCEPTABLE,
        desc = "Each slot left once")
@Outcome(expect = FORBIDDEN, desc = "A slot was lost or left twice, or a full ring looked empty")
@State
public class HandleRingStress {
    private static final SlotPool POOL = new SlotPool();
    private static final Slot FIRST = numbered(1);
    private static final Slot SECOND = numbered(2);
    private static final Slot THIRD = numbered(3);

    private final HandleRing ring = new HandleRing(POOL, 1);

    public HandleRingStress() {
        ring.offer(FIRST);
    }

    @Actor
    public void overflow(JJJJ_Result result) {
        result.r1 = numberOf(ring.offer(SECOND));
        result.r2 = numberOf(ring.offer(THIRD));
    }

    @Actor
    public void consume(JJJJ_Result result) {
        result.r3 = numberOf(ring.poll());
    }

    @Arbiter
    public void takeWhatIsLeft(JJJJ_Result result) {
        result.r4 = numberOf(ring.poll());
        ring.close();
    }

    private static Slot numbered(long number) {
        Slot slot = POOL.acquireWhileOpen(0);
        slot.sequenceNumber = number;
        return slot;
    }

    private static long numberOf(@Nullable Slot slot) {
        return slot == null ? 0 : slot.sequenceNumber;
    }
}
