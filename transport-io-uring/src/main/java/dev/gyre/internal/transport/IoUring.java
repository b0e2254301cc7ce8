package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.linux.Timespec;
import org.agrona.UnsafeApi;

/**
 * An io_uring's submission and completion queues, for one thread at a time.
 *
 * <pre>
 * io_uring_sqe  0 opcode:1  1 flags:1  2 ioprio:2  4 fd:4  8 offset:8  16 address:8  24 length:4  28 op flags:4
 *               32 user data:8  40 buffer group:2  42 unused here:6  48 third address:8
 * io_uring_cqe  0 user data:8  8 result:4  12 flags:4
 * </pre>
 *
 * The kernel finishes requests on the thread that submitted them, when that thread next enters it (COOP_TASKRUN), and
 * raises a flag in shared memory while it has such work (TASKRUN_FLAG). So finding nothing takes no system call.
 */
final class IoUring {
    private static final int SQE_LENGTH = 64;
    private static final int CQE_LENGTH = 16;

    private static final int OP_POLL_ADD = 6;
    private static final int OP_SENDMSG = 9;
    private static final int OP_RECVMSG = 10;
    private static final int OP_FUTEX_WAIT = 51;
    private static final int FUTEX2_SIZE_U32 = 2;
    private static final long FUTEX_BITSET_MATCH_ANY = 0xffff_ffffL;
    private static final int SQE_IO_LINK = 1 << 2;
    private static final int SQE_BUFFER_SELECT = 1 << 5;
    private static final int POLL_ADD_MULTI = 1;
    private static final int RECV_MULTISHOT = 1 << 1;
    private static final int CQE_F_BUFFER = 1;
    private static final int CQE_F_MORE = 1 << 1;
    private static final int CQE_BUFFER_SHIFT = 16;

    private static final int SETUP_CQSIZE = 1 << 3;
    private static final int SETUP_COOP_TASKRUN = 1 << 8;
    private static final int SETUP_TASKRUN_FLAG = 1 << 9;
    private static final int FEAT_NO_IOWAIT = 1 << 17;
    private static final int SQ_CQ_OVERFLOW = 1 << 1;
    private static final int SQ_TASKRUN = 1 << 2;
    private static final int ENTER_GETEVENTS = 1;
    private static final int ENTER_EXT_ARG = 1 << 3;
    private static final int ENTER_NO_IOWAIT = 1 << 7;
    private static final long OFF_SQES = 0x1000_0000;

    // struct io_uring_params
    private static final int PARAMS_LENGTH = 120;
    private static final int PARAMS_CQ_ENTRIES = 4;
    private static final int PARAMS_FLAGS = 8;
    private static final int PARAMS_FEATURES = 20;
    private static final int PARAMS_SQ_HEAD = 40;
    private static final int PARAMS_SQ_TAIL = 44;
    private static final int PARAMS_SQ_FLAGS = 56;
    private static final int PARAMS_SQ_ARRAY = 64;
    private static final int PARAMS_CQ_HEAD = 80;
    private static final int PARAMS_CQ_TAIL = 84;
    private static final int PARAMS_CQES = 100;

    // struct io_uring_getevents_arg
    private static final int WAIT_LENGTH = 24;
    private static final int WAIT_TIMESPEC = 16;

    // struct io_uring_sync_cancel_reg
    private static final int REGISTER_SYNC_CANCEL = 24;
    private static final int CANCEL_LENGTH = 64;
    private static final int CANCEL_FLAGS = 12;
    private static final int CANCEL_TIMESPEC = 16;
    private static final int CANCEL_ANY = 1 << 2;
    private static final long CANCEL_TIMEOUT_NS = 1_000_000_000;

    private final int fd;
    private final int sqMask;
    private final int cqMask;
    private final int waitFlags;
    private final long sqes;
    private final long cqes;
    private final long sqHeadAddress;
    private final long sqTailAddress;
    private final long sqFlagsAddress;
    private final long cqHeadAddress;
    private final long cqTailAddress;
    private final long waitArgument;
    private final long waitTimeout;
    private final long cancelArgument;
    private int sqTail;
    private int cqHead;

    /** Both sizes are powers of two. The caller sees to it that neither queue is overfilled. */
    IoUring(int submissions, int completions, Lifetime lifetime) {
        long params = Kernel.allocate(PARAMS_LENGTH + WAIT_LENGTH + Timespec.LENGTH + CANCEL_LENGTH, lifetime);
        waitArgument = params + PARAMS_LENGTH;
        waitTimeout = waitArgument + WAIT_LENGTH;
        cancelArgument = waitTimeout + Timespec.LENGTH;
        UnsafeApi.putLong(waitArgument + WAIT_TIMESPEC, waitTimeout);
        UnsafeApi.putInt(cancelArgument + CANCEL_FLAGS, CANCEL_ANY);
        Timespec.putTimeout(cancelArgument + CANCEL_TIMESPEC, CANCEL_TIMEOUT_NS);

        UnsafeApi.putInt(params + PARAMS_CQ_ENTRIES, completions);
        UnsafeApi.putInt(params + PARAMS_FLAGS, SETUP_CQSIZE | SETUP_COOP_TASKRUN | SETUP_TASKRUN_FLAG);
        String action = "set up an io_uring";
        fd = Kernel.own(check(Syscall.IO_URING_SETUP.call(submissions, params, 0), action), action, lifetime);
        sqMask = submissions - 1;
        cqMask = completions - 1;
        // Without this flag, the system counts an idle agent's CPU as waiting for I/O.
        boolean hasNoIowait = (UnsafeApi.getInt(params + PARAMS_FEATURES) & FEAT_NO_IOWAIT) != 0;
        waitFlags = ENTER_GETEVENTS | ENTER_EXT_ARG | (hasNoIowait ? ENTER_NO_IOWAIT : 0);

        // Every kernel that takes the flags above keeps both queues in one mapping.
        long sqArrayOffset = UnsafeApi.getInt(params + PARAMS_SQ_ARRAY);
        long cqesOffset = UnsafeApi.getInt(params + PARAMS_CQES);
        long length = Math.max(
                sqArrayOffset + (long) submissions * Integer.BYTES, cqesOffset + (long) completions * CQE_LENGTH);
        long rings = Kernel.mapShared(fd, 0, length, lifetime);
        sqes = Kernel.mapShared(fd, OFF_SQES, (long) submissions * SQE_LENGTH, lifetime);
        cqes = rings + cqesOffset;
        sqHeadAddress = rings + UnsafeApi.getInt(params + PARAMS_SQ_HEAD);
        sqTailAddress = rings + UnsafeApi.getInt(params + PARAMS_SQ_TAIL);
        sqFlagsAddress = rings + UnsafeApi.getInt(params + PARAMS_SQ_FLAGS);
        cqHeadAddress = rings + UnsafeApi.getInt(params + PARAMS_CQ_HEAD);
        cqTailAddress = rings + UnsafeApi.getInt(params + PARAMS_CQ_TAIL);
        for (int i = 0; i < submissions; i++) {
            UnsafeApi.putInt(rings + sqArrayOffset + (long) i * Integer.BYTES, i);
        }

        // A sandbox may allow one of the three system calls and not the next. Later calls do not expect that.
        check(Syscall.IO_URING_ENTER.call(fd, 0, 0), "enter an io_uring");
        check(cancelAll(), "cancel io_uring requests");
    }

    /** Like {@link Errno#check}, with what the errors mean when they come from io_uring. */
    static long check(long result, String action) {
        if (result >= 0) {
            return result;
        }
        int errno = (int) -result;
        String cause = switch (errno) {
            case Errno.EPERM, Errno.EACCES ->
                "a seccomp filter (Docker's default one does), a security module or the sysctl"
                        + " kernel.io_uring_disabled forbids it, and would have to allow it";
            case Errno.ENOSYS -> "it needs a kernel with CONFIG_IO_URING and no seccomp filter that hides it";
            case Errno.EINVAL -> "it needs Linux 6.0 or later";
            case Errno.ENOMEM -> "it needs more locked memory (see ulimit -l)";
            default -> Errno.describe(errno);
        };
        throw Errno.failure(action, cause);
    }

    /** It is readable while a completion is waiting. */
    int fd() {
        return fd;
    }

    void queueMultishotPoll(int target, long userData) {
        queue(OP_POLL_ADD, 0, target, 0, POLL_ADD_MULTI, Kernel.POLLIN, userData);
    }

    void queueMultishotReceive(int socket, long msghdr, int bufferGroup, long userData) {
        long sqe = queue(OP_RECVMSG, SQE_BUFFER_SELECT, socket, msghdr, 0, 0, userData);
        UnsafeApi.putShort(sqe + 2, (short) RECV_MULTISHOT);
        UnsafeApi.putShort(sqe + 40, (short) bufferGroup);
    }

    /** @param linked whether the next request waits for this one, and is cancelled if it fails */
    void queueSend(int socket, long msghdr, boolean linked, long userData) {
        queue(OP_SENDMSG, linked ? SQE_IO_LINK : 0, socket, msghdr, 1, SocketStructs.MSG_DONTWAIT, userData);
    }

    /** Only a ring that has no other kind of request may use it, since the others leave two of its fields as they are. */
    void queueFutexWait(long futex, int expected, long userData) {
        long sqe = queue(OP_FUTEX_WAIT, 0, FUTEX2_SIZE_U32, futex, 0, 0, userData);
        UnsafeApi.putLong(sqe + 8, expected);
        UnsafeApi.putLong(sqe + 48, FUTEX_BITSET_MATCH_ANY);
    }

    /** Takes back the requests that the kernel has not accepted, and returns how many they were. */
    int withdraw() {
        int withdrawn = unsubmitted();
        sqTail -= withdrawn;
        UnsafeApi.putIntRelease(null, sqTailAddress, sqTail);
        return withdrawn;
    }

    /** Whether {@link #enter} has anything to do. */
    boolean needsEntering() {
        return (UnsafeApi.getIntAcquire(null, sqFlagsAddress) & (SQ_TASKRUN | SQ_CQ_OVERFLOW)) != 0
                || unsubmitted() > 0;
    }

    /** Submits what is queued and lets the kernel finish what it can, until that many completions are waiting. */
    void enter(int completions) {
        Syscall.IO_URING_ENTER.callAtLength(fd, publish(), completions, ENTER_GETEVENTS, 0, 0);
    }

    /** Submits what is queued, and sleeps until a completion is waiting, a signal comes or the time is up. */
    void await(long timeoutNs) {
        Timespec.putTimeout(waitTimeout, timeoutNs);
        Syscall.IO_URING_ENTER.callAtLength(fd, publish(), 1, waitFlags, waitArgument, WAIT_LENGTH);
    }

    /** Stops every request in flight. Each one's last completion follows once its thread has been in the kernel. */
    int cancelAll() {
        int result = Syscall.IO_URING_REGISTER.callAtLength(fd, REGISTER_SYNC_CANCEL, cancelArgument, 1, 0, 0);
        return result == -Errno.ENOENT ? 0 : result;
    }

    long register(int opcode, long argument) {
        return Syscall.IO_URING_REGISTER.call(fd, opcode, argument, 1, 0, 0);
    }

    /** Whether there is a completion for the accessors below to read. */
    boolean hasCompletion() {
        // Pairs with the kernel's release of the tail, which follows its writes to the entry and the buffer.
        return UnsafeApi.getIntAcquire(null, cqTailAddress) != cqHead;
    }

    long userData() {
        return UnsafeApi.getLong(cqe());
    }

    int result() {
        return UnsafeApi.getInt(cqe() + 8);
    }

    /** The provided buffer that the completion filled, or -1. */
    int bufferId() {
        int flags = completionFlags();
        return (flags & CQE_F_BUFFER) == 0 ? -1 : flags >>> CQE_BUFFER_SHIFT;
    }

    boolean isLastOfRequest() {
        return (completionFlags() & CQE_F_MORE) == 0;
    }

    void consumeCompletion() {
        // Releases the entry: the kernel may overwrite it once it sees the new head.
        UnsafeApi.putIntRelease(null, cqHeadAddress, ++cqHead);
    }

    private int completionFlags() {
        return UnsafeApi.getInt(cqe() + 12);
    }

    private long cqe() {
        return cqes + (long) (cqHead & cqMask) * CQE_LENGTH;
    }

    private long queue(int opcode, int flags, int target, long address, int length, int opFlags, long userData) {
        long sqe = sqes + (long) (sqTail++ & sqMask) * SQE_LENGTH;
        UnsafeApi.putInt(sqe, opcode | (flags << Byte.SIZE));
        UnsafeApi.putInt(sqe + 4, target);
        UnsafeApi.putLong(sqe + 16, address);
        UnsafeApi.putInt(sqe + 24, length);
        UnsafeApi.putInt(sqe + 28, opFlags);
        UnsafeApi.putLong(sqe + 32, userData);
        UnsafeApi.putShort(sqe + 40, (short) 0);
        return sqe;
    }

    private int publish() {
        // Pairs with the kernel's acquire of the tail.
        UnsafeApi.putIntRelease(null, sqTailAddress, sqTail);
        return unsubmitted();
    }

    private int unsubmitted() {
        return sqTail - UnsafeApi.getIntAcquire(null, sqHeadAddress);
    }
}
