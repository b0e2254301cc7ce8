package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.runtime.Guard;
import dev.gyre.internal.transport.SendSocket;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * The way to one other host, or to a multicast group, which all of a participant's writers share. Senders take turns on a
 * clock that says when the link will be free, so equals are served in rotation. Small samples skip the turns.
 *
 * <p>Any thread may use it. Only the opening of a socket takes a lock: a report that finds the controller in use is dropped.
 */
public final class RemoteHost {
    /** A turn lasts this long, or for one datagram. It is the most that one topic's fragments delay another's. */
    private static final long TURN_NS = MILLISECONDS.toNanos(1);

    private static final int MIN_TURN_BYTES = 1400;
    private static final int MAX_TURN_BYTES = 1 << 20;

    /** Time that the link was idle is made up for this far, so a late thread costs no throughput. */
    private static final long BURST_NS = MILLISECONDS.toNanos(4);

    /** Twice TCP's initial window may go at once on a link that has not been found to be slow. */
    private static final int FREE_BURST_BYTES = 32 << 10;

    /** Small samples skip the turns for up to half the rate, and up to this. More is bulk, whatever its pieces. */
    private static final long MAX_SMALL_RATE = 250_000;

    private static final long SMALL_BURST_NS = MILLISECONDS.toNanos(40);

    /** Repairs get one part in this many of the rate, however many turns are booked. */
    private static final int REPAIR_SHARE = 4;

    /** An answer that is later than this is put down to a reader that has stopped. */
    private static final long MAX_AWAITED_NS = SECONDS.toNanos(1);

    static final long MAX_RECENT_QUEUE_NS = MILLISECONDS.toNanos(200);
    private static final long MAX_OLD_QUEUE_NS = MILLISECONDS.toNanos(40);

    private static final long PARTS_PER_MILLION = 1_000_000;

    final int key;

    /** The destinations that use it, under the lock of {@link RemoteHosts}. */
    int users;

    private final AtomicLong freeNs = new AtomicLong();
    private final AtomicLong freeForSmallNs = new AtomicLong();
    private final AtomicLong freeForRepairNs = new AtomicLong();
    private final AtomicLong sentBytes = new AtomicLong();
    private final Guard guard = new Guard();
    private final RateController controller = new RateController();
    private final List<HostSocket> sockets = new ArrayList<>(1);
    private final IntFunction<SendSocket> opener;
    private final MetricsRecord record;

    // What the controller has found, for threads that do not hold its guard.
    private volatile long rate = RateController.INITIAL_RATE;
    private volatile long roundTripNs;
    private volatile long linkRate;
    private volatile long answeredNs;
    private volatile long baseRoundTripNs;
    private volatile long congestedUntilNs;

    /** When the oldest probe that is still unanswered was sent, or 0. */
    private volatile long awaitedSinceNs;

    // The highest priority that is waiting for a turn. A race between the two costs one turn at most.
    private volatile int waitingPriority;
    private volatile long waitingUntilNs;

    RemoteHost(int key, IntFunction<SendSocket> opener, MetricsRecord record) {
        this.key = key;
        this.opener = opener;
        this.record = record;
    }

    /** What the link carries while it is congested, in bytes a second. */
    long linkRate() {
        return linkRate;
    }

    /** How long an answer is likely to take, or 0 if none has been timed. */
    public long roundTripNs(long nowNs) {
        return expectedNs(roundTripNs, nowNs);
    }

    /** What to expect after a round trip. A long one is more often a peer's pause than a queue, and neither lasts. */
    long expectedNs(long latestNs, long nowNs) {
        boolean isRecent = nowNs - answeredNs < 2 * latestNs;
        return Math.min(latestNs, baseRoundTripNs + (isRecent ? MAX_RECENT_QUEUE_NS : MAX_OLD_QUEUE_NS));
    }

    /** The round trip with no queue, or 0 if none has been timed. */
    public long baseRoundTripNs() {
        return baseRoundTripNs;
    }

    /** Whether the link has lately been found to carry no more than the rate. */
    public boolean isCongested(long nowNs) {
        return nowNs < congestedUntilNs;
    }

    /** What the rate allows in a time. */
    public long bytesIn(long durationNs) {
        return (long) (rate * (durationNs / 1e9));
    }

    int turnBytes() {
        return Math.clamp(bytesIn(TURN_NS), MIN_TURN_BYTES, MAX_TURN_BYTES);
    }

    long sentBytes() {
        return sentBytes.get();
    }

    long smallRate() {
        return Math.min(rate / 2, MAX_SMALL_RATE);
    }

    /** Whether bulk has had a turn in the last few milliseconds, or has booked one. */
    boolean isBusy(long nowNs) {
        return freeNs.get() > nowNs - BURST_NS;
    }

    boolean hasRoomForSmall(long nowNs) {
        return freeForSmallNs.get() <= nowNs;
    }

    void onSmallSent(long bytes, long nowNs) {
        advance(freeForSmallNs, nanosFor(bytes, smallRate()), nowNs - SMALL_BURST_NS);
        if (isBusy(nowNs)) {
            charge(bytes, nowNs);
        }
        onSent(bytes);
    }

    /** From when repairs may leave. They go ahead of the turns that are booked, and put later ones off. */
    public long roomForRepairNs() {
        long aheadNs = Math.max(BURST_NS, nanosFor(2 * MIN_TURN_BYTES, rate));
        return Math.min(freeNs.get() - aheadNs, freeForRepairNs.get());
    }

    void onRepairSent(long bytes, long nowNs) {
        freeForRepairNs.set(nowNs + nanosFor(bytes, rate / REPAIR_SHARE));
        charge(bytes, nowNs);
        onSent(bytes);
    }

    /** When a sender of this priority may ask for a turn. */
    long yieldsUntilNs(int priority) {
        return priority < waitingPriority ? waitingUntilNs : 0;
    }

    /** Books the link for some bytes, and returns when they may leave. */
    long takeTurn(long bytes, int priority, boolean isAnswered, long nowNs) {
        long turnNs = charge(bytes, nowNs);
        if (turnNs > nowNs) {
            if (priority >= waitingPriority || nowNs >= waitingUntilNs) {
                waitingPriority = priority;
                waitingUntilNs = turnNs + nanosFor(bytes, rate) + TURN_NS;
            }
            onLimited(isAnswered, nowNs);
        }
        return turnNs;
    }

    /** Frees the link for the part of a turn that was not needed. */
    void giveBack(long bytes) {
        freeNs.addAndGet(-nanosFor(bytes, rate));
    }

    /** Puts later turns off for bytes that have left without one. Returns when their own would have been. */
    private long charge(long bytes, long nowNs) {
        return advance(freeNs, nanosFor(bytes, rate), nowNs - burstNs(nowNs));
    }

    void onSent(long bytes) {
        record.set(Gauge.SENT_BYTES, sentBytes.addAndGet(bytes));
    }

    void onLimited(boolean isAnswered, long nowNs) {
        if (guard.tryAcquire()) {
            controller.onLimited(isAnswered, awaitedNs(nowNs), nowNs);
            publish();
        }
    }

    /** A HEARTBEAT that announces a new sample is being timed. */
    void onCertainProbe(long nowNs) {
        if (awaitedNs(nowNs) == 0) {
            awaitedSinceNs = nowNs;
        }
    }

    /** Its timer has given up. */
    void onProbeCancelled(long sentNs) {
        if (awaitedSinceNs == sentNs) {
            awaitedSinceNs = 0;
        }
    }

    void onRoundTrip(long sentNs, long bytesBefore, boolean isCertain, long nowNs) {
        // A link keeps the order, so an answer that overtakes a certain one is to some earlier HEARTBEAT.
        boolean overtakes = awaitedNs(nowNs) > nowNs - sentNs;
        if (isCertain && sentNs >= awaitedSinceNs) {
            awaitedSinceNs = 0;
        }
        if ((isCertain || !overtakes) && guard.tryAcquire()) {
            long pauseNs = controller.onRoundTrip(sentNs, bytesBefore, sentBytes() - bytesBefore, isCertain, nowNs);
            answeredNs = nowNs;
            publish();
            if (pauseNs > 0) {
                advance(freeNs, pauseNs, nowNs);
                advance(freeForRepairNs, pauseNs, nowNs);
            }
        }
    }

    /** Returns false if the counts must be offered again. */
    boolean onFeedback(long sentDatagrams, long lostDatagrams, long nowNs) {
        boolean isTaken = guard.tryAcquire();
        if (isTaken) {
            controller.onFeedback(sentDatagrams, lostDatagrams, nowNs);
            publish();
        }
        return isTaken;
    }

    void onQueuedLocally(long nowNs) {
        if (guard.tryAcquire()) {
            controller.onQueuedLocally(nowNs);
            guard.release();
        }
    }

    void onDrainedLocally(long drainRate, long nowNs) {
        if (guard.tryAcquire()) {
            controller.onDrainedLocally(drainRate, nowNs);
            publish();
        }
    }

    /** Opens it at its first use. Null if that fails, and the participant's own socket has to do. */
    synchronized @Nullable HostSocket socket(int dscp) {
        for (int i = 0; i < sockets.size(); i++) {
            if (sockets.get(i).dscp == dscp) {
                return sockets.get(i);
            }
        }
        SendSocket opened = null;
        try {
            opened = opener.apply(dscp);
            sockets.add(new HostSocket(opened, dscp));
            return sockets.getLast();
        } catch (UncheckedIOException | OutOfMemoryError _) {
            CloseHelper.close(opened);
            return null;
        }
    }

    synchronized void close() {
        sockets.forEach(each -> each.socket.close());
        record.close();
    }

    private long awaitedNs(long nowNs) {
        long sinceNs = awaitedSinceNs;
        return sinceNs != 0 && nowNs - sinceNs < MAX_AWAITED_NS ? nowNs - sinceNs : 0;
    }

    private long burstNs(long nowNs) {
        return isCongested(nowNs) ? BURST_NS : Math.max(BURST_NS, nanosFor(FREE_BURST_BYTES, rate));
    }

    private static long nanosFor(long bytes, long bytesPerSecond) {
        return bytes * SECONDS.toNanos(1) / bytesPerSecond;
    }

    /** Returns where the added time begins. */
    private static long advance(AtomicLong clock, long durationNs, long earliestNs) {
        while (true) {
            long beforeNs = clock.get();
            long startNs = Math.max(beforeNs, earliestNs);
            if (clock.compareAndSet(beforeNs, startNs + durationNs)) {
                return startNs;
            }
        }
    }

    /** Releases the guard. */
    private void publish() {
        rate = controller.rate();
        roundTripNs = controller.roundTripNs();
        baseRoundTripNs = controller.baseRoundTripNs();
        congestedUntilNs = controller.congestedUntilNs();
        linkRate = controller.linkRate();
        record.set(Gauge.RATE, controller.linkRate());
        record.set(Gauge.CONGESTED_UNTIL_NS, controller.congestedUntilNs());
        record.set(Gauge.ROUND_TRIP_NS, controller.roundTripNs());
        record.set(Gauge.LOSS_PPM, (long) (controller.loss() * PARTS_PER_MILLION));
        guard.release();
    }
}
