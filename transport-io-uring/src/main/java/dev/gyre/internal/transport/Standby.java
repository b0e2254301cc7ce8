package dev.gyre.internal.transport;

/**
 * A place for a second thread to sleep on a transport, behind the thread in {@link Transport#await}. A datagram, a
 * {@link Transport#wake()} or the time-out wakes that thread if it is asleep, and otherwise the one that stands by. So
 * the first thread can come and go without waking the second, and nothing waits for its return.
 */
public interface Standby {
    /** For the thread that polls, as it stops: {@link #await} is to return within this time. */
    void handOver(long timeoutNs);

    /** Sleeps until there may be work. One thread may be in it while another polls or waits. */
    void await();

    /** For the thread that stood by, once it is the one that polls. */
    void takeBack();
}
