package dev.gyre.internal.shm.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.shm.ring.WriterFile;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The test's thread is the data agent. It must not wait for an application thread that is getting memory. */
@EnabledOnOs(OS.LINUX)
class NoBlockingTest {
    private static final int ROUNDS = 5;
    private static final int LOANS = 400;
    private static final int MAX_RINGS = 2000;

    @Test
    void ringsDoNotWaitForALoan(@TempDir Path directory) {
        SharedDirectory shared =
                SharedDirectory.open(ParticipantOptions.defaults().sharedMemoryDirectory(directory));
        countWaits(shared.create(new Guid(1, 0))); // Loading classes takes locks.
        for (int round = 1; round <= ROUNDS; round++) {
            assertThat(countWaits(shared.create(new Guid(1, round)))).isZero();
        }
    }

    private static long countWaits(WriterFile file) {
        var pool = SlotPool.ofWriter(file, PrivateMemory.SOURCE);
        var application = CompletableFuture.supplyAsync(
                () -> Stream.generate(() -> pool.acquire(300_000)).limit(LOANS).toList());
        List<Slot> chunks = new ArrayList<>();
        long before = waitsSoFar();
        while (!application.isDone() && chunks.size() < MAX_RINGS) {
            assertThat(file.acquireRing(2048)).isNotNull();
            chunks.add(pool.tryAcquireForRing(4096));
        }
        long waits = waitsSoFar() - before;
        application.join().forEach(Slot::release);
        chunks.stream().filter(Objects::nonNull).forEach(Slot::release);
        pool.close();
        return waits;
    }

    private static long waitsSoFar() {
        ThreadInfo info = ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().threadId());
        return info.getBlockedCount() + info.getWaitedCount();
    }
}
