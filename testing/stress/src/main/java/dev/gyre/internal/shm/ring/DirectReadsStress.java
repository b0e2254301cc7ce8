package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.internal.pool.Slot;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.I_Result;

/** A reader that is shown samples in place, with no guard, against the writer and against the reader's other threads. */
public final class DirectReadsStress {
    private DirectReadsStress() {}

    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "The reader saw the overflow")
    @Outcome(id = "3", expect = ACCEPTABLE, desc = "The writer left the frame alone")
    @Outcome(expect = FORBIDDEN, desc = "A sample changed while it was being shown")
    @State
    public static class AgainstOverflow {
        private final Ring ring = new Ring();
        private final Slot info = Ring.slot(0);
        private final DirectReads run;
        private boolean isShowing;

        public AgainstOverflow() {
            ring.writeInline(2 * Ring.INLINE_PER_CHUNK - 1);
            run = ring.beginRun();
            if (!run.take(info)) {
                throw new IllegalStateException("The run has not begun");
            }
        }

        /** These frames would fill the first chunk anew. */
        @Actor
        public void overflow() {
            ring.producer.takeBack(Ring.INLINE_PER_CHUNK);
            ring.writeInline(Ring.INLINE_PER_CHUNK);
        }

        @Actor
        public void takeNext() {
            run.finish();
            isShowing = run.take(info);
        }

        @Arbiter
        public void read(I_Result result) {
            result.r1 = isShowing ? Ring.numberIn(run.payload(), info.length) : Ring.NOTHING;
            if (isShowing) {
                run.finish();
            }
            run.revoke();
            info.release();
            ring.close();
        }
    }

    @JCStressTest
    @Outcome(id = "2, 3", expect = ACCEPTABLE, desc = "The run had the sample, and the other thread the next")
    @Outcome(id = "0, 2", expect = ACCEPTABLE, desc = "The run was revoked first")
    @Outcome(expect = FORBIDDEN, desc = "A sample was taken twice, or never")
    @State
    public static class AgainstRevocation {
        private final Ring ring = new Ring();
        private final Slot info = Ring.slot(0);
        private final DirectReads run;

        public AgainstRevocation() {
            ring.writeInline(3);
            run = ring.beginRun();
        }

        @Actor
        public void take(II_Result result) {
            result.r1 = Ring.NOTHING;
            if (run.take(info)) {
                result.r1 = Ring.numberIn(run.payload(), info.length);
                run.finish();
            }
        }

        @Actor
        public void revoke(II_Result result) {
            run.revoke();
            result.r2 = ring.take();
        }

        @Arbiter
        public void close(II_Result result) {
            if (!run.canBegin()) {
                throw new IllegalStateException("Neither thread has ended the run");
            }
            info.release();
            ring.close();
        }
    }
}
