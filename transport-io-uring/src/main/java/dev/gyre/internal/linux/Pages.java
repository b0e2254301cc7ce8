package dev.gyre.internal.linux;

/**
 * Changes what lies at addresses of this process. Each replacement is one step, so a thread that touches the range
 * meanwhile finds the old pages or the new, and never none.
 */
public final class Pages {
    /** Memory that starts at a multiple of this, in the address space and in its file, can have huge pages. */
    public static final int HUGE_LENGTH = 2 << 20;

    static final int PROT_READ = 1;
    static final int PROT_WRITE = 2;
    static final int MAP_SHARED = 1;
    static final int MAP_FIXED = 0x10;

    private static final int MAP_PRIVATE = 2;
    private static final int MAP_ANONYMOUS = 0x20;
    private static final int MAP_NORESERVE = 0x4000;
    private static final int MADV_DONTDUMP = 16;
    private static final int MFD_CLOEXEC = 1;

    /**
     * A small file in memory, mapped over and over, that takes stray stores. Gigabytes of private pages would count in
     * full under {@code vm.overcommit_memory=2}, and {@code mlockall} would fill them.
     */
    private static final class Sink {
        static final int LENGTH = 16 << 20;

        /** Negative if the process may not have one. */
        static final long FD = create();

        private static long create() {
            try (var name = Scratch.of("gyre-sink")) {
                long fd = Syscall.MEMFD_CREATE.call(name.address(), MFD_CLOEXEC, 0);
                if (fd >= 0 && Syscall.FTRUNCATE.call(fd, LENGTH, 0) < 0) {
                    Syscall.CLOSE.call(fd, 0, 0);
                    return -1;
                }
                return fd;
            }
        }
    }

    private Pages() {}

    /** A new range that reads as zeros and takes no memory, or a negated {@link Errno}. */
    public static long reserve(long length) {
        return Syscall.MMAP.call(0, length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }

    public static void unmap(long address, long length) {
        Syscall.MUNMAP.call(address, length, 0);
    }

    /** Puts memory of this process there. Like the others, it returns false if the kernel has no room. */
    public static boolean replaceWithPrivate(long address, long length) {
        return replace(address, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }

    /** Makes a range as {@link #reserve} gave it. */
    public static boolean replaceWithZeros(long address, long length) {
        return replace(address, length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }

    /** Makes a range take any store, and read as nonsense. All such ranges together use 16 MiB at most. */
    public static boolean replaceWithSink(long address, long length) {
        if (Sink.FD < 0) {
            return replace(address, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        }
        // The position follows from the address, so the kernel merges neighbouring ranges into one mapping.
        for (long at = address; at < address + length; ) {
            long position = at % Sink.LENGTH;
            long step = Math.min(address + length - at, Sink.LENGTH - position);
            if (!replace(at, step, PROT_READ | PROT_WRITE, MAP_SHARED, Sink.FD, position)) {
                return false;
            }
            at += step;
        }
        Syscall.MADVISE.call(address, length, MADV_DONTDUMP);
        return true;
    }

    private static boolean replace(long address, long length, int protection, int flags, long fd, long position) {
        return Syscall.MMAP.call(address, length, protection, flags | MAP_FIXED, fd, position) >= 0;
    }
}
