package dev.gyre.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderHistoryTest {
    private record Entry(long number, long key) {}

    static Stream<Arguments> histories() {
        return Stream.of(
                Arguments.of(Qos.reliable().keepLast(1), 1),
                Arguments.of(Qos.reliable().keepLast(7), 1),
                Arguments.of(Qos.reliable().keepLast(1), 40),
                Arguments.of(Qos.reliable().keepLast(3).maxInstances(6), 6),
                Arguments.of(Qos.reliable().keepAll().maxSamples(500_000), 6));
    }

    @ParameterizedTest
    @MethodSource("histories")
    void agreesWithAList(Qos qos, int keys) {
        var pool = new SlotPool();
        ReaderHistory history = ReaderHistory.of(pool, qos, keys > 1);
        List<Entry> model = new ArrayList<>();
        var random = new Random(1);

        for (long number = 0; number < 20_000; number++) {
            if (random.nextInt(100) < (number / 500 % 2 == 0 ? 70 : 30)) {
                var entry = new Entry(number, random.nextInt(keys));
                assertThat(offer(history, pool, entry)).isEqualTo(offer(model, qos, entry));
            } else {
                assertThat(take(history)).isEqualTo(model.isEmpty() ? null : model.removeFirst());
            }
            assertThat(history.isEmpty()).isEqualTo(model.isEmpty());
        }
        history.close();
        pool.close();
        assertThat(pool.isFreed()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("histories")
    @Timeout(60)
    void inARaceEachSampleIsTakenOrReplacedOnceAndInOrder(Qos qos, int keys) {
        var pool = new SlotPool();
        ReaderHistory history = ReaderHistory.of(pool, qos, keys > 1);
        CompletableFuture<Long> added = CompletableFuture.supplyAsync(() -> {
            long count = 0;
            for (long number = 1; number <= 500_000; number++) {
                count += offer(history, pool, new Entry(number, number % keys)) == null ? 1 : 0;
            }
            return count;
        });

        long newest = 0;
        long taken = 0;
        while (!added.isDone() || !history.isEmpty()) {
            Entry entry = take(history);
            if (entry != null) {
                assertThat(entry.number > newest && entry.number % keys == entry.key)
                        .isTrue();
                newest = entry.number;
                taken++;
            }
        }
        assertThat(taken).isEqualTo(added.join());
        history.close();
        pool.close();
        assertThat(pool.isFreed()).isTrue();
    }

    /** Returns what made way. */
    private static Entry offer(List<Entry> model, Qos qos, Entry entry) {
        List<Entry> instance = model.stream().filter(e -> e.key == entry.key).toList();
        model.add(entry);
        return instance.size() == qos.depth() && model.remove(instance.getFirst()) ? instance.getFirst() : null;
    }

    private static Entry offer(ReaderHistory history, SlotPool pool, Entry entry) {
        Slot slot = pool.acquire(Long.BYTES);
        slot.buffer().putLong(0, entry.number);
        slot.keyHashHigh = entry.key;
        slot.arrivalOrder = entry.number;
        return consume(history.offer(slot));
    }

    private static Entry take(ReaderHistory history) {
        return consume(history.take());
    }

    private static Entry consume(Slot slot) {
        if (slot == null) {
            return null;
        }
        var entry = new Entry(slot.buffer().getLong(0), slot.keyHashHigh);
        slot.release();
        return entry;
    }
}
