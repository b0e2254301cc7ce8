package dev.gyre.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which free memory a pool gives back, and when. A call of {@code trim} is a second. */
class ReclaimerTest {
    private static final int MIB = 1 << 20;
    private static final int FRAME = 6 * MIB;
    private static final int IDLE_BYTES = 16 << 10;

    private final CountingSource file = new CountingSource();
    private final SlotPool pool = SlotPool.ofWriter(file, MallocSource.INSTANCE);
    private final Deque<Slot> history = new ArrayDeque<>();

    @AfterEach
    void allGoesBackOnClose() {
        history.forEach(Slot::release);
        pool.close();
        assertThat(file.heldBytes()).isZero();
        assertThat(file.isClosed).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"16384, 1.12", "8388608, 0.89"})
    void sizesThatDriftShareOneHistorysWorth(double first, double factor) {
        for (double size = first; size >= 16 << 10 && size <= 8 * MIB; size *= factor) {
            long held = 0;
            while (held < 32 * MIB) {
                history.add(pool.acquire((int) size));
                held += history.getLast().capacity();
            }
            assertThat(file.heldBytes()).isLessThan(48 * MIB);
            keep(0);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 100, 4000000", "1, 1000000, 4000000", "5, 100000, 900000", "100, 20, 60000"})
    void aStreamOfMixedSizesSettles(int depth, int min, int max) {
        var random = new Random(1);
        IntSupplier sizes = () -> (int) (min * Math.pow((double) max / min, random.nextDouble()));
        stream(100_000, depth, sizes);
        long calls = file.calls.get();
        stream(100_000, depth, sizes);

        // Only a new record in some size class may cost one.
        assertThat(file.calls.get() - calls).isLessThan(10);
        assertThat(file.heldBytes()).isLessThan(4L * (depth + 1) * max + 2 * MIB);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 5000, FRAME})
    void aBurstGoesBackWhenTheTopicIsIdle(int size) {
        burst(Math.min(8192, 64 * MIB / size), size);
        long held = file.heldBytes();
        pass(Reclaimer.IDLE_TICKS);
        assertThat(file.heldBytes()).isEqualTo(held);
        pass(1);
        assertThat(file.heldBytes()).isLessThanOrEqualTo(IDLE_BYTES);
    }

    @Test
    void aBacklogGoesBackWhileTheStreamGoesOn() {
        burst(10, FRAME);
        for (int second = 0; second <= Reclaimer.BACKLOG_TICKS; second++) {
            stream(30, 1, () -> FRAME);
            pass(1);
        }
        assertThat(file.heldBytes()).isEqualTo(2 * FRAME);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "0, 4", "1, 3", "1, 4", "5, 10", "1, 59"})
    void aSlowStreamOfFramesSettles(int depth, int period) {
        long calls = 0;
        for (int frame = 0; frame < 30; frame++) {
            stream(1, depth, () -> FRAME);
            pass(period + frame % 2);
            calls = frame <= depth + 1 ? file.calls.get() : calls;
        }
        assertThat(file.calls).hasValue(calls);
    }

    @Test
    void aRareSmallSampleFindsItsSlot() {
        burst(1, 300);
        pass(1000);
        burst(1, 300);
        assertThat(file.calls).hasValue(1);
    }

    @Test
    void whatWasReservedOrWarmedStays() {
        pool.reserve(3, MIB);
        pool.touch(2, FRAME);
        burst(4, 20 * MIB);
        pass(1000);
        assertThat(file.heldBytes()).isEqualTo(3 * MIB + 2 * FRAME);
    }

    @Test
    void aFullFileIsNotAskedAgainUntilItHasSpace() {
        file.space = 2 * FRAME;
        stream(10, 3, () -> FRAME);
        assertThat(history).anyMatch(slot -> slot.filePosition == Segment.PRIVATE);
        long calls = file.calls.get();
        for (int second = 0; second < 100; second++) {
            stream(10, 3, () -> FRAME);
            pass(1);
            assertThat(pool.hasSharedSpace()).isFalse();
        }
        assertThat(file.calls).hasValue(calls);

        file.space = 10 * FRAME;
        assertThat(pool.hasSharedSpace()).isTrue();
        stream(3, 3, () -> FRAME);
        assertThat(history).noneMatch(slot -> slot.filePosition == Segment.PRIVATE);
    }

    @Test
    void aFullFileTakesWhatOtherSizesHaveFree() {
        file.space = MIB;
        burst(8, 100_000);
        stream(1, 1, () -> 700_000);
        assertThat(history.getLast().filePosition).isNotEqualTo(Segment.PRIVATE);
    }

    @Test
    void aForfeitedSlotKeepsItsContentsAndTheRestGoAtTheClose() {
        var otherFile = new CountingSource();
        var other = SlotPool.ofWriter(otherFile, MallocSource.INSTANCE);
        List<Slot> slots = Stream.generate(() -> other.acquire(MIB)).limit(3).toList();
        slots.get(0).forfeit();
        slots.get(1).release();
        other.close();
        assertThat(otherFile.heldBytes()).isEqualTo(MIB);
        slots.get(2).release();
        assertThat(otherFile.forfeited)
                .map(Segment::address)
                .containsExactly(slots.get(0).address());
        assertThat(otherFile.isClosed).isTrue();
    }

    private void stream(int samples, int depth, IntSupplier sizes) {
        for (int i = 0; i < samples; i++) {
            history.add(pool.acquire(sizes.getAsInt()));
            keep(depth);
        }
    }

    private void burst(int samples, int size) {
        stream(samples, samples, () -> size);
        keep(0);
    }

    private void keep(int depth) {
        while (history.size() > depth) {
            history.remove().release();
        }
    }

    private void pass(int seconds) {
        for (int i = 0; i < seconds; i++) {
            pool.trim();
        }
    }
}
