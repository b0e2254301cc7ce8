package dev.gyre.internal.observer;

import dev.gyre.Durability;
import dev.gyre.EndpointData;
import dev.gyre.SampleInfo;
import org.jspecify.annotations.Nullable;

/** A publisher that an observer follows. Several of its readers may match it, and each sample is shown once. */
final class Source {
    EndpointData publisher;

    /** That of its own reader, which is the one that gets all that it offers. */
    Request request;

    boolean isPresent;

    /** A volatile reader has had its very first sample, so it needs no durable one. */
    boolean hasNoHistory;

    /** Until when a volatile reader that matches it already may show that, before a durable one is made. */
    long trialEndNs;

    /** Its own reader, once that has had a sample from it. */
    private @Nullable Tap settledOn;

    private long lostBeforeSettling;
    private long lastSn;

    /** The sample that a weaker reader began with, until its own reader has come as far. Otherwise 0. */
    private long earlyStartSn;

    /** Whether a weaker reader has shown samples that its own reader has yet to bring. */
    private boolean isAheadOfOwnReader;

    private long latestTimestampNs = Long.MIN_VALUE;

    Source(EndpointData publisher, Request request) {
        this.publisher = publisher;
        this.request = request;
    }

    boolean isSettled() {
        return settledOn != null && !settledOn.isClosed();
    }

    /** Whether this is the first sample that its own reader has had from it. */
    boolean settlesOn(Tap tap) {
        return !tap.equals(settledOn) && tap.request.equals(request);
    }

    /** Its own reader has counted a loss. */
    void onLost(long samples) {
        lostBeforeSettling += isSettled() ? 0 : samples;
    }

    /** Returns how many samples fell between the last reader and this one, besides those that this one has counted. */
    long settle(Tap tap, long sn) {
        long uncounted = lastSn == 0 ? 0 : Math.max(0, sn - lastSn - 1 - lostBeforeSettling);
        settledOn = tap;
        lostBeforeSettling = 0;
        return uncounted;
    }

    /** Whether a weaker reader's sample would be the first shown, and skip some that its own reader may yet bring. */
    boolean wouldStartAt(long sn, Tap tap) {
        return lastSn == 0 && sn > 1 && !tap.request.equals(request);
    }

    /** Whether its own reader has brought a sample too late to be shown, since a weaker one began with a later one. */
    boolean wasOvertaken(long sn, Tap tap) {
        return sn < earlyStartSn && tap.request.equals(request);
    }

    /**
     * A weaker reader may have matched first, and then has the only copy of the first samples. It is believed for as
     * long as it skips nothing that the right reader could still bring.
     */
    boolean accept(SampleInfo info, Tap tap) {
        long sn = info.sequenceNumber();
        // A publisher that restarts with the same GUID counts from 1 again, but with later timestamps.
        // A sample without a timestamp has that of its arrival, which is later for each copy too.
        boolean hasTimestamp = info.sourceTimestampNs() != info.receptionTimestampNs();
        boolean isCopy = sn <= lastSn
                && (info.sourceTimestampNs() <= latestTimestampNs || (isAheadOfOwnReader && !hasTimestamp));
        boolean isNext = sn == lastSn + 1 || (lastSn == 0 && request.durability() == Durability.VOLATILE);
        boolean isOwn = tap.request.equals(request);
        if (isOwn) {
            earlyStartSn = isCopy && sn < earlyStartSn ? earlyStartSn : 0;
            isAheadOfOwnReader &= isCopy && sn < lastSn;
        }
        if (isOwn ? isCopy : isSettled() || !isNext) {
            return false;
        }
        if (wouldStartAt(sn, tap)) {
            earlyStartSn = sn;
        }
        isAheadOfOwnReader = !isOwn;
        lastSn = sn;
        latestTimestampNs = Math.max(latestTimestampNs, info.sourceTimestampNs());
        return true;
    }
}
