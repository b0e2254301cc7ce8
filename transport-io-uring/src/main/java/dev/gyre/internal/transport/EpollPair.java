package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.Syscall;
import dev.gyre.internal.linux.Timespec;
import org.agrona.UnsafeApi;

/**
 * Two epoll instances that watch the same descriptors and one timer with EPOLLEXCLUSIVE. The kernel offers an event to
 * them in the order in which they began to watch, and stops at the first that has a thread asleep. Both are
 * level-triggered, so any other order would cost a wake-up and lose nothing.
 *
 * <p>The timer is set only when it has expired or is too late. A time-out for each sleep would have the kernel start
 * and cancel one for each datagram.
 */
final class EpollPair {
    private static final int EPOLL_CTL_ADD = 1;
    private static final int EPOLLEXCLUSIVE = 1 << 28;
    private static final int CLOCK_MONOTONIC = 1;

    // struct epoll_event, which is packed on x86-64 alone
    private static final long EVENT_DATA = Linux.IS_X86_64 ? 4 : 8;
    private static final long EVENT_LENGTH = EVENT_DATA + Long.BYTES;

    /** The doorbell, two sockets, a futex watch and the timer. */
    private static final int MAX_EVENTS = 5;

    /** One deadline gives slightly different times, since callers pass it as a time-out. */
    private static final long SLACK_NS = 10_000;

    private final int front;
    private final int back;
    private final int timer;
    private final long frontEvents;
    private final long backEvents;

    /** A struct itimerspec: an interval, which stays zero, and then the time-out. */
    private final long timerSetting;

    private long expiryNs = System.nanoTime();

    /** A sleep returns a bit for each of the descriptors that is readable, by its place here. */
    EpollPair(int[] descriptors, Lifetime lifetime) {
        assert descriptors.length < MAX_EVENTS;
        frontEvents = Kernel.allocate(2 * (MAX_EVENTS * EVENT_LENGTH + Timespec.LENGTH), lifetime);
        backEvents = frontEvents + MAX_EVENTS * EVENT_LENGTH;
        timerSetting = backEvents + MAX_EVENTS * EVENT_LENGTH;
        timer = Kernel.own(
                Syscall.TIMERFD_CREATE.call(CLOCK_MONOTONIC, Kernel.CLOEXEC_NONBLOCK, 0), "open a timer", lifetime);
        front = open(descriptors, lifetime);
        back = open(descriptors, lifetime);
    }

    /** Has a sleep end within this time. It is for the thread that polls. */
    void wakeWithin(long timeoutNs) {
        long leftNs = expiryNs - System.nanoTime();
        if (leftNs <= 0 || timeoutNs < leftNs - SLACK_NS) {
            // Zero would stop the timer. Setting it also makes an expired one unreadable again.
            long boundedNs = Math.clamp(timeoutNs, 1, Timespec.MAX_TIMEOUT_NS);
            expiryNs += boundedNs - leftNs;
            Timespec.putTimeout(timerSetting + Timespec.LENGTH, boundedNs);
            Syscall.TIMERFD_SETTIME.callBriefly(timer, 0, timerSetting, 0, 0, 0);
        }
    }

    /** Adds a descriptor that only the thread in front watches. It is for the thread that polls. */
    void watchInFront(int descriptor, int place) {
        watch(front, descriptor, Kernel.POLLIN, 1 << place);
    }

    int sleepInFront() {
        return sleep(front, frontEvents);
    }

    int sleepBehind() {
        return sleep(back, backEvents);
    }

    private static int sleep(int epoll, long events) {
        int count = Syscall.EPOLL_PWAIT.callAtLength(epoll, events, MAX_EVENTS, -1, 0, 0);
        int readable = 0;
        for (long i = 0; i < count; i++) {
            readable |= UnsafeApi.getInt(events + i * EVENT_LENGTH + EVENT_DATA);
        }
        return readable;
    }

    private int open(int[] descriptors, Lifetime lifetime) {
        int epoll = Kernel.own(Syscall.EPOLL_CREATE1.call(Kernel.CLOEXEC, 0, 0), "open an epoll instance", lifetime);
        for (int place = 0; place < descriptors.length; place++) {
            watch(epoll, descriptors[place], Kernel.POLLIN | EPOLLEXCLUSIVE, 1 << place);
        }
        watch(epoll, timer, Kernel.POLLIN | EPOLLEXCLUSIVE, 0);
        return epoll;
    }

    private void watch(int epoll, int descriptor, int events, int bit) {
        UnsafeApi.putInt(frontEvents, events);
        UnsafeApi.putInt(frontEvents + EVENT_DATA, bit);
        Errno.check(Syscall.EPOLL_CTL.call(epoll, EPOLL_CTL_ADD, descriptor, frontEvents, 0, 0), "watch a descriptor");
    }
}
