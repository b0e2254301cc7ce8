package dev.gyre.internal.shm.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each side has its own object over one piece of memory, as it has between processes. */
public final class EntryRingStress {
    private static final int FIELD = Long.BYTES;

    private EntryRingStress() {}

    @JCStressTest
    @Outcome(id = "-1, -1", expect = ACCEPTABLE, desc = "Not there yet")
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "The entry and its payload came with the stamp")
    @Outcome(expect = FORBIDDEN, desc = "The stamp came first")
    @State
    public static class Visibility {
        private final UnsafeBuffer memory = new UnsafeBuffer(new byte[EntryRing.length(1)]);
        private final EntryRing producer = new EntryRing(memory, 1);
        private final EntryRing consumer = new EntryRing(memory, 1);
        private int payload;

        @Actor
        public void produce() {
            payload = 1;
            memory.putInt(producer.offset() + FIELD, 1);
            producer.publish();
        }

        @Actor
        public void consume(II_Result result) {
            boolean isThere = consumer.hasEntry();
            result.r1 = isThere ? memory.getInt(consumer.offset() + FIELD) : -1;
            result.r2 = isThere ? payload : -1;
        }
    }

    @JCStressTest
    @Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "The ring was still full")
    @Outcome(id = "1, 1", expect = ACCEPTABLE, desc = "Overwritten after it was read")
    @Outcome(expect = FORBIDDEN, desc = "Overwritten before it was read")
    @State
    public static class Overwriting {
        private final UnsafeBuffer memory = new UnsafeBuffer(new byte[EntryRing.length(1)]);
        private final EntryRing producer = new EntryRing(memory, 1);
        private final EntryRing consumer = new EntryRing(memory, 1);

        public Overwriting() {
            add(1);
        }

        @Actor
        public void consume(II_Result result) {
            result.r1 = memory.getInt(consumer.offset() + FIELD);
            consumer.consume();
        }

        @Actor
        public void produce(II_Result result) {
            producer.refreshHead();
            if (!producer.isFull()) {
                add(2);
                result.r2 = 1;
            }
        }

        private void add(int value) {
            memory.putInt(producer.offset() + FIELD, value);
            producer.publish();
        }
    }
}
