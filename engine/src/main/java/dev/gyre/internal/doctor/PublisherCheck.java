package dev.gyre.internal.doctor;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.EndpointData;
import dev.gyre.Finding.Code;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleInfo;
import dev.gyre.internal.observer.Observation;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.observer.RawType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.agrona.CloseHelper;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Step 4: whether matched publishers really publish. It subscribes to see, unless the publisher is the one asking. */
final class PublisherCheck implements AutoCloseable {
    static final long MIN_WATCH_NS = 1_000_000_000;

    static final String SET_CLOCKS = "Synchronize the clocks of the two hosts, as with chrony. If they agree already,"
            + " lengthen the publisher's lifespan. A Gyre reader can also set Qos.ignoreLifespan.";

    private static final int POLL_LIMIT = 256;

    /** Enough that a busy publisher does not push out the one sample of a quiet one. */
    private static final int KEPT = 16;

    private final Map<Guid, Pulse> pulses = new LinkedHashMap<>();
    private final Map<Guid, List<Pulse>> pulsesBySubscriber = new HashMap<>();
    private final Census census;
    private final TimedWait wait;
    private final Report report;
    private final @Nullable Endpoint ownWriter;
    private final long writtenBefore;
    private @Nullable Observer observer;

    PublisherCheck(Participant participant, Census census, List<Pair> pairs, TimedWait wait, Report report) {
        this.census = census;
        this.wait = wait;
        this.report = report;
        ownWriter = census.subject.endpoint() instanceof DataWriter<?, ?> writer ? writer : null;
        writtenBefore = written();
        // Subscribing to a whole domain could flood a link.
        if (ownWriter == null && !census.subject.isDomain()) {
            subscribe(participant, pairs);
        }
    }

    void poll() {
        if (observer != null) {
            observer.poll(this::onSample, POLL_LIMIT);
        }
    }

    /** Whether every subscriber has a publisher that is known to do its duty. */
    boolean hasHeardEnough() {
        return ownWriter == null
                ? pulsesBySubscriber.values().stream()
                        .allMatch(ofOne -> ofOne.stream().anyMatch(Pulse::isProven))
                : written() > 0;
    }

    /** The publishers that went on publishing while they were watched. */
    Set<Guid> flowing() {
        return ownWriter != null && written() - writtenBefore > 1
                ? Set.of(ownWriter.guid())
                : pulses.values().stream()
                        .filter(Pulse::isFlowing)
                        .map(pulse -> pulse.publisher.guid())
                        .collect(Collectors.toSet());
    }

    void conclude() {
        if (ownWriter != null) {
            concludeOnOwn(ownWriter);
        } else if (census.subject.isDomain()) {
            report.note("Name a topic to see whether its publishers publish.");
        }
        // An idle publisher beside a busy one is nothing unusual.
        Set<Pulse> starving = pulsesBySubscriber.values().stream()
                .filter(ofOne -> ofOne.stream().allMatch(Pulse::isSilent))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        for (Pulse pulse : pulses.values()) {
            if (starving.contains(pulse)) {
                reportSilence(pulse.publisher);
            } else if (pulse.isExpiredOnArrival() && heedsLifespan()) {
                reportExpiry(pulse);
            } else {
                report.note(census.name(pulse.publisher) + " " + pulse.describe());
            }
        }
    }

    @Override
    public void close() {
        CloseHelper.close(observer);
    }

    /** A participant has one type for a topic, and a topic with two has been found fault with already. */
    private void subscribe(Participant participant, List<Pair> pairs) {
        EndpointData first = pairs.getFirst().publisher();
        for (Pair pair : pairs) {
            if (pair.publisher().typeName().equals(first.typeName())) {
                pulsesBySubscriber
                        .computeIfAbsent(pair.subscriber().guid(), _ -> new ArrayList<>())
                        .add(pulses.computeIfAbsent(pair.publisher().guid(), _ -> new Pulse(pair.publisher())));
            }
        }
        Observation observation = Observation.of(
                participant, first.topicName(), Qos.bestEffort().keepLast(KEPT).ignoreLifespan(true));
        observer = new Observer(participant, observation, RawType.of(first), wait.waitSet);
    }

    private void onSample(EndpointData publisher, DirectBuffer payload, SampleInfo info) {
        Pulse pulse = pulses.get(publisher.guid());
        if (pulse != null) {
            pulse.onSample(info);
        }
    }

    private void reportSilence(EndpointData publisher) {
        report.add(
                Code.SILENT_PUBLISHER,
                "On %s, %s is matched, but no sample came from it in %s."
                        .formatted(census.topicOf(publisher), census.name(publisher), Words.time(wait.elapsedNs())),
                "Check that it writes, and that its executor spins; if it writes seldom, wait longer. If it is on another"
                        + " host, check that no firewall stops the data port, and that large samples get through.");
    }

    private boolean heedsLifespan() {
        Endpoint asking = census.subject.endpoint();
        return asking == null || !asking.qos().ignoreLifespan();
    }

    private void reportExpiry(Pulse pulse) {
        report.add(
                Code.CLOCK_MISMATCH,
                ("On %s, %s publishes, but by this host's clock its samples are %s old when they arrive, and their lifespan"
                                + " is %s, so Gyre's readers here drop them. Its clock is probably that far behind.")
                        .formatted(
                                census.topicOf(pulse.publisher),
                                census.name(pulse.publisher),
                                Words.time(pulse.leastAgeNs()),
                                Words.time(pulse.publisher.qos().lifespan().toNanos())),
                SET_CLOCKS);
    }

    /** The thread that writes may be the one that is asking, so a pause proves nothing. */
    private void concludeOnOwn(Endpoint writer) {
        long refused = writer.metrics().count(Counter.WRITES_REFUSED);
        String refusals =
                refused == 0 ? "" : " It has refused " + Words.count(refused, "write") + ": look at what each returns.";
        if (written() == 0) {
            report.add(
                    Code.SILENT_PUBLISHER,
                    "This publisher is matched, but has never written a sample." + refusals,
                    "Write to it, and publish each loan before closing it.");
        } else {
            report.note("This publisher has written %s, lately at %s.%s"
                    .formatted(
                            Words.count(written(), "sample"),
                            Words.rate(written() - writtenBefore, wait.elapsedNs()),
                            refusals));
        }
    }

    private long written() {
        return ownWriter == null ? 0 : ownWriter.metrics().count(Counter.SAMPLES_WRITTEN);
    }
}
