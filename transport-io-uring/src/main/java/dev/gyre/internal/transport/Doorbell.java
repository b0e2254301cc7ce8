package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Syscall;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.UnsafeApi;

/** Wakes the polling thread through an eventfd, which is written only while that thread sleeps. */
final class Doorbell {
    private static final int AWAKE = 0;
    private static final int ASLEEP = 1;
    private static final int RUNG = 2;

    private final AtomicInteger state = new AtomicInteger(AWAKE);

    /** Apart from the transport's, so that a ring that races the close holds the eventfd open but not the ports. */
    private final Lifetime eventfd = new Lifetime("doorbell");

    private final int fd;
    private final long one;
    private final long discarded;

    Doorbell(Lifetime lifetime) {
        lifetime.atEnd(eventfd::close);
        fd = Kernel.own(Syscall.EVENTFD2.call(0, Kernel.CLOEXEC_NONBLOCK, 0), "open an eventfd", eventfd);
        one = Kernel.allocate(2 * Long.BYTES, eventfd);
        discarded = one + Long.BYTES;
        UnsafeApi.putLong(one, 1);
    }

    int fd() {
        return fd;
    }

    void ring() {
        if (state.getAndSet(RUNG) == ASLEEP && eventfd.tryEnter()) {
            Syscall.WRITE.callAtLength(fd, one, Long.BYTES, 0, 0, 0);
            eventfd.exit();
        }
    }

    /** False if the bell has rung since the last wait. Either way, {@link #endWait()} follows. */
    boolean maySleep() {
        return state.getAndSet(ASLEEP) != RUNG;
    }

    void endWait() {
        // A swap, so that the caller sees what was written before a ring that this clears.
        state.getAndSet(AWAKE);
    }

    /** Makes the descriptor unreadable again. */
    void drain() {
        Syscall.READ.callBriefly(fd, discarded, Long.BYTES, 0, 0, 0);
    }
}
