package dev.gyre.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlotPoolTest {
    @Property(seed = "1")
    void aClassIsTheSmallestThatFitsAndWastesAQuarterAtMost(@ForAll @IntRange(min = 65, max = 1 << 30) int length) {
        int sizeClass = SizeClass.sizeOf(length);
        assertThat(SizeClass.capacityOf(sizeClass)).isBetween(length, length + length / 4);
        assertThat(SizeClass.capacityOf(sizeClass - 1)).isLessThan(length);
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
    void ringsAndKeptSlotsLeaveTheReservedOnesAlone() {
        var pool = new SlotPool();
        pool.reserve(2, 1 << 20);
        List<Slot> slots = List.of(pool.tryAcquireForRing(4096), pool.acquireUnreserved(512));
        assertThat(slots).map(Slot::capacity).containsExactly(4096, 512);
        slots.forEach(Slot::release);
        pool.close();
    }

    @Test
    void touchingMoreThanCanBeSharedLeavesASharedSlotNext() {
        var file = new CountingSource();
        file.space = 1 << 20;
        var pool = SlotPool.ofWriter(file, MallocSource.INSTANCE);
        pool.touch(4, 1 << 20);
        Slot next = pool.acquire(1 << 20);
        assertThat(next.filePosition).isZero();
        next.release();
        pool.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theAgentGoesOnWhileAnotherThreadIsGettingMemory(boolean isWriter) {
        var isInside = new CompletableFuture<Void>();
        var mayReturn = new CompletableFuture<Void>();
        var slow = new CountingSource() {
            @Override
            public Segment allocate(long length, Exposure exposure) {
                if (length == 1 << 20 && isInside.complete(null)) {
                    mayReturn.join();
                }
                return super.allocate(length, exposure);
            }
        };
        var pool = isWriter ? SlotPool.ofWriter(slow, MallocSource.INSTANCE) : SlotPool.ofReader(slow);
        pool.acquire(100).release();
        var application = CompletableFuture.supplyAsync(() -> pool.acquire(1 << 20));
        isInside.join();

        pool.tryAcquire(100).release();
        pool.acquireForIndex(100).release();
        pool.trim();
        Slot large = pool.tryAcquire(1 << 20);
        if (isWriter) {
            assertThat(large).isNull();
        } else {
            large.release();
        }
        mayReturn.complete(null);
        application.join().release();
        pool.close();
        assertThat(slow.heldBytes()).isZero();
    }

    @RepeatedTest(20)
    void threadsThatRaceTrimmingAndTheCloseNeverShareOrLoseASlot(RepetitionInfo repetition) {
        var file = new CountingSource();
        var pool = SlotPool.ofWriter(file, MallocSource.INSTANCE);
        Slot keepsItOpen = pool.acquire(0);
        try (var threads = Executors.newCachedThreadPool()) {
            List<CompletableFuture<Long>> clashes = IntStream.range(0, 3)
                    .mapToObj(thread -> CompletableFuture.supplyAsync(
                            () -> countClashes(pool, new Random(3L * repetition.getCurrentRepetition() + thread)),
                            threads))
                    .toList();
            while (clashes.stream().noneMatch(CompletableFuture::isDone)) {
                pool.trim();
            }
            pool.close();
            assertThat(clashes).map(CompletableFuture::join).containsOnly(0L);
        }
        keepsItOpen.release();
        assertThat(file.heldBytes()).isZero();
        assertThat(pool.isFreed()).isTrue();
    }

    private static long countClashes(SlotPool pool, Random random) {
        long clashes = 0;
        for (int burst = 0; burst < 500; burst++) {
            int size = 8 << random.nextInt(15);
            long mark = random.nextLong();
            List<Slot> slots = Stream.generate(() -> pool.acquire(size))
                    .limit(random.nextInt(1, 40))
                    .toList();
            for (int i = 0; i < slots.size(); i++) {
                slots.get(i).buffer().putLongVolatile(0, mark + i);
            }
            for (int i = 0; i < slots.size(); i++) {
                clashes += slots.get(i).buffer().getLongVolatile(0) == mark + i ? 0 : 1;
                slots.get(i).release();
            }
        }
        return clashes;
    }
}
