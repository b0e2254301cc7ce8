package dev.gyre.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterHistoryTest {
    private final SlotPool pool = new SlotPool();
    private WriterHistory history;

    @AfterEach
    void everySlotComesBack() {
        history.close();
        pool.close();
        assertThat(pool.isFreed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keepLastAgreesWithASortedMap(boolean isDurable) {
        Qos qos = Qos.reliable().keepLast(2);
        history = new WriterHistory(pool, isDurable ? qos.transientLocal() : qos);
        TreeMap<Long, Integer> keys = new TreeMap<>();
        var random = new Random(1);

        for (long sn = 1; sn <= 20_000; sn++) {
            int key = Integer.numberOfTrailingZeros(random.nextInt()) * 8 + random.nextInt(8);
            add(key, 0, 0);
            keys.put(sn, key);
            List<Long> instance =
                    keys.keySet().stream().filter(n -> keys.get(n) == key).toList();
            if (instance.size() > 2) {
                keys.remove(instance.getFirst());
            }
            if (random.nextInt(300) == 0) {
                long delivered = sn - random.nextInt(100);
                history.onDelivered(delivered);
                keys.headMap(isDurable ? 0 : delivered, true).clear();
            }

            long wanted = sn + 1 - random.nextLong(1L << random.nextInt(15));
            Slot found = history.ceiling(wanted);
            assertThat(found == null ? null : found.sequenceNumber).isEqualTo(keys.ceilingKey(wanted));
            assertThat(history.firstSn()).isEqualTo(keys.isEmpty() ? sn + 1 : keys.firstKey());
        }
    }

    @Test
    void keepAllMakesWayOnlyWithWhatIsDelivered() {
        history = new WriterHistory(
                pool, Qos.reliable().transientLocal().keepAll().maxBytes(192));
        assertThat(List.of(add(0, 500, 0), add(0, 1, 0)))
                .containsExactly(WriteResult.WRITTEN, WriteResult.BACK_PRESSURED);
        history.onDelivered(1);
        assertThat(history.firstSn()).isOne();
        assertThat(List.of(add(0, 128, 0), add(0, 64, 0), add(0, 1, 0)))
                .containsExactly(WriteResult.WRITTEN, WriteResult.WRITTEN, WriteResult.BACK_PRESSURED);
        assertThat(history.firstSn()).isEqualTo(2);
    }

    @Test
    void maxBytesCountsTheMemoryThatASamplePinsAndNotItsLength() {
        history = new WriterHistory(pool, Qos.reliable().keepAll().maxBytes(2 << 20));
        List<WriteResult> results = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Slot loaned = pool.acquire(1 << 20);
            loaned.length = 100;
            results.add(history.add(loaned));
            loaned.release();
        }
        assertThat(results).containsExactly(WriteResult.WRITTEN, WriteResult.WRITTEN, WriteResult.BACK_PRESSURED);
    }

    @Test
    void anUnregisteredInstanceIsForgottenOnceThatIsDelivered() {
        history = new WriterHistory(
                pool, Qos.reliable().transientLocal().keepLast(3).maxInstances(1));
        add(1, 0, 0);
        add(2, 0, 0);
        add(1, 0, InlineQos.UNREGISTERED);
        history.onDelivered(2);
        assertThat(add(3, 0, 0)).isEqualTo(WriteResult.BACK_PRESSURED);
        history.onDelivered(3);
        assertThat(history.firstSn()).isEqualTo(2);
        assertThat(add(3, 0, 0)).isEqualTo(WriteResult.WRITTEN);
    }

    private WriteResult add(int key, int length, int statusInfo) {
        Slot slot = pool.acquire(length);
        slot.length = length;
        slot.keyHashLow = key;
        slot.statusInfo = statusInfo;
        WriteResult result = history.add(slot);
        slot.release();
        return result;
    }
}
