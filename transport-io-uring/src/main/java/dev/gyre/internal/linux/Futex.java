package dev.gyre.internal.linux;

/**
 * Sleeping on a 32-bit word of memory that processes share. The kernel does a waker's store, so a word whose file has
 * been shortened gives {@link Errno#EFAULT} and not a signal. No call allocates, and each returns the system call's result.
 */
public final class Futex {
    private static final int WAIT = 0;
    private static final int WAKE_OP = 5;

    // FUTEX_WAKE_OP's last argument: the operation from bit 28, and its operand from bit 12.
    private static final int SET_TO_ZERO = 0;
    private static final int ADD_ONE = (1 << 28) | (1 << 12);

    private Futex() {}

    /** Sleeps if the word has the expected value, for at most the {@link Timespec}. It may return early. */
    public static int await(long word, int expected, long timespec) {
        return Syscall.FUTEX.callAtLength(word, WAIT, expected, timespec, 0, 0);
    }

    /** Sets the word to zero, and wakes the thread that sleeps on it. */
    public static int clearAndWake(long word) {
        return Syscall.FUTEX.callBriefly(word, WAKE_OP, 1, 0, word, SET_TO_ZERO);
    }

    /** Adds one to the word atomically. */
    public static int increment(long word) {
        return Syscall.FUTEX.callBriefly(word, WAKE_OP, 1, 0, word, ADD_ONE);
    }
}
