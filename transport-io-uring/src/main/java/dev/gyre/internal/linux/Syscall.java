package dev.gyre.internal.linux;

/** System calls, by their numbers on x86-64 and aarch64. A call that fails returns its {@link Errno}, negated. */
public enum Syscall {
    READ(0, 63),
    WRITE(1, 64),
    CLOSE(3, 57),
    FSTAT(5, 80),
    LSEEK(8, 62),
    MMAP(9, 222),
    MUNMAP(11, 215),
    PREAD64(17, 67),
    MADVISE(28, 233),
    GETPID(39, 172),
    SOCKET(41, 198),
    CONNECT(42, 203),
    SENDTO(44, 206),
    SENDMSG(46, 211),
    RECVFROM(45, 207),
    RECVMSG(47, 212),
    BIND(49, 200),
    SETSOCKOPT(54, 208),
    GETSOCKOPT(55, 209),
    FCNTL(72, 25),
    FTRUNCATE(77, 46),
    FCHMOD(91, 52),
    GETEUID(107, 175),
    FSTATFS(138, 44),
    GETPRIORITY(140, 141),
    SETPRIORITY(141, 140),
    SCHED_SETSCHEDULER(144, 119),
    SCHED_GETSCHEDULER(145, 120),
    GETTID(186, 178),
    FUTEX(202, 98),
    SCHED_SETAFFINITY(203, 122),
    SCHED_GETAFFINITY(204, 123),
    EPOLL_CTL(233, 21),
    OPENAT(257, 56),
    PPOLL(271, 73),
    EPOLL_PWAIT(281, 22),
    TIMERFD_CREATE(283, 85),
    FALLOCATE(285, 47),
    TIMERFD_SETTIME(286, 86),
    EVENTFD2(290, 19),
    EPOLL_CREATE1(291, 20),
    RECVMMSG(299, 243),
    SENDMMSG(307, 269),
    GETRANDOM(318, 278),
    MEMFD_CREATE(319, 279),
    IO_URING_SETUP(425, 425),
    IO_URING_ENTER(426, 426),
    IO_URING_REGISTER(427, 427);

    private static final int MAX_TRIES = 3;

    private final int number;

    Syscall(int x86, int aarch64) {
        number = Linux.IS_X86_64 ? x86 : aarch64;
    }

    /**
     * For setting up and tearing down, where errno must be right. A call that seems to fail with EAGAIN or EINTR is
     * repeated, in case that is not its own errno. A close is not, since the descriptor has gone whatever it returned.
     */
    public long call(long a, long b, long c, long d, long e, long f) {
        for (int tries = 1; ; tries++) {
            long result = Downcalls.blocking(number, a, b, c, d, e, f);
            boolean isDoubtful = result == -Errno.EAGAIN || result == -Errno.EINTR;
            if (!isDoubtful || tries == MAX_TRIES || this == CLOSE) {
                return result;
            }
        }
    }

    public long call(long a, long b, long c) {
        return call(a, b, c, 0, 0, 0);
    }

    /**
     * For a call that returns within microseconds, because it holds up safepoints. It allocates nothing, and on rare
     * occasions reports EAGAIN or EINTR in place of another error.
     */
    public int callBriefly(long a, long b, long c, long d, long e, long f) {
        return (int) Downcalls.critical(number, a, b, c, d, e, f);
    }

    /** Like {@link #callBriefly}, for a call that may sleep or copy megabytes. */
    public int callAtLength(long a, long b, long c, long d, long e, long f) {
        return (int) Downcalls.blocking(number, a, b, c, d, e, f);
    }

    int number() {
        return number;
    }
}
