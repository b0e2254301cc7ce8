package dev.gyre.internal.shm.ring;

import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;

/** Both ends of a real ring that may overflow, for one trial. Each byte of a sample is its sequence number. */
final class Ring {
    static final int INLINE = Frame.MAX_INLINE_LENGTH;
    static final int LENT = Frame.MAX_INLINE_LENGTH + 1;
    static final int INLINE_PER_CHUNK = Frame.CHUNK_LENGTH / Frame.MAX_LENGTH - 1;

    /** What a reader found instead of a sequence number. */
    static final int NOTHING = 0;

    static final int TORN = -1;

    private static final SlotPool POOL = new SlotPool();
    private static final Counters COUNTERS = new Counters();

    final RingProducer producer;
    final RingConsumer consumer;

    private long lastSn;

    Ring() {
        var memory = new LocalRing(slot(RingHeader.LENGTH));
        producer = new RingProducer(
                POOL, memory, slot(Frame.CHUNK_LENGTH), new RingLayout(RingLayout.MAX_CAPACITY), LocalRing.TOKEN);
        producer.offer(1, false, true);
        consumer = Objects.requireNonNull(RingConsumer.attach(memory, LocalRing.TOKEN, POOL, COUNTERS));
    }

    static Slot slot(int capacity) {
        return Objects.requireNonNull(POOL.acquire(capacity));
    }

    /** The sequence number that a payload is filled with, or {@link #TORN}. */
    static int numberIn(DirectBuffer payload, int length) {
        for (int i = 1; i < length; i++) {
            if (payload.getByte(i) != payload.getByte(0)) {
                return TORN;
            }
        }
        return payload.getByte(0) == 0 ? TORN : payload.getByte(0);
    }

    /** Writes the next sample, and returns the writer's reference to it. */
    Slot write(int length) {
        Slot sample = slot(length);
        sample.length = length;
        sample.sequenceNumber = ++lastSn;
        UnsafeApi.setMemory(sample.address(), length, (byte) lastSn);
        if (!producer.hasRoom()) {
            throw new IllegalStateException("The ring is full");
        }
        producer.addAndPublish(sample, 0);
        return sample;
    }

    void writeInline(int samples) {
        for (int i = 0; i < samples; i++) {
            write(INLINE).release();
        }
    }

    /** Takes a sample as a reader's cache does, and returns its number. */
    int take() {
        Slot sample = consumer.peek() ? consumer.take() : null;
        if (sample == null) {
            return consumer.isBroken() ? TORN : NOTHING;
        }
        int number = numberIn(sample.buffer(), sample.length);
        boolean isDescribed = number == consumer.sequenceNumber();
        sample.release();
        consumer.consume();
        return isDescribed ? number : TORN;
    }

    /** Takes a sample, and begins a run with the next. */
    DirectReads beginRun() {
        var run = new DirectReads(LENT, false);
        Slot last = slot(0);
        last.sequenceNumber = take();
        last.receptionNs = 0;
        run.begin(consumer, last);
        last.release();
        return run;
    }

    void close() {
        consumer.close();
        producer.leave();
    }
}
