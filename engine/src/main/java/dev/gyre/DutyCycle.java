package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.OptionalInt;

/** Which thread runs the data agent, and how. It is immutable. */
public final class DutyCycle {
    /** Who runs the cycle, and what happens when there is no work. */
    public enum Mode {
        SLEEPING,
        SPINNING,
        APPLICATION
    }

    private final Mode mode;
    private final OptionalInt cpu;
    private final OptionalInt realTimePriority;

    private DutyCycle(Mode mode, OptionalInt cpu, OptionalInt realTimePriority) {
        this.mode = mode;
        this.cpu = cpu;
        this.realTimePriority = realTimePriority;
    }

    /**
     * A thread of its own that spins briefly after work and then sleeps in the kernel. This is the default. Unless it is
     * pinned or real-time, a thread that waits for samples by UDP runs the cycle meanwhile, and so is woken directly.
     */
    public static DutyCycle sleeping() {
        return new DutyCycle(Mode.SLEEPING, OptionalInt.empty(), OptionalInt.empty());
    }

    /** A thread of its own that never sleeps, and so takes a whole core. */
    public static DutyCycle spinning() {
        return new DutyCycle(Mode.SPINNING, OptionalInt.empty(), OptionalInt.empty());
    }

    /**
     * No thread: the application calls {@link Participant#poll()} in its own loop, and calls that wait run the cycle
     * meanwhile. Pinning and priority apply to the thread that calls {@link Participant#adoptDutyCycle()}, or else to
     * the only one that polls.
     */
    public static DutyCycle application() {
        return new DutyCycle(Mode.APPLICATION, OptionalInt.empty(), OptionalInt.empty());
    }

    /** Keeps the thread on one CPU. Linux only. */
    @CheckReturnValue
    public DutyCycle pinnedTo(int cpu) {
        if (cpu < 0) {
            throw new IllegalArgumentException("CPUs are numbered from 0, so there is no CPU " + cpu);
        }
        return new DutyCycle(mode, OptionalInt.of(cpu), realTimePriority);
    }

    /** Runs the thread under SCHED_FIFO, at a priority from 1 to 99. Linux only. */
    @CheckReturnValue
    public DutyCycle realTimePriority(int priority) {
        if (priority < 1 || priority > 99) {
            throw new IllegalArgumentException("A real-time priority must be from 1 to 99, not " + priority);
        }
        return new DutyCycle(mode, cpu, OptionalInt.of(priority));
    }

    public OptionalInt realTimePriority() {
        return realTimePriority;
    }

    public Mode mode() {
        return mode;
    }

    public OptionalInt cpu() {
        return cpu;
    }
}
