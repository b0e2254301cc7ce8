package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.internal.pool.Slot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** A reader that copies or holds samples, against a writer that adds frames, takes them back and reuses their memory. */
public final class RingStress {
    private RingStress() {}

    @JCStressTest
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "Not there yet")
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "The frame came whole with its stamp")
    @Outcome(expect = FORBIDDEN, desc = "The stamp came first")
    @State
    public static class Visibility {
        private final Ring ring = new Ring();

        @Actor
        public void write() {
            ring.writeInline(1);
        }

        @Actor
        public void take(I_Result result) {
            result.r1 = ring.take();
        }

        @Arbiter
        public void close(I_Result result) {
            ring.close();
        }
    }

    @JCStressTest
    @Outcome(id = "1", expect = ACCEPTABLE, desc = "Copied before the overflow")
    @Outcome(id = "0", expect = ACCEPTABLE, desc = "The copy was thrown away")
    @Outcome(id = "8", expect = ACCEPTABLE, desc = "The reader followed the start")
    @Outcome(expect = FORBIDDEN, desc = "The reader believed memory that was being reused")
    @State
    public static class CopyAgainstOverflow {
        private final Ring ring = new Ring();

        public CopyAgainstOverflow() {
            ring.writeInline(2 * Ring.INLINE_PER_CHUNK - 1);
        }

        /** The second of these frames goes where the first of all was. */
        @Actor
        public void overflow() {
            ring.producer.takeBack(Ring.INLINE_PER_CHUNK);
            ring.writeInline(2);
        }

        @Actor
        public void take(I_Result result) {
            result.r1 = ring.take();
        }

        @Arbiter
        public void close(I_Result result) {
            ring.close();
        }
    }

    @JCStressTest
    @Outcome(id = "true, true", expect = FORBIDDEN, desc = "The writer may reuse a slot that the reader holds")
    @Outcome(expect = ACCEPTABLE, desc = "At most one has the slot")
    @State
    public static class HoldAgainstOverflow {
        private final Ring ring = new Ring();
        private final Slot lent = ring.write(Ring.LENT);
        private @Nullable Slot held;

        @Actor
        public void overflow(ZZ_Result result) {
            ring.producer.takeBack(1);
            result.r1 = lent.hasOneReference();
        }

        @Actor
        public void hold(ZZ_Result result) {
            held = ring.consumer.peek() ? ring.consumer.take() : null;
            result.r2 = held != null;
        }

        @Arbiter
        public void close(ZZ_Result result) {
            if (held != null) {
                held.release();
            }
            lent.release();
            ring.close();
        }
    }

    @JCStressTest
    @Outcome(id = "false", expect = ACCEPTABLE, desc = "The writer kept the slot")
    @Outcome(id = "true", expect = FORBIDDEN, desc = "The writer saw the head move, and not the hold")
    @State
    public static class HoldAgainstCollection {
        private final Ring ring = new Ring();
        private final Slot lent = ring.write(Ring.LENT);
        private @Nullable Slot held;

        @Actor
        public void collect(Z_Result result) {
            ring.producer.collect();
            result.r1 = lent.hasOneReference();
        }

        @Actor
        public void hold() {
            ring.consumer.peek();
            held = ring.consumer.take();
            ring.consumer.consume();
        }

        @Arbiter
        public void close(Z_Result result) {
            Objects.requireNonNull(held).release();
            lent.release();
            ring.close();
        }
    }
}
