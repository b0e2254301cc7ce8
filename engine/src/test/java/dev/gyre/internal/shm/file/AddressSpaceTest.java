package dev.gyre.internal.shm.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.WriterFile;
import dev.gyre.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.agrona.UnsafeApi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Does the worst that a stale view or builder could: it touches the 2 GiB after every address that one may have had. */
@EnabledOnOs(OS.LINUX)
class AddressSpaceTest {
    @Test
    void strayReadsAndStoresNeitherFaultNorReachTheEngine(@TempDir Path directory) throws IOException {
        assertThat(ChildJvm.run(
                        Main.class,
                        ChildJvm.GYRES_OPTIONS,
                        "-Ddirectory=" + directory,
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:+ErrorFileToStdout"))
                .isEqualToIgnoringNewLines("survived");
    }

    static final class Main {
        private static final long REACH = 1L << 31;
        private static final int DENSE_REACH = 8 << 20;
        private static final int RING_LENGTH = 256;
        private static final long MARK = 0x0123_4567_89ab_cdefL;

        static void main(String[] args) throws SharedMemory.Refusal {
            Path directory = Path.of(System.getProperty("directory"));
            var shared = SharedDirectory.open(ParticipantOptions.defaults().sharedMemoryDirectory(directory));
            var guid = new Guid(1, 2);
            WriterFile file = shared.create(guid);
            var writers = SlotPool.ofWriter(file, PrivateMemory.SOURCE);
            var unshared = SlotPool.ofWriter(null, PrivateMemory.SOURCE);
            var readers = SlotPool.ofReader(PrivateMemory.SOURCE);
            List<Slot> built = List.of(writers.acquire(100), unshared.acquire(100), writers.acquire(3 << 20));
            List<Slot> engines =
                    List.of(writers.tryAcquireForRing(4096), writers.acquireForIndex(64), readers.acquire(100));
            engines.forEach(slot -> slot.buffer().putLong(0, MARK));
            Segment ring = file.acquireRing(RING_LENGTH);
            UnsafeApi.putLong(ring.address(), MARK);
            PeerFile peer = shared.open(guid, ring.filePosition(), RING_LENGTH);
            long window = peer.address(built.getLast().filePosition, 1);
            // The end of a region, where only the tail follows.
            int most = (1 << 30) - DENSE_REACH;
            Segment large = PrivateMemory.SOURCE.allocate(most, Exposure.BUILDERS);
            PrivateMemory.SOURCE.release(large, most, Exposure.BUILDERS);
            Runnable stray = () -> {
                built.forEach(slot -> touch(slot.address(), true));
                touch(large.address() + most, true);
                engines.forEach(slot -> touch(slot.address(), false));
                List.of(ring.address(), peer.ringAddress(), window).forEach(address -> touch(address, false));
            };

            stray.run();
            assertThat(engines).allMatch(slot -> slot.buffer().getLong(0) == MARK);
            assertThat(UnsafeApi.getLong(peer.ringAddress())).isEqualTo(MARK);

            built.forEach(Slot::release);
            engines.forEach(Slot::release);
            List.of(writers, unshared, readers).forEach(SlotPool::close);
            stray.run();
            peer.close();
            stray.run();
            System.out.println("survived");
        }

        private static void touch(long address, boolean isStore) {
            for (long offset = 0; offset < REACH; offset += offset < DENSE_REACH ? 4096 : 1 << 20) {
                touchByte(address + offset, isStore);
            }
            touchByte(address + REACH - 1, isStore);
        }

        private static void touchByte(long address, boolean isStore) {
            byte seen = UnsafeApi.getByteVolatile(null, address);
            if (isStore) {
                UnsafeApi.putByteVolatile(null, address, (byte) (seen + 1));
            }
        }
    }
}
