package dev.gyre.internal.doctor;

import dev.gyre.Durability;
import dev.gyre.EndpointData;
import dev.gyre.SampleInfo;
import java.time.Duration;

/** What has been seen of one publisher's samples. */
public final class Pulse {
    private static final long BURST_NS = 100_000_000;

    final EndpointData publisher;

    private long samples;
    private long firstSn;
    private long firstNs;
    private long firstAgeNs;
    private long samplesBeforeFirst;
    private long lastSn;
    private long lastNs;
    private long ageNs;
    private long leastAgeNs = Long.MAX_VALUE;
    private long burstEndNs;

    Pulse(EndpointData publisher) {
        this.publisher = publisher;
    }

    /** Sequence numbers give the rate, so samples that the doctor itself misses do not lower it. */
    void onSample(SampleInfo info) {
        lastSn = info.sequenceNumber();
        lastNs = info.receptionTimestampNs();
        ageNs = lastNs - info.sourceTimestampNs();
        leastAgeNs = Math.min(leastAgeNs, ageNs);
        if (samples++ == 0) {
            burstEndNs = lastNs + BURST_NS;
        }
        // What waited for the match, or a history, comes all at once and says nothing of the rate.
        if (lastNs < burstEndNs) {
            firstSn = lastSn;
            firstNs = lastNs;
            firstAgeNs = ageNs;
            samplesBeforeFirst = samples - 1;
        }
    }

    boolean isSilent() {
        return samples == 0;
    }

    /** Whether even the youngest sample had outlived the publisher's lifespan when it arrived. */
    boolean isExpiredOnArrival() {
        return !isSilent()
                && Duration.ofNanos(leastAgeNs).compareTo(publisher.qos().lifespan()) >= 0;
    }

    long leastAgeNs() {
        return leastAgeNs;
    }

    /** Whether it has gone on publishing after its first sample, or its history. */
    boolean isFlowing() {
        return lastSn > firstSn;
    }

    /** A durable publisher has done its duty once its history has come. */
    boolean isProven() {
        return isFlowing() || (!isSilent() && publisher.qos().durability() != Durability.VOLATILE);
    }

    /** On a link that makes the writer skip samples, one may have waited far longer than another. */
    private long spanNs() {
        boolean hasSkipped = lastSn - firstSn >= samples - samplesBeforeFirst;
        return lastNs - firstNs + (hasSkipped ? Math.max(0, firstAgeNs - ageNs) : 0);
    }

    String describe() {
        if (isSilent()) {
            return "has sent nothing meanwhile.";
        }
        String age = ageNs < 0
                ? "stamped " + Words.time(-ageNs) + " ahead of this host's clock"
                : Words.time(ageNs) + " old on arrival";
        return isFlowing()
                ? "publishes at %s. Its last sample was %s.".formatted(Words.rate(lastSn - firstSn, spanNs()), age)
                : "has sent %s, too few for a rate. The last was %s.".formatted(Words.count(samples, "sample"), age);
    }
}
