package dev.gyre.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SlotPoolTest {
    @Property(seed = "1")
    void aClassIsTheSmallestThatFitsAndWastesAQuarterAtMost(@ForAll @IntRange(min = 65, max = 1 << 30) int length) {
        int sizeClass = SlotPool.sizeClass(length);
        assertThat(SlotPool.capacity(sizeClass)).isBetween(length, length + length / 4);
        assertThat(SlotPool.capacity(sizeClass - 1)).isLessThan(length);
    }

    @Test
    void aSlotIsReusedOnlyAfterItsLastRelease() {
        var pool = new SlotPool();
        Slot slot = pool.acquire(100);
        slot.retain();
        slot.release();
        Slot other = pool.acquire(100);
        assertThat(other).isNotSameAs(slot);
        slot.release();
        assertThat(pool.acquire(100)).isSameAs(slot);
        List.of(slot, other).forEach(Slot::release);
        pool.close();
    }

    @Test
    void memoryIsFreedAfterTheCloseAndTheLastRelease() {
        var pool = new SlotPool();
        Slot slot = pool.acquire(8);
        pool.close();
        assertThat(pool.isFreed()).isFalse();
        slot.release();
        assertThat(pool.isFreed()).isTrue();
        assertThat(pool.acquire(8)).isNull();
    }

    @Test
    void shorterPayloadsUseReservedSlotsWhileTheyLast() {
        var pool = new SlotPool();
        pool.reserve(2, 1 << 20);
        List<Slot> slots = List.of(pool.acquire(2 << 20), pool.acquire(100), pool.acquire(300_000), pool.acquire(128));
        assertThat(slots).map(slot -> slot.buffer().capacity()).containsExactly(2 << 20, 1 << 20, 1 << 20, 128);
        slots.forEach(Slot::release);
        pool.close();
    }

    @Test
    void touchingMoreThanCanBeSharedLeavesASharedSlotNext() {
        try (var arena = Arena.ofConfined()) {
            var pool = new SlotPool(new SegmentSource() {
                private boolean isFull;

                @Override
                public Segment allocate(long length) {
                    Segment segment = isFull
                            ? null
                            : new Segment(arena.allocate(length, 64).address(), 0);
                    isFull = true;
                    return segment;
                }

                @Override
                public void close() {}
            });
            pool.touch(4, 1 << 20);
            Slot next = pool.acquire(1 << 20);
            assertThat(next.filePosition).isZero();
            next.release();
            pool.close();
        }
    }

    @Test
    void racingThreadsNeverShareASlot() {
        var pool = new SlotPool();
        long clashes = IntStream.range(0, 4)
                .parallel()
                .mapToLong(thread -> IntStream.range(0, 200_000)
                        .filter(i -> {
                            Slot first = pool.acquire(8);
                            first.buffer().putIntVolatile(0, 4 * i + thread);
                            Slot second = pool.acquire(8);
                            second.buffer().putIntVolatile(0, -1);
                            boolean isOverwritten = first.buffer().getIntVolatile(0) != 4 * i + thread;
                            first.release();
                            second.release();
                            return isOverwritten;
                        })
                        .count())
                .sum();
        pool.close();
        assertThat(clashes).isZero();
        assertThat(pool.isFreed()).isTrue();
    }
}
