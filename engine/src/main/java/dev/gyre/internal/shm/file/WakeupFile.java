package dev.gyre.internal.shm.file;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Futex;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.linux.Timespec;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Wakeups;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Optional;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The file by which writers in other processes wake a participant's threads. It has a cache line for each bit of a
 * request, so one futex serves a thread for any number of rings.
 *
 * <pre>
 *  lines 0 to 29   0 futex: 1 while its thread means to sleep   16 that thread's time-out
 *  line 30         0 the count of news
 * </pre>
 *
 * A futex is no lock, so a crash leaves nothing held. Zero means awake, so fresh pages put nobody to sleep.
 */
public final class WakeupFile implements Wakeups, AutoCloseable {
    public static final int FUTEXES = Integer.bitCount(THREADS);

    /** What a futex holds while its thread means to sleep. */
    public static final int ASLEEP = 1;

    static final int LENGTH = Integer.SIZE * BitUtil.CACHE_LINE_LENGTH;

    private static final int TIMEOUT = 16;

    private final long address;
    private final Path path;
    private final SharedFile file;
    private final PeerWakeups peers;
    private volatile boolean isClosed;

    private WakeupFile(Path path, SharedFile file, PeerWakeups peers) throws SharedFile.Failure {
        this.path = path;
        this.file = file;
        this.peers = peers;
        file.reserve(0, LENGTH);
        address = file.map(0, LENGTH, true);
    }

    /** For a participant that shares memory. Without the file it wakes and is woken by datagrams. */
    public static Optional<WakeupFile> create(ParticipantOptions options, Guid participant) {
        Path directory = options.sharedMemoryDirectory().toAbsolutePath();
        Path path = Names.ofWakeups(directory, participant);
        Access access = Access.of(options);
        try {
            SharedFile file = Names.create(path);
            try {
                access.grant(file);
                return Optional.of(new WakeupFile(path, file, new PeerWakeups(directory, access)));
            } catch (SharedFile.Failure | IOException | RuntimeException | Error e) {
                Names.remove(path);
                file.close();
                throw e;
            }
        } catch (SharedFile.Failure | IOException e) {
            Log.debug("Datagrams will wake this participant's threads: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** The address of the word for one bit of a request. */
    static long word(long fileAddress, int request) {
        return fileAddress + (long) Integer.numberOfTrailingZeros(request) * BitUtil.CACHE_LINE_LENGTH;
    }

    @Override
    public int news() {
        try {
            return UnsafeApi.getIntAcquire(null, word(address, NEWS));
        } finally {
            Reference.reachabilityFence(this); // After the close, the page lasts only as long as this does.
        }
    }

    @Override
    public @Nullable Remote open(Guid participant) {
        return peers.open(participant);
    }

    /** For the one thread that has a bit, before it asks anyone to wake it: any wake from now on ends its sleep. */
    public void prepareToSleep(int request, long timeoutNs) {
        long futex = word(address, request);
        Timespec.putTimeout(futex + TIMEOUT, timeoutNs);
        UnsafeApi.putIntRelease(null, futex, ASLEEP);
    }

    /** The address of a bit's futex, for a thread that sleeps on it by other means than {@link #sleep}. */
    public long futex(int request) {
        return word(address, request);
    }

    /** Whether the futex has been woken since {@link #prepareToSleep}. */
    public boolean isWoken(int request) {
        return UnsafeApi.getIntAcquire(null, futex(request)) != ASLEEP;
    }

    /** It may return early. */
    public void sleep(int request) {
        long futex = word(address, request);
        if (Futex.await(futex, ASLEEP, futex + TIMEOUT) == -Errno.EFAULT) {
            restore();
        }
    }

    /** Wakes the thread that has a bit. Any thread may call it. */
    public void wake(int request) {
        if (Futex.clearAndWake(word(address, request)) == -Errno.EFAULT) {
            restore();
            Futex.clearAndWake(word(address, request));
        }
    }

    /** Gives the file its length again, if someone has shortened it. Returns false if there is no space. */
    public synchronized boolean restore() {
        try {
            if (!isClosed) {
                file.reserve(0, LENGTH);
            }
            return true;
        } catch (SharedFile.Failure e) {
            Log.debug("A wake-up file has been shortened: " + e.getMessage());
            return false;
        }
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Wakes every thread first, since no wake reaches the file's futexes once private pages have replaced them. */
    @Override
    public synchronized void close() {
        if (!isClosed) {
            restore();
            isClosed = true;
            for (int i = 0; i < FUTEXES; i++) {
                wake(1 << i);
            }
            Names.remove(path);
            file.closeUnder(this);
        }
    }
}
