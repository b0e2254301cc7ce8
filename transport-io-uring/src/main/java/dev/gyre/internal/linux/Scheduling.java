package dev.gyre.internal.linux;

import java.util.BitSet;
import java.util.Optional;
import org.agrona.UnsafeApi;

/** Where and how urgently the calling thread runs. Threads inherit all of this from the thread that starts them. */
public final class Scheduling {
    private static final int CALLING_THREAD = 0;
    private static final int MAX_CPUS = 8192;
    private static final int MASK_LENGTH = MAX_CPUS / Byte.SIZE;
    private static final int SCHED_OTHER = 0;
    private static final int SCHED_FIFO = 1;
    private static final int SCHED_RR = 2;
    private static final int SCHED_RESET_ON_FORK = 0x4000_0000;
    private static final int MIN_PRIORITY = 1;
    private static final int MAX_PRIORITY = 99;
    private static final int PRIO_PROCESS = 0;

    /** The kernel reports this minus the nice value, which keeps the result positive. */
    private static final int NICE_BIAS = 20;

    private static final Optional<String> UNAVAILABLE = Linux.unavailableReason();

    /** Read as the class loads, and so before any {@link #pinTo}. */
    private static final BitSet ORIGINAL_CPUS = UNAVAILABLE.isEmpty() ? processCpus() : new BitSet();

    private Scheduling() {}

    /**
     * Confines the thread to one CPU.
     *
     * @throws IllegalStateException if it cannot have that CPU
     */
    public static void pinTo(int cpu) {
        String action = "pin a thread to CPU " + cpu;
        requireLinux(action, "leave it unpinned");
        long result = -Errno.EINVAL;
        if (cpu >= 0 && cpu < MAX_CPUS) {
            BitSet only = new BitSet();
            only.set(cpu);
            result = setAffinity(only);
        }
        if (result == -Errno.EINVAL) {
            throw refusal(
                    action, "there is no such CPU, or it is outside the cpuset", "choose one of " + ORIGINAL_CPUS);
        }
        if (result < 0) {
            throw refusal(action, Errno.describe((int) -result), "allow sched_setaffinity or leave it unpinned");
        }
    }

    /**
     * Moves the thread to SCHED_FIFO.
     *
     * @throws IllegalStateException if it cannot have that priority
     */
    public static void realTime(int priority) {
        String action = "run a thread at real-time priority " + priority;
        requireLinux(action, "leave it at ordinary priority");
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) {
            throw refusal(action, "there is no such priority", "choose " + MIN_PRIORITY + " to " + MAX_PRIORITY);
        }
        long result = setPolicy(SCHED_FIFO, priority);
        if (result < 0) {
            throw refusal(
                    action,
                    Errno.describe((int) -result),
                    "raise RLIMIT_RTPRIO (ulimit -r " + priority
                            + ") or grant CAP_SYS_NICE, in a cgroup that has real-time runtime");
        }
    }

    /** Undoes pinning and real-time priority, as far as the system lets it. */
    public static void ordinary() {
        if (UNAVAILABLE.isPresent()) {
            return;
        }
        // The policy goes first, so that the thread never spreads to other CPUs while it can still starve them.
        long policy = policy() & ~SCHED_RESET_ON_FORK;
        if (policy == SCHED_FIFO || policy == SCHED_RR) {
            setPolicy(SCHED_OTHER, 0);
        }
        setAffinity(ORIGINAL_CPUS);
    }

    /** Does what {@link #ordinary()} does, and raises the nice value to {@code nice} if it is lower. */
    public static void background(int nice) {
        if (UNAVAILABLE.isPresent()) {
            return;
        }
        ordinary();
        long biased = Syscall.GETPRIORITY.call(PRIO_PROCESS, CALLING_THREAD, 0);
        if (biased > 0 && NICE_BIAS - biased < nice) {
            Syscall.SETPRIORITY.call(PRIO_PROCESS, CALLING_THREAD, nice);
        }
    }

    /** Other code may have pinned the caller. The launcher's thread runs no Java, so it keeps the process's CPUs. */
    private static BitSet processCpus() {
        BitSet cpus = affinity(Syscall.GETPID.call(0, 0, 0));
        cpus.or(affinity(CALLING_THREAD));
        return cpus;
    }

    private static BitSet affinity(long thread) {
        try (var mask = Scratch.of(MASK_LENGTH)) {
            Syscall.SCHED_GETAFFINITY.call(thread, MASK_LENGTH, mask.address());
            long[] words = new long[MASK_LENGTH / Long.BYTES];
            for (int i = 0; i < words.length; i++) {
                words[i] = UnsafeApi.getLong(mask.address() + (long) i * Long.BYTES);
            }
            return BitSet.valueOf(words);
        }
    }

    private static long setAffinity(BitSet cpus) {
        try (var mask = Scratch.of(MASK_LENGTH)) {
            long[] words = cpus.toLongArray();
            for (int i = 0; i < words.length; i++) {
                UnsafeApi.putLong(mask.address() + (long) i * Long.BYTES, words[i]);
            }
            return Syscall.SCHED_SETAFFINITY.call(CALLING_THREAD, MASK_LENGTH, mask.address());
        }
    }

    private static long policy() {
        return Syscall.SCHED_GETSCHEDULER.call(CALLING_THREAD, 0, 0);
    }

    private static long setPolicy(int policy, int priority) {
        // Clearing this flag takes a privilege, so it stays as it is.
        long resetOnFork = Math.max(policy(), 0) & SCHED_RESET_ON_FORK;
        try (var parameters = Scratch.of(Integer.BYTES)) {
            UnsafeApi.putInt(parameters.address(), priority);
            return Syscall.SCHED_SETSCHEDULER.call(CALLING_THREAD, policy | resetOnFork, parameters.address());
        }
    }

    private static void requireLinux(String action, String cure) {
        if (UNAVAILABLE.isPresent()) {
            throw refusal(action, UNAVAILABLE.get(), cure);
        }
    }

    private static IllegalStateException refusal(String action, String cause, String cure) {
        return new IllegalStateException("cannot " + action + ": " + cause + "; " + cure);
    }
}
