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

    /**
     * A weaker reader may have matched first, and then has the only copy of the first samples. It is believed for as
     * long as it skips nothing that the right reader could still bring.
     */
    boolean accept(SampleInfo info, Tap tap) {
        long sn = info.sequenceNumber();
        // A publisher that restarts with the same GUID counts from 1 again, but with later timestamps.
        boolean isCopy = sn <= lastSn && info.sourceTimestampNs() <= latestTimestampNs;
        boolean isNext = sn == lastSn + 1 || (lastSn == 0 && request.durability() == Durability.VOLATILE);
        if (tap.request.equals(request) ? isCopy : isSettled() || !isNext) {
            return false;
        }
        lastSn = sn;
        latestTimestampNs = Math.max(latestTimestampNs, info.sourceTimestampNs());
        return true;
    }
}
