package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Wakeups;
import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZZ_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** How the two ends of a ring meet, wake each other and part. */
public final class RingHeaderStress {
    private static final long TOKEN = 42;

    private RingHeaderStress() {}

    @JCStressTest
    @Outcome(id = "true, false, true", expect = ACCEPTABLE, desc = "The reader won")
    @Outcome(id = "false, true, false", expect = ACCEPTABLE, desc = "The writer won")
    @Outcome(expect = FORBIDDEN, desc = "Both won, or neither")
    @State
    public static class AttachAgainstWithdraw {
        private final Slot memory = Ring.slot(RingHeader.LENGTH);
        private final RingHeader header = new RingHeader(memory.address());

        public AttachAgainstWithdraw() {
            header.offer(TOKEN, 1, 0, false, false);
        }

        @Actor
        public void attach(ZZZ_Result result) {
            result.r1 = header.tryAttach(TOKEN);
        }

        @Actor
        public void withdraw(ZZZ_Result result) {
            result.r2 = header.tryWithdraw(TOKEN);
        }

        @Arbiter
        public void look(ZZZ_Result result) {
            result.r3 = header.isAttached(TOKEN);
            memory.release();
        }
    }

    @JCStressTest
    @Outcome(id = "true, .*", expect = ACCEPTABLE, desc = "The reader saw the frame")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The writer saw the request")
    @Outcome(id = "false, false", expect = FORBIDDEN, desc = "The reader sleeps on a frame")
    @State
    public static class Request {
        private final Ring ring = new Ring();

        @Actor
        public void prepareToSleep(ZZ_Result result) {
            ring.consumer.header().request(Wakeups.AGENT);
            VarHandle.fullFence();
            result.r1 = ring.consumer.mayHaveFrame();
        }

        @Actor
        public void write(ZZ_Result result) {
            ring.producer.addHeartbeat(0, 0, 0, false, 0);
            ring.producer.publish();
            result.r2 = ring.producer.header().takeRequests() != 0;
        }

        @Arbiter
        public void close(ZZ_Result result) {
            ring.close();
        }
    }

    @JCStressTest
    @Outcome(id = "false, .*", expect = ACCEPTABLE, desc = "Not ended yet")
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Ended, with its last frame in sight")
    @Outcome(id = "true, false", expect = FORBIDDEN, desc = "The reader leaves a frame behind")
    @State
    public static class Ending {
        private final Ring ring = new Ring();

        @Actor
        public void end() {
            ring.writeInline(1);
            ring.producer.header().end();
        }

        @Actor
        public void look(ZZ_Result result) {
            result.r1 = ring.consumer.header().isEnded();
            result.r2 = ring.consumer.peek();
        }

        @Arbiter
        public void close(ZZ_Result result) {
            ring.close();
        }
    }
}
