package dev.gyre.internal.shm.file;

import dev.gyre.Guid;
import dev.gyre.internal.linux.Futex;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Wakeups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Other participants' {@link WakeupFile}s, each mapped once for all of this one's writers, with no descriptor kept. Only
 * the kernel touches a mapping, so a file that is shortened cannot fault here.
 */
final class PeerWakeups {
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;
    private static final long NOWHERE = 0;

    private record Mapping(long address, int users) {}

    /** Its monitor is never held across a system call, since the data agent takes it. */
    private final Map<Guid, Mapping> mappings = new HashMap<>();

    private final Path directory;
    private final Access access;

    PeerWakeups(Path directory, Access access) {
        this.directory = directory;
        this.access = access;
    }

    Wakeups.@Nullable Remote open(Guid participant) {
        long address = use(participant, NOWHERE);
        if (address == NOWHERE) {
            long mapped = map(Names.ofWakeups(directory, participant));
            address = use(participant, mapped);
            if (mapped != address) {
                unmap(mapped);
            }
        }
        return address == NOWHERE ? null : new Peer(participant, address);
    }

    /** Adds a user to the participant's mapping, which is the one offered if it has none. */
    private synchronized long use(Guid participant, long offered) {
        Mapping mapping = mappings.getOrDefault(participant, new Mapping(offered, 0));
        if (mapping.address != NOWHERE) {
            mappings.put(participant, new Mapping(mapping.address, mapping.users + 1));
        }
        return mapping.address;
    }

    /** Returns whether that was the last user. */
    private synchronized boolean release(Guid participant) {
        return mappings.computeIfPresent(
                        participant, (_, old) -> old.users == 1 ? null : new Mapping(old.address, old.users - 1))
                == null;
    }

    private long map(Path path) {
        try (SharedFile file = SharedFile.open(path)) {
            if (!access.trusts(file) || file.size() < WakeupFile.LENGTH) {
                return NOWHERE;
            }

            return Math.max(
                    NOWHERE, Syscall.MMAP.call(0, WakeupFile.LENGTH, PROT_READ_WRITE, MAP_SHARED, file.fd(), 0));
        } catch (SharedFile.Failure | IOException e) {
            Log.debug("Datagrams will wake a participant of this host: " + e.getMessage());
            return NOWHERE;
        }
    }

    private static void unmap(long address) {
        if (address != NOWHERE) {
            Syscall.MUNMAP.call(address, WakeupFile.LENGTH, 0);
        }
    }

    private final class Peer implements Wakeups.Remote {
        private final Guid participant;
        private long address;

        Peer(Guid participant, long address) {
            this.participant = participant;
            this.address = address;
        }

        /** The news goes first, so that a thread which wakes finds it. */
        @Override
        public void wake(int requests) {
            assert address != NOWHERE : "closed";
            if ((requests & Wakeups.NEWS) != 0) {
                Futex.increment(WakeupFile.word(address, Wakeups.NEWS));
            }
            for (int threads = requests & Wakeups.THREADS; threads != 0; threads &= threads - 1) {
                Futex.clearAndWake(WakeupFile.word(address, threads));
            }
        }

        @Override
        public void close() {
            assert address != NOWHERE : "closed twice";
            if (release(participant)) {
                unmap(address);
            }
            address = NOWHERE;
        }
    }
}
