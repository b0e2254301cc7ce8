package dev.gyre.internal.rtps.rate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Finds the rate that the way to one host carries. It follows Google Congestion Control (draft-ietf-rmcat-gcc-02,
 * sections 5.5 and 6): the rate rises by a factor while all is well, falls to just under the measured delivery rate when a
 * queue builds, and falls in proportion to heavy loss. Light loss, which a radio has at any rate, changes nothing.
 *
 * <p>RTPS gives less feedback than RTP, so it departs from that draft in three ways. The queue is the round trip above
 * its minimum, as in LEDBAT (RFC 6817). The rate starts by doubling, as in TCP. And a decrease is checked: if the delay or
 * the loss stays, this sender was not its cause, so the decrease is undone and that much is tolerated for a while.
 *
 * <p>Rates are in bytes a second. One thread at a time may use it.
 */
final class RateController {
    /** Ten datagrams in a round trip of 15 ms, which is TCP's initial window. */
    static final long INITIAL_RATE = 1_000_000;

    /** A datagram every 0.1 s, so that the way is still measured. */
    static final long MIN_RATE = 16_000;

    static final long MAX_RATE = 8_000_000_000L;

    /** A queue is too long from here. It is above the 5 ms by which peers put an ACKNACK off, and the draft has 12.5. */
    static final long MAX_QUEUE_NS = MILLISECONDS.toNanos(8);

    /** A round trip that overlaps the last one counts only if its queue is this many times too long. */
    private static final int ALARMING_QUEUES = 4;

    /** On a slow link a probe waits for two datagrams, however well they are paced. */
    private static final int UNAVOIDABLE_BYTES = 3000;

    /** A queue that even a sender who is not held to its rate must answer for. */
    private static final long GROSS_QUEUE_NS = MILLISECONDS.toNanos(200);

    private static final int GROSS_QUEUE_BYTES = 16 << 10;
    private static final int MAX_RATE_ERROR = 4;
    private static final long MAX_DRAIN_NS = SECONDS.toNanos(1);

    /** The draft has 0.85, to empty the queue. Here a pause does that. */
    private static final double DECREASE = 0.9;

    /** Near the link's rate, a step builds under a millisecond of queue before the next answer. */
    private static final double MIN_GAIN = 0.015;

    private static final double MAX_GAIN = 0.25;

    /** So many steps take the rate past the last limit. If that has gone, the gain doubles every second step. */
    private static final int CAUTIOUS_STEPS = 18;

    private static final int MAX_STEPS = 2 * CAUTIOUS_STEPS;
    private static final long MIN_STEP_NS = MILLISECONDS.toNanos(10);

    /** A short queue that has not grown in this time may be no queue, and must not keep the rate down for good. */
    private static final long MAX_HOLD_NS = MILLISECONDS.toNanos(100);

    private static final long LOCAL_HOLD_NS = MILLISECONDS.toNanos(2);
    private static final long DOUBLING_STEP_NS = MILLISECONDS.toNanos(1);

    /** Readers report a sample's losses when it ends, so a limit that only loss shows is approached more slowly. */
    private static final long STEP_AFTER_LOSS_NS = MILLISECONDS.toNanos(40);

    /** The draft rises below 2% and falls above 10%. One limit lets a link that always loses 3% be filled. */
    private static final double MAX_LOSS = 0.05;

    /** Fewer datagrams say too little, lost or sent. */
    private static final int MIN_LOST = 8;

    private static final int MIN_SENT = 200;

    /** More loss than this is never put down to the radio. Loss alone takes the rate no lower than 1 Mbit/s. */
    private static final double MAX_TOLERATED_LOSS = 0.9;

    private static final long MIN_RATE_FOR_LOSS = 125_000;
    private static final long LOSS_PERIOD_NS = MILLISECONDS.toNanos(250);

    /** How long the shortest round trip is believed, and in which a tolerance halves: BBR's time for the same. */
    private static final long MEMORY_NS = SECONDS.toNanos(10);

    /** So many round trips in a row under half the tolerated delay halve it. Even jitter gives that once in 256 times. */
    private static final int CALM_TRIPS = 8;

    /** A sender that uses one part in this many of the rate, and more than the initial rate, is busy. */
    private static final int BUSY_SHARE = 8;

    private static final int DRAIN_CHECKS = 3;
    private static final long CONGESTED_NS = SECONDS.toNanos(5);
    private static final long UNKNOWN = Long.MAX_VALUE;

    private long rate = INITIAL_RATE;
    private boolean isStarting = true;
    private int steps = MAX_STEPS;
    private long rateBeforeLongStep = MAX_RATE;
    private long steppedNs;
    private long nextStepNs;
    private long limitedNs;
    private long stepNs = MIN_STEP_NS;
    private boolean hasAnswer;
    private long congestedUntilNs;

    /** What the link was found to carry, if the last decrease was for a queue beyond this host. Or else 0. */
    private long carriedRate;

    /** What the link was last found to carry, by any signal. */
    private long linkRate;

    // What a decrease has changed, should it be undone.
    private long formerRate;
    private long formerLinkRate;
    private long formerCongestedUntilNs;

    private final BaseRoundTrip base = new BaseRoundTrip();
    private long forgetNs;
    private long roundTripNs;
    private long toleratedQueueNs;
    private int calmTrips;

    // The last round trip that was timed.
    private long probedNs;
    private long answeredNs;
    private long probedBytes;
    private boolean wasQueued;
    private boolean wasCertain;

    /** When the last queue was gone. */
    private long queuedNs;

    /** A round trip that began earlier says nothing new. */
    private long listensFromNs;

    /** The round trips that have yet to show whether the last pause emptied the queue. */
    private int drainChecks;

    private long checkedQueueNs;
    private long leastCheckedNs;

    private long lossPeriodEndNs;
    private long sent;
    private long lost;
    private double loss;
    private double toleratedLoss;

    /** The loss that caused the last decrease, and the periods until that is checked. The first has older losses. */
    private double checkedLoss;

    private int periodsToCheck;

    long rate() {
        return rate;
    }

    /** For people to read, while the link is congested. The rate itself keeps probing above it. */
    long linkRate() {
        return linkRate;
    }

    /** The latest, or 0 if none has been timed. */
    long roundTripNs() {
        return roundTripNs;
    }

    /** The round trip with no queue, or 0. */
    long baseRoundTripNs() {
        return base.get();
    }

    /** The share of datagrams that reliable readers have lately asked for again. */
    double loss() {
        return loss;
    }

    /** Until then the rate is taken to be the link's limit, and not only more than was needed. */
    long congestedUntilNs() {
        return congestedUntilNs;
    }

    /**
     * A sender has had to wait for the rate. Without that there is no reason to raise it.
     *
     * @param isAnswered whether its readers answer. Each rise then waits for a round trip that shows no queue.
     * @param awaitedNs for how long an answer from the host has been awaited, or 0
     */
    void onLimited(boolean isAnswered, long awaitedNs, long nowNs) {
        limitedNs = nowNs;
        boolean isQueued = (wasQueued && nowNs - answeredNs < MAX_DRAIN_NS)
                || awaitedNs > baseRoundTripNs() + toleratedQueueNs + maxQueueNs();
        // A rate that doubles soon loses half, if it is the cause of the loss.
        boolean isLosing = (isStarting ? isLosing() && 2 * lost > sent : isLosing() || periodsToCheck > 0)
                && nowNs - lossPeriodEndNs < 4 * LOSS_PERIOD_NS;
        boolean needsAnswer =
                isAnswered || (!isStarting && steps > CAUTIOUS_STEPS && nowNs - answeredNs < 2 * MAX_DRAIN_NS);
        if (nowNs < nextStepNs || isQueued || isLosing || (needsAnswer && !hasAnswer)) {
            return;
        }
        double gain = Math.min(
                stepNs == MIN_STEP_NS ? MAX_GAIN : MAX_GAIN / 8,
                Math.scalb(MIN_GAIN, Math.max(0, steps - CAUTIOUS_STEPS) / 2));
        gain = isNearLimit() ? gain / 2 : gain;
        rateBeforeLongStep = steps > CAUTIOUS_STEPS ? rate : MAX_RATE;
        rate = Math.min(MAX_RATE, isStarting ? 2 * rate : rate + (long) (rate * gain));
        nextStepNs = nowNs + (isStarting ? doublingStepNs(isAnswered) : Math.max(baseRoundTripNs(), stepNs));
        steps = Math.min(steps + 1, MAX_STEPS);
        steppedNs = nowNs;
        hasAnswer = false;
    }

    /**
     * Takes in a round trip, and returns for how long to pause so that a queue empties.
     *
     * @param sentBytes all that had been sent to the host when it began
     * @param laterBytes what has been sent since
     * @param isCertain whether the answer cannot have been to an earlier HEARTBEAT, which would make it too short
     */
    long onRoundTrip(long sentNs, long sentBytes, long laterBytes, boolean isCertain, long nowNs) {
        forgetIfDue(nowNs);
        long previousNs = roundTripNs;
        roundTripNs = nowNs - sentNs;
        base.onRoundTrip(roundTripNs, isCertain);
        long baseNs = base.get();
        long queueNs = roundTripNs - baseNs - toleratedQueueNs;
        long maxQueueNs = maxQueueNs();
        // While a queue grows, an answer to an earlier HEARTBEAT makes it seem to shrink.
        long lastTripNs = answeredNs - probedNs;
        boolean isDoubtful =
                !isCertain && wasCertain && wasQueued && roundTripNs < lastTripNs && sentNs < answeredNs + lastTripNs;
        boolean isGross = queueNs > GROSS_QUEUE_NS && laterBytes > GROSS_QUEUE_BYTES;
        // A peer that has paused answers all that has waited at once. A queue that grows spreads the answers out.
        boolean isAlarming = drainChecks == 0
                && queueNs > ALARMING_QUEUES * maxQueueNs
                && sentNs - probedNs >= maxQueueNs
                && roundTripNs >= lastTripNs;
        if ((sentNs < listensFromNs && !isAlarming) || isDoubtful) {
            return 0;
        }
        long pauseNs = 0;
        if (queueNs <= maxQueueNs) {
            onNoQueue(sentNs, queueNs, maxQueueNs);
        } else if (drainChecks > 0 && queueNs < 2 * checkedQueueNs + maxQueueNs) {
            pauseNs = checkDrain(queueNs, laterBytes);
        } else if (!wasQueued && !(isAlarming && previousNs - baseNs - toleratedQueueNs > maxQueueNs)) {
            // One long round trip may be a lost HEARTBEAT or a busy peer, so it only takes a long step back.
            isStarting &= limitedNs < probedNs || probedNs == 0;
            rate = Math.min(rate, rateBeforeLongStep);
        } else if (isGross || mayHaveCausedQueue(sentNs, sentBytes)) {
            onQueue(queueNs, sentNs, sentBytes, nowNs);
            pauseNs = pauseFor(queueNs, laterBytes);
            queuedNs = nowNs + pauseNs;
        }
        wasQueued = roundTripNs - baseNs - toleratedQueueNs > maxQueueNs;
        calmTrips = roundTripNs - baseNs < toleratedQueueNs / 2 ? calmTrips + 1 : 0;
        if (calmTrips == CALM_TRIPS) {
            toleratedQueueNs /= 2;
            calmTrips = 0;
        }
        wasCertain = isCertain;
        probedNs = sentNs;
        probedBytes = sentBytes;
        answeredNs = nowNs;
        listensFromNs = nowNs + pauseNs;
        return pauseNs;
    }

    /** A socket's buffer is full, so this host's own interface is near its limit. */
    void onQueuedLocally(long nowNs) {
        nextStepNs = Math.max(nextStepNs, nowNs + LOCAL_HOLD_NS);
        steps = isStarting ? steps : 0;
    }

    /** A socket's buffer has stayed full, and has emptied at this rate. */
    void onDrainedLocally(long drainRate, long nowNs) {
        decreaseTo(Math.min(drainRate, rate), MIN_STEP_NS, nowNs);
        drainChecks = 0;
        periodsToCheck = 0;
    }

    /** Counts datagrams that were sent to reliable readers, and those that they have asked for for the first time. */
    void onFeedback(long sentDatagrams, long lostDatagrams, long nowNs) {
        lost += lostDatagrams;
        boolean isEnough = sent >= MIN_SENT || (sent > 0 && nowNs >= lossPeriodEndNs + 3 * LOSS_PERIOD_NS);
        if (nowNs >= lossPeriodEndNs && isEnough) {
            endLossPeriod(nowNs);
        }
        sent += sentDatagrams; // The requests among these come with the next call.
    }

    static long rateOf(long bytes, long elapsedNs) {
        return (long) (bytes * 1e9 / Math.max(1, elapsedNs));
    }

    /** A queue that has begun is enough to hold the rise. A long step must have had the time to build one. */
    private void onNoQueue(long sentNs, long queueNs, long maxQueueNs) {
        drainChecks = 0;
        boolean isTimely = steps <= CAUTIOUS_STEPS || sentNs >= steppedNs + Math.min(base.get(), 2 * MAX_QUEUE_NS);
        boolean hasBegun = queueNs > (isNearLimit() ? maxQueueNs / 3 : maxQueueNs * 2 / 3);
        hasAnswer = isTimely && (!hasBegun || sentNs - steppedNs > MAX_HOLD_NS);
    }

    /** A delay that pauses do not shorten is not this sender's. Returns for how long to pause again. */
    private long checkDrain(long queueNs, long laterBytes) {
        leastCheckedNs = Math.min(leastCheckedNs, queueNs);
        if (--drainChecks > 0) {
            return pauseFor(queueNs, laterBytes);
        }
        if (leastCheckedNs >= checkedQueueNs / 2) {
            toleratedQueueNs += leastCheckedNs;
            undo();
        }
        return 0;
    }

    /** A sender with no answers of its own leaves time for another's. */
    private long doublingStepNs(boolean isAnswered) {
        return Math.max(DOUBLING_STEP_NS, isAnswered ? 0 : 2 * baseRoundTripNs());
    }

    private long maxQueueNs() {
        return MAX_QUEUE_NS + UNAVOIDABLE_BYTES * SECONDS.toNanos(1) / rate;
    }

    private boolean isNearLimit() {
        return carriedRate > 0 && rate >= carriedRate * (1 - MIN_GAIN) && steps <= CAUTIOUS_STEPS;
    }

    /** A sender that its window or its socket holds back never waits for a turn, and can still flood a slower link. */
    private boolean mayHaveCausedQueue(long sentNs, long sentBytes) {
        return limitedNs >= Math.max(probedNs, sentNs - MAX_HOLD_NS)
                || (rate > INITIAL_RATE * BUSY_SHARE
                        && rateOf(sentBytes - probedBytes, sentNs - probedNs) > rate / BUSY_SHARE);
    }

    private void onQueue(long queueNs, long sentNs, long sentBytes, long nowNs) {
        // A link's limit is met at much the same rate each time. Delay at ever lower rates is more likely to be jitter.
        if (rate < carriedRate * (1 + DECREASE) / 2 && nowNs < congestedUntilNs) {
            toleratedQueueNs += Math.min(queueNs / 2, MAX_QUEUE_NS);
        }
        // A queue lies between the two probes, so the link has been sending all that time. A gross one that has stopped
        // growing is full, and what it has dropped counts as delivered.
        long delivered = Math.min(rateOf(sentBytes - probedBytes, nowNs - answeredNs), rate);
        boolean isFull = nowNs - sentNs < (answeredNs - probedNs) * 3 / 2;
        // The sender may have paused between them, so there is a limit to what one measurement takes away.
        long carried = queueNs > GROSS_QUEUE_NS
                ? Math.max(isFull ? delivered / 2 : delivered, Math.min(rate / 2, MIN_RATE_FOR_LOSS))
                : Math.max(delivered, steps <= CAUTIOUS_STEPS ? rate * 4 / 5 : rate / 2);
        decreaseTo(carried, MIN_STEP_NS, nowNs);
        carriedRate = carried;
        checkedQueueNs = queueNs;
        leastCheckedNs = UNKNOWN;
        drainChecks = DRAIN_CHECKS;
        periodsToCheck = 0;
    }

    private void endLossPeriod(long nowNs) {
        forgetIfDue(nowNs);
        loss = Math.min(1, (double) lost / sent);
        // Behind a queue a reader asks again for what is only late.
        boolean hasQueued = queuedNs >= lossPeriodEndNs - LOSS_PERIOD_NS;
        if (periodsToCheck > 0 && --periodsToCheck == 0 && !hasLossFallen()) {
            toleratedLoss = Math.max(loss, checkedLoss);
            stepNs = MIN_STEP_NS;
            undo();
        } else if (periodsToCheck == 0 && isLosing() && !hasQueued && rate > MIN_RATE_FOR_LOSS) {
            decreaseTo(
                    Math.max((long) (rate * Math.max(1 - loss, 0.125)), MIN_RATE_FOR_LOSS), STEP_AFTER_LOSS_NS, nowNs);
            checkedLoss = loss;
            periodsToCheck = 2;
        }
        sent = 0;
        lost = 0;
        lossPeriodEndNs = nowNs + LOSS_PERIOD_NS;
    }

    /** If the rate was the cause, the share that arrives has risen as much as the rate has fallen. Half of that will do. */
    private boolean hasLossFallen() {
        double expected = Math.max(0, 1 - (1 - checkedLoss) * formerRate / rate);
        return loss < (checkedLoss + expected) / 2 || checkedLoss >= MAX_TOLERATED_LOSS;
    }

    private boolean isLosing() {
        return lost >= MIN_LOST
                && lost > sent * Math.min(MAX_LOSS + toleratedLoss * (2 - toleratedLoss), MAX_TOLERATED_LOSS);
    }

    /**
     * What is in the queue now was sent after the probe. So an outage, in which little was, earns only a short pause. The
     * link may be some times slower than the rate, which is why the probe's own wait counts too.
     */
    private long pauseFor(long queueNs, long laterBytes) {
        long drainNs = (long) (laterBytes * 1e9 * DECREASE / rate);
        long pauseNs = Math.max(Math.min(queueNs, MAX_RATE_ERROR * drainNs), drainNs - base.get() - toleratedQueueNs);
        return Math.min(pauseNs, MAX_DRAIN_NS);
    }

    private void decreaseTo(long carried, long laterStepNs, long nowNs) {
        isStarting = false;
        carriedRate = 0;
        rateBeforeLongStep = MAX_RATE;
        stepNs = laterStepNs;
        formerRate = rate;
        formerLinkRate = linkRate;
        linkRate = Math.max(MIN_RATE, carried);
        formerCongestedUntilNs = congestedUntilNs;
        rate = Math.max(MIN_RATE, (long) (carried * DECREASE));
        steps = 0;
        nextStepNs = nowNs + MIN_STEP_NS;
        congestedUntilNs = nowNs + CONGESTED_NS;
    }

    private void undo() {
        rate = Math.max(rate, formerRate);
        linkRate = formerLinkRate;
        congestedUntilNs = formerCongestedUntilNs;
    }

    private void forgetIfDue(long nowNs) {
        if (nowNs >= forgetNs) {
            long risenNs = base.endPeriod(toleratedQueueNs + MAX_QUEUE_NS);
            toleratedQueueNs = Math.max(0, toleratedQueueNs - risenNs) / 2;
            toleratedLoss /= 2;
            forgetNs = nowNs + MEMORY_NS;
        }
    }
}
