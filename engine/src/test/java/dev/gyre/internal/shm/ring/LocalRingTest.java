package dev.gyre.internal.shm.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.shm.file.PrivateMemory;
import org.junit.jupiter.api.Test;

/** An offer can outlast its ring's memory, since it reaches the reader through the agent's queue. */
class LocalRingTest {
    private final SlotPool pool = SlotPool.ofWriter(null, PrivateMemory.SOURCE);
    private final LocalRing ring = new LocalRing(pool.tryAcquireForRing(RingHeader.LENGTH));
    private final RingProducer producer = offer(ring);

    @Test
    void aRingThatBothEndsHaveLeftIsNotAttachedAgain() {
        RingConsumer consumer = attach(ring);
        producer.leave();
        pool.close();
        assertThat(pool.isFreed()).isFalse();
        consumer.close();

        assertThat(pool.isFreed()).isTrue();
        assertThat(attach(ring)).isNull();
    }

    @Test
    void aRingThatNoReaderCameForGoesWithItsWriter() {
        producer.leave();
        pool.close();

        assertThat(pool.isFreed()).isTrue();
        assertThat(attach(ring)).isNull();
    }

    @Test
    void aWithdrawnOfferDoesNotLeadToTheNextRingInItsMemory() {
        assertThat(producer.tryFree()).isTrue();
        var next = new LocalRing(pool.tryAcquireForRing(RingHeader.LENGTH));
        RingProducer nextProducer = offer(next);
        assertThat(next.headerAddress()).isEqualTo(ring.headerAddress());

        assertThat(attach(ring)).isNull();
        attach(next).close();
        nextProducer.leave();
        pool.close();
    }

    private RingProducer offer(LocalRing memory) {
        RingLayout layout = RingLayout.of(Qos.reliable(), Qos.reliable());
        var offered =
                new RingProducer(pool, memory, pool.tryAcquireForRing(Frame.CHUNK_LENGTH), layout, LocalRing.TOKEN);
        offered.offer(1, true, true);
        return offered;
    }

    private RingConsumer attach(LocalRing memory) {
        return RingConsumer.attach(memory, LocalRing.TOKEN, pool, new Counters());
    }
}
