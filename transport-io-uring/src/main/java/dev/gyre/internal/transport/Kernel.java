package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;
import java.util.concurrent.TimeUnit;
import org.agrona.UnsafeApi;

/** Descriptors and memory from the kernel, each tied to a {@link Lifetime}. */
final class Kernel {
    /** O_CLOEXEC and O_NONBLOCK, as sockets and eventfds take them. */
    static final int CLOEXEC_NONBLOCK = 0x8_0000 | 0x800;

    static final int POLLIN = 1;
    static final int TIMESPEC_LENGTH = 16;

    private static final int PROT_READ_WRITE = 0x3;
    private static final int MAP_SHARED_POPULATE = 0x1 | 0x8000;
    private static final int MAP_PRIVATE_ANONYMOUS = 0x2 | 0x20;
    private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);

    /** Keeps the kernel's deadline from overflowing. */
    private static final long MAX_TIMEOUT_NS = TimeUnit.DAYS.toNanos(1);

    private Kernel() {}

    /** Takes the result of a call that opens a descriptor. */
    static int own(long result, String action, Lifetime lifetime) {
        int fd = (int) Errno.check(result, action);
        lifetime.atEnd(() -> Syscall.CLOSE.call(fd, 0, 0));
        return fd;
    }

    /** Zeroed pages, which cost nothing until they are touched. */
    static long allocate(long length, Lifetime lifetime) {
        return map(length, MAP_PRIVATE_ANONYMOUS, -1, 0, lifetime);
    }

    static long mapShared(int fd, long offset, long length, Lifetime lifetime) {
        return map(length, MAP_SHARED_POPULATE, fd, offset, lifetime);
    }

    static void putTimeout(long timespec, long timeoutNs) {
        long boundedNs = Math.clamp(timeoutNs, 0, MAX_TIMEOUT_NS);
        UnsafeApi.putLong(timespec, boundedNs / NANOS_PER_SECOND);
        UnsafeApi.putLong(timespec + Long.BYTES, boundedNs % NANOS_PER_SECOND);
    }

    private static long map(long length, int flags, int fd, long offset, Lifetime lifetime) {
        long address = Errno.check(
                Syscall.MMAP.call(0, length, PROT_READ_WRITE, flags, fd, offset), "map " + length + " bytes");
        lifetime.atEnd(() -> Syscall.MUNMAP.call(address, length, 0));
        return address;
    }
}
