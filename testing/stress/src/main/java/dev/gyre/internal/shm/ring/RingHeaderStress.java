package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.agrona.concurrent.UnsafeBuffer;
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
        private final RingHeader header = newHeader();

        public AttachAgainstWithdraw() {
            header.offer(TOKEN, 1);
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
        }
    }

    @JCStressTest
    @Outcome(id = "true, .*", expect = ACCEPTABLE, desc = "The reader saw the entry")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The writer rang")
    @Outcome(id = "false, false", expect = FORBIDDEN, desc = "The reader sleeps on an entry")
    @State
    public static class Doorbell {
        private final RingHeader header = newHeader();
        private final EntryRing producer = newEntries();
        private final EntryRing consumer = new EntryRing(producer.buffer(), 1);

        @Actor
        public void prepareToSleep(ZZ_Result result) {
            header.askForDoorbell();
            result.r1 = consumer.hasEntry();
        }

        @Actor
        public void write(ZZ_Result result) {
            producer.publish();
            result.r2 = header.takeDoorbell();
        }
    }

    @JCStressTest
    @Outcome(id = "false, .*", expect = ACCEPTABLE, desc = "Not ended yet")
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Ended, with its last entry in sight")
    @Outcome(id = "true, false", expect = FORBIDDEN, desc = "The reader leaves an entry behind")
    @State
    public static class Ending {
        private final RingHeader header = newHeader();
        private final EntryRing producer = newEntries();
        private final EntryRing consumer = new EntryRing(producer.buffer(), 1);

        @Actor
        public void writeAndEnd() {
            producer.publish();
            header.end();
        }

        @Actor
        public void look(ZZ_Result result) {
            result.r1 = header.isEnded();
            result.r2 = consumer.hasEntry();
        }
    }

    private static RingHeader newHeader() {
        return new RingHeader(new UnsafeBuffer(new byte[RingHeader.LENGTH]));
    }

    private static EntryRing newEntries() {
        return new EntryRing(new UnsafeBuffer(new byte[EntryRing.length(1)]), 1);
    }
}
