package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;

/** Descriptors and memory from the kernel, each tied to a {@link Lifetime}. */
final class Kernel {
    static final int CLOEXEC = 0x8_0000;

    /** O_CLOEXEC and O_NONBLOCK, as sockets and eventfds take them. */
    static final int CLOEXEC_NONBLOCK = CLOEXEC | 0x800;

    static final int POLLIN = 1;

    private static final int PROT_READ_WRITE = 0x3;
    private static final int MAP_SHARED_POPULATE = 0x1 | 0x8000;
    private static final int MAP_PRIVATE_ANONYMOUS = 0x2 | 0x20;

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

    private static long map(long length, int flags, int fd, long offset, Lifetime lifetime) {
        long address = Errno.check(
                Syscall.MMAP.call(0, length, PROT_READ_WRITE, flags, fd, offset), "map " + length + " bytes");
        lifetime.atEnd(() -> Syscall.MUNMAP.call(address, length, 0));
        return address;
    }
}
