package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.Guid;
import dev.gyre.internal.rtps.Route;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One destination's part of a {@link RemoteHost}'s rate, and what it tells the host about the way there. It belongs to the
 * holder of the writer's guard.
 *
 * <p>A destination that sends only small samples, and few, needs no turn and uses the participant's socket. Any other is
 * <em>bulk</em>: it takes turns, and uses a socket of the host's. Bytes are counted as on the wire.
 */
public final class HostShare {
    private static final long BULK_NS = SECONDS.toNanos(1);

    private static final long MIN_RETRY_NS = MICROSECONDS.toNanos(200);
    private static final long MAX_RETRY_NS = MILLISECONDS.toNanos(2);

    /** A socket that refuses this often is taken to have stayed full. */
    private static final long MAX_REFUSAL_GAP_NS = MILLISECONDS.toNanos(5);

    /** The rate at which a full socket empties is measured over both of these. */
    private static final long DRAIN_NS = MILLISECONDS.toNanos(10);

    private static final int DRAIN_BYTES = 16 << 10;

    /** Two of the longest pauses between tries, so that the interface does not run dry. */
    private static final long BUFFER_NS = 2 * MAX_RETRY_NS;

    private static final long GYRE_PROBE_INTERVAL_NS = MILLISECONDS.toNanos(2);

    /** Cyclone DDS answers once in 10 ms, so a quicker probe would seem to have met a queue. */
    private static final long PROBE_INTERVAL_NS = MILLISECONDS.toNanos(11);

    private static final int MAX_DSCP = 63;

    /** A destination that has had something to send for this long, on a congested link, offers too much. */
    private static final long BACKLOG_NS = SECONDS.toNanos(1);

    /** How long the link then counts as too slow. */
    private static final long SLOW_NS = SECONDS.toNanos(3);

    private final int writerId;
    private final RemoteHosts hosts;
    private final RemoteHost host;
    private final RoundTripTimer timer;
    private final SocketTrial trial = new SocketTrial();
    private final Route plainRoute;
    private Route socketRoute;
    private Route route;
    private @Nullable HostSocket socket;
    private int priority;
    private boolean isReliable;
    private boolean isAnswered;
    private boolean mayWaitForAnswer;
    private long bulkUntilNs;
    private long bulkBytes;
    private boolean isBulk;

    private long credit;
    private long turnNs;

    private long retryNs;
    private long refusedNs;
    private long fullSinceNs;
    private long bytesWhenFull;

    /** Datagrams count as sent once a reader has spoken of the first of their samples, so that their losses go with them. */
    private long unanswered;

    private long unansweredSn;
    private long sentDatagrams;
    private long lostDatagrams;
    private long lostEarly;

    private long backlogSinceNs;

    // For other threads.
    private volatile @Nullable Guid reader;
    private volatile long slowUntilNs;

    public HostShare(RemoteHosts hosts, Route route, int writerId) {
        this.writerId = writerId;
        this.hosts = hosts;
        this.plainRoute = route;
        this.socketRoute = route;
        this.route = route;
        this.host = hosts.acquire(route.addresses().getFirst(), this);
        try {
            this.timer = new RoundTripTimer(host);
        } catch (OutOfMemoryError e) {
            hosts.release(host, this);
            throw e;
        }
    }

    public RemoteHost host() {
        return host;
    }

    /** The destination's route, with the socket that it is to use now. */
    public Route route() {
        return route;
    }

    public boolean isBulk() {
        return isBulk;
    }

    /**
     * Says what its readers are.
     *
     * @param isAnyTimed whether one is reliable, and answers promptly enough to time the way by
     * @param mayAllWait whether all are reliable and in one participant, so that a pause for one wrongs no other
     */
    public void onReadersChanged(Guid anyReader, boolean isAnyReliable, boolean isAnyTimed, boolean mayAllWait) {
        reader = anyReader;
        isReliable = isAnyReliable;
        isAnswered = isAnyTimed;
        mayWaitForAnswer = mayAllWait;
        timer.forgetReader();
        trial.restart();
    }

    /** Brings it up to date, before anything is sent. */
    public void begin(int transportPriority, long nowNs) {
        if (trial.failsNow(nowNs)) {
            chooseSocket();
            timer.forgetReader();
        }
        boolean hasEnded = isBulk && nowNs >= bulkUntilNs;
        if (hasEnded && bulkBytes > host.smallRate() / 2) {
            becomeBulk(nowNs);
        } else if (hasEnded || priority != transportPriority) {
            priority = transportPriority;
            isBulk &= !hasEnded;
            chooseSocket();
        }
    }

    /** Whether a small sample would leave at once. */
    public boolean hasRoomForSmall(long nowNs) {
        return !isBulk && host.hasRoomForSmall(nowNs);
    }

    /**
     * Whether the next datagram may leave now. If not, it may at {@link #resumeNs()}.
     *
     * @param waitingBytes what the destination has to send, or {@link Long#MAX_VALUE} for more than one datagram
     */
    public boolean mayPush(boolean isSmall, long waitingBytes, long nowNs) {
        if (isSmall && hasRoomForSmall(nowNs)) {
            return true;
        }
        if (!isBulk || !isSmall) {
            becomeBulk(nowNs);
        }
        if (credit <= 0 && mayWaitForAnswer && timer.isLate(nowNs)) {
            turnNs = nowNs + PROBE_INTERVAL_NS;
        } else if (credit <= 0) {
            turnNs = host.yieldsUntilNs(priority);
            if (nowNs >= turnNs) {
                long bytes = Math.min(waitingBytes, host.turnBytes()) - credit;
                turnNs = host.takeTurn(bytes, priority, isAnswered, nowNs);
                credit += bytes;
            }
        }
        return nowNs >= turnNs;
    }

    public long resumeNs() {
        return turnNs;
    }

    /** A sample has been sent in full, or several have. A reader could ask again for so many parts of them. */
    public void onSampleSent(long sn, long datagrams) {
        trial.onSampleSent(sn);
        unansweredSn = unanswered == 0 ? sn : unansweredSn;
        unanswered += isReliable ? datagrams : 0;
    }

    public void onPushed(long bytes, long nowNs) {
        if (isReliable && socket != null) {
            trial.onUsed(nowNs);
        }
        if (isBulk) {
            credit -= bytes;
            bulkBytes += bytes;
            host.onSent(bytes);
        } else {
            host.onSmallSent(bytes, nowNs);
        }
    }

    /** Whether the next datagram of a repair may leave now. */
    public boolean mayRepair(boolean isSmall, long nowNs) {
        if (isSmall && hasRoomForSmall(nowNs)) {
            return true;
        }
        becomeBulk(nowNs);
        boolean hasRoom = nowNs >= host.roomForRepairNs();
        if (!hasRoom) {
            host.onLimited(isAnswered, nowNs);
        }
        return hasRoom;
    }

    public void onRepaired(long bytes, long nowNs) {
        sentDatagrams++;
        if (isBulk) {
            host.onRepairSent(bytes, nowNs);
        } else {
            host.onSmallSent(bytes, nowNs);
        }
    }

    /**
     * The socket has had no room for some of what was pushed. Returns when to try again.
     *
     * @param acceptedBytes what it took first, in the same try
     */
    public long onRefused(long acceptedBytes, long refusedBytes, long nowNs) {
        HostSocket full = socket;
        timer.onRefused(nowNs);
        if (isBulk) {
            credit += refusedBytes;
            host.onSent(-refusedBytes);
        }
        if (!isBulk || full == null) {
            becomeBulk(nowNs); // The socket may be full of another host's datagrams.
            return nowNs + MIN_RETRY_NS;
        }
        if (acceptedBytes >= full.length() && full.length() < host.bytesIn(2 * BUFFER_NS)) {
            // The buffer was empty, so it may be the limit and not the link.
            full.resize(2L * full.length());
            refusedNs = 0;
        } else {
            measureDrain(full, acceptedBytes > 0, nowNs);
        }
        retryNs = acceptedBytes > 0 ? MIN_RETRY_NS : Math.clamp(2 * retryNs, MIN_RETRY_NS, MAX_RETRY_NS);
        return nowNs + retryNs;
    }

    /** The destination has nothing more that it may send, so its socket may run empty, and the rest of its turn is free. */
    public void onIdle() {
        refusedNs = 0;
        if (credit > 0) {
            host.giveBack(credit);
            credit = 0;
        }
    }

    /** Says whether samples are left that have not been sent. */
    public void onBacklog(boolean hasBacklog, long nowNs) {
        if (!hasBacklog || backlogSinceNs == 0) {
            backlogSinceNs = hasBacklog ? nowNs : 0;
        } else if (nowNs - backlogSinceNs >= BACKLOG_NS && host.isCongested(nowNs)) {
            boolean isNew = nowNs >= slowUntilNs;
            backlogSinceNs = nowNs;
            slowUntilNs = nowNs + SLOW_NS;
            if (isNew) {
                hosts.onSlowLink();
            }
        }
    }

    /** Any thread may ask. */
    Optional<SlowLink> slowLink(long nowNs) {
        return Optional.ofNullable(reader)
                .filter(_ -> nowNs < slowUntilNs)
                .map(any -> new SlowLink(writerId, any.participant(), (int) (host.linkRate() * Byte.SIZE / 1000)));
    }

    /** Whether to send a HEARTBEAT only for its answer's time, as in the middle of a long sample. */
    public boolean wantsProbe(Guid to, boolean isGyre, long nowNs) {
        long intervalNs = isGyre ? GYRE_PROBE_INTERVAL_NS : PROBE_INTERVAL_NS;
        return isBulk && timer.follows(to) && (timer.isIdle(intervalNs, nowNs) || timer.isOverdue(intervalNs, nowNs));
    }

    /** Whether a HEARTBEAT is to go with a new sample, for a certain measure of the queue that bulk is building. */
    public boolean wantsSampleTimed(long nowNs) {
        return isAnswered && host.isBusy(nowNs) && timer.hasRested(PROBE_INTERVAL_NS, nowNs);
    }

    /** A HEARTBEAT that asks for an answer is being sent, with the sample of this number or else with 0. */
    public void onHeartbeat(Guid to, long newSn, long nowNs) {
        timer.onHeartbeat(to, newSn, host.sentBytes(), nowNs);
    }

    /** As {@link RoundTripTimer#onAnswer}. */
    public void onAnswer(Guid from, boolean isTimed, long mentionedSn, boolean asks, long arrivalNs) {
        if (isTimed) {
            timer.onAnswer(from, mentionedSn, asks, arrivalNs);
        }
        trial.onAnswer(mentionedSn, arrivalNs);
        if (unanswered > 0 && mentionedSn >= unansweredSn) {
            lostDatagrams += lostEarly;
            lostEarly = 0;
            sentDatagrams += unanswered;
            unanswered = 0;
        }
        if (host.onFeedback(sentDatagrams, lostDatagrams, arrivalNs)) {
            sentDatagrams = 0;
            lostDatagrams = 0;
        }
    }

    /** A reader has asked for datagrams that were sent. Those of an unfinished sample count when its others do. */
    public void onLost(long datagrams, boolean isSampleFinished) {
        lostDatagrams += isSampleFinished ? datagrams : 0;
        lostEarly += isSampleFinished ? 0 : datagrams;
    }

    /** Call it once. */
    public void close() {
        hosts.release(host, this);
    }

    /** While a socket stays full, what it takes is what the interface has sent. */
    private void measureDrain(HostSocket full, boolean hasAccepted, long nowNs) {
        host.onQueuedLocally(nowNs);
        long bytes = host.sentBytes() - bytesWhenFull;
        boolean hasStayedFull = nowNs - refusedNs <= MAX_REFUSAL_GAP_NS;
        boolean isMeasured = hasStayedFull && nowNs - fullSinceNs >= DRAIN_NS && bytes >= DRAIN_BYTES;
        if (isMeasured) {
            host.onDrainedLocally(RateController.rateOf(bytes, nowNs - fullSinceNs), nowNs);
            full.resize(host.bytesIn(BUFFER_NS));
            credit = Math.min(credit, host.turnBytes());
        }
        // A buffer that takes nothing may be over its length, which has just been lowered.
        boolean begins = !hasStayedFull && hasAccepted;
        if (begins) {
            fullSinceNs = nowNs;
            bytesWhenFull = host.sentBytes();
        }
        refusedNs = !isMeasured && (hasStayedFull || begins) ? nowNs : 0;
    }

    private void becomeBulk(long nowNs) {
        bulkUntilNs = nowNs + BULK_NS;
        bulkBytes = 0;
        if (!isBulk) {
            isBulk = true;
            chooseSocket();
        }
    }

    private void chooseSocket() {
        int dscp = Math.clamp(priority, 0, MAX_DSCP);
        // Copies for an address that does not answer would fill a socket, and keep out those for one that does.
        boolean isShared = dscp == 0 && (!isBulk || (plainRoute.addresses().size() > 1 && !plainRoute.isMulticast()));
        if (isShared || trial.hasFailed()) {
            route = plainRoute;
            socket = null;
            return;
        }
        if (socket == null || socket.dscp != dscp) {
            socket = null;
            HostSocket opened = host.socket(dscp);
            socketRoute = opened == null ? plainRoute : plainRoute.through(opened.socket);
            socket = opened;
        }
        route = socketRoute;
    }
}
