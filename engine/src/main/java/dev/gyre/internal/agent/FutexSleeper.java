package dev.gyre.internal.agent;

import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.VarHandles;
import dev.gyre.internal.shm.file.WakeupFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One futex of a participant's wake-up file, which a thread claims for one sleep. */
final class FutexSleeper implements Signal.Sleeper {
    private static final VarHandle IS_CLAIMED = VarHandles.field(MethodHandles.lookup(), "isClaimed", boolean.class);

    /** The bit by which writers are asked to wake it. */
    final int request;

    private final WakeupFile file;
    private final InterruptWaker interrupts = new InterruptWaker(this::wake);
    private volatile boolean isClaimed;

    FutexSleeper(WakeupFile file, int request) {
        this.file = file;
        this.request = request;
    }

    boolean tryClaim() {
        return !isClaimed && IS_CLAIMED.compareAndSet(this, false, true);
    }

    /** From now on a wake, or an interrupt of the calling thread, ends its sleep. */
    void prepare(long timeoutNs) {
        assert isClaimed;
        file.prepareToSleep(request, timeoutNs);
        interrupts.arm();
    }

    void sleep() {
        if (!file.isClosed()) {
            file.sleep(request);
        }
    }

    void release() {
        interrupts.disarm();
        IS_CLAIMED.setRelease(this, false);
    }

    @Override
    public void wake() {
        file.wake(request);
    }
}
