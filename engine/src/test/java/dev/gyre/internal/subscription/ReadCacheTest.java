package dev.gyre.internal.subscription;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.InstanceHandle;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.file.PrivateMemory;
import dev.gyre.internal.subscription.ReadCache.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReadCacheTest {
    private final SlotPool pool = SlotPool.ofReader(PrivateMemory.SOURCE);
    private final ReadCache cache = new ReadCache();
    private final ReadCursor cursor = new ReadCursor(cache);

    @AfterEach
    void close() {
        pass(null, false, false).forEach(entry -> cache.remove(entry).release());
        pool.close();
    }

    @Test
    void aPassOverTheUnreadTakesAStepForEachOfThemHoweverManyAreRead() {
        for (int order = 0; order < 3000; order++) {
            add(order % 3, order, Task.NEVER);
        }
        List<Entry> all = pass(null, false, false);
        List<Entry> unread = List.of(all.getFirst(), all.get(1501), all.get(2997));
        all.stream().filter(entry -> !unread.contains(entry)).forEach(cache::markRead);
        // With these links cut, a cursor that stepped through read entries would never reach the later unread ones.
        List<Runnable> repairs = new ArrayList<>();
        for (Entry entry : all) {
            Entry next = entry.next;
            Entry nextInRow = entry.nextInRow;
            repairs.add(() -> {
                entry.next = next;
                entry.nextInRow = nextInRow;
            });
            entry.next = null;
            entry.nextInRow = null;
        }

        assertThat(pass(null, false, true)).isEqualTo(unread);
        assertThat(pass(null, true, true)).containsExactly(unread.get(0), unread.get(2), unread.get(1));
        assertThat(pass(new InstanceHandle(0, 0), false, true)).containsExactly(unread.get(0), unread.get(2));
        repairs.forEach(Runnable::run);
    }

    @Test
    void theUnreadAndTheNextToExpireAreWhatASearchFinds() {
        var random = new Random(19);
        for (int step = 0; step < 3000; step++) {
            List<Entry> all = pass(null, false, false);
            if (all.size() < 40 && random.nextInt(5) < 2) {
                add(
                        random.nextInt(4),
                        step - random.nextInt(9),
                        random.nextInt(4) == 0 ? Task.NEVER : random.nextInt(999));
            } else if (!all.isEmpty() && random.nextBoolean()) {
                cache.markRead(all.get(random.nextInt(all.size())));
            } else if (!all.isEmpty()) {
                cache.remove(all.get(random.nextInt(all.size()))).release();
            }

            all = pass(null, false, false);
            List<Entry> unread = all.stream().filter(entry -> !entry.isRead).toList();
            List<Long> keys = unread.stream().map(ReadCacheTest::key).distinct().toList();
            assertThat(pass(null, false, true)).isEqualTo(unread);
            assertThat(pass(null, true, true))
                    .isEqualTo(unread.stream()
                            .sorted(Comparator.comparingInt(entry -> keys.indexOf(key(entry))))
                            .toList());
            assertThat(pass(new InstanceHandle(0, 1), false, true))
                    .isEqualTo(unread.stream().filter(entry -> key(entry) == 1).toList());
            assertThat(earliestExpiry(Stream.ofNullable(cache.firstToExpire())))
                    .isEqualTo(earliestExpiry(all.stream().filter(entry -> entry.isRead)));
        }
    }

    private void add(long key, long order, long expiryNs) {
        Slot sample = pool.acquireWhileOpen(8);
        sample.keyHashLow = key;
        sample.arrivalOrder = order;
        sample.expiryNs = expiryNs;
        cache.add(sample);
    }

    private List<Entry> pass(InstanceHandle instance, boolean isByInstance, boolean onlyUnread) {
        List<Entry> steps = new ArrayList<>();
        cursor.forwards(instance, isByInstance, onlyUnread);
        for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
            steps.add(entry);
        }
        return steps;
    }

    private static long key(Entry entry) {
        return entry.change().keyHashLow;
    }

    private static long earliestExpiry(Stream<Entry> entries) {
        return entries.mapToLong(entry -> entry.change().expiryNs).min().orElse(Task.NEVER);
    }
}
