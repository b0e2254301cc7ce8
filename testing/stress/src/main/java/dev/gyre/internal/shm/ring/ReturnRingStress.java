package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/** The reader's threads share one object, and the writer has its own over the same memory. */
public final class ReturnRingStress {
    private static final int CAPACITY = 4;

    private ReturnRingStress() {}

    @JCStressTest
    @Outcome(id = "1, -1", expect = ACCEPTABLE, desc = "Still held")
    @Outcome(id = "1, 7", expect = ACCEPTABLE, desc = "Reused after the last read")
    @Outcome(expect = FORBIDDEN, desc = "The sample changed while it was held, or its ticket was torn")
    @State
    public static class Reuse {
        private final UnsafeBuffer memory = new UnsafeBuffer(new byte[ReturnRing.length(CAPACITY)]);
        private final ReturnRing reader = new ReturnRing(memory, CAPACITY);
        private final ReturnRing writer = new ReturnRing(memory, CAPACITY);
        private int slot = 1;

        @Actor
        public void readAndRelease(II_Result result) {
            result.r1 = slot;
            reader.offer(7);
        }

        @Actor
        public void collectAndReuse(II_Result result) {
            result.r2 = writer.poll();
            if (result.r2 != ReturnRing.NONE) {
                slot = 2;
            }
        }
    }

    @JCStressTest
    @Outcome(
            id = {"1, 2, -1", "2, 1, -1"},
            expect = ACCEPTABLE,
            desc = "Each ticket came back once")
    @Outcome(id = "-1, 1, 2", expect = ACCEPTABLE, desc = "The second waited for the first to fill its cell")
    @Outcome(expect = FORBIDDEN, desc = "A ticket was lost or came twice")
    @State
    public static class TwoProducers {
        private final UnsafeBuffer memory = new UnsafeBuffer(new byte[ReturnRing.length(CAPACITY)]);
        private final ReturnRing reader = new ReturnRing(memory, CAPACITY);
        private final ReturnRing writer = new ReturnRing(memory, CAPACITY);

        @Actor
        public void release() {
            reader.offer(1);
        }

        @Actor
        public void releaseAndCollect(III_Result result) {
            reader.offer(2);
            result.r1 = writer.poll();
        }

        @Arbiter
        public void collectTheRest(III_Result result) {
            result.r2 = writer.poll();
            result.r3 = writer.poll();
        }
    }
}
