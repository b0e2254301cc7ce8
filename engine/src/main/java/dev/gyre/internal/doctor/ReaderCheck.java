package dev.gyre.internal.doctor;

import dev.gyre.Counter;
import dev.gyre.EndpointData;
import dev.gyre.Finding.Code;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.observer.Observer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Step 4: whether the applications on this host take their samples, by what their readers count meanwhile. */
final class ReaderCheck {
    private record Ailment(Code code, String symptom, String fix) {}

    private record Watched(EndpointData reader, ReaderActivity past, ReaderActivity during, boolean isFed) {}

    private static final Duration OLD = Duration.ofSeconds(1);
    private static final int TAKEN_FOR_EACH_TOLERATED_LOSS = 10;
    private static final String KEEP_TAKING =
            "Check that it is polled or that its executor spins, and that no callback blocks.";

    private final Guid self;
    private final ParticipantOptions options;
    private final Census census;
    private final Report report;
    private final Map<Guid, List<Pair>> pairsByReader;
    private final Map<Guid, EndpointSnapshot> atStart;

    ReaderCheck(Participant participant, ParticipantOptions options, Census census, List<Pair> pairs, Report report) {
        this.self = participant.guid();
        this.options = options;
        this.census = census;
        this.report = report;
        pairsByReader = pairs.stream()
                .filter(pair -> !Observer.adapts(pair.subscriber()))
                .collect(Collectors.groupingBy(
                        pair -> pair.subscriber().guid(), LinkedHashMap::new, Collectors.toList()));
        atStart = ReaderActivity.readersOfThisHost(options);
    }

    /** One that does not may only be slow, and gets until the timeout. */
    boolean looksWell(Set<Guid> flowingPublishers) {
        return watch(flowingPublishers).stream()
                .allMatch(watched -> examine(watched).isEmpty());
    }

    void conclude(Set<Guid> flowingPublishers, long watchedNs) {
        List<Watched> readers = watch(flowingPublishers);
        boolean hasBlamedClocks = report.has(Code.CLOCK_MISMATCH);
        for (Watched watched : readers) {
            String name = census.name(watched.reader);
            ReaderActivity during = watched.during;
            Optional<Ailment> ailment =
                    examine(watched).filter(found -> found.code != Code.CLOCK_MISMATCH || !hasBlamedClocks);
            ailment.ifPresent(found -> report.add(
                    found.code,
                    "On %s, %s %s.".formatted(census.topicOf(watched.reader), name, found.symptom),
                    found.fix));
            if (ailment.isEmpty() && !census.subject.isDomain()) {
                report.note("In %s, %s took %s, skipped %d, filtered out %d and never got %d. It has %d waiting."
                        .formatted(
                                Words.time(watchedNs),
                                name,
                                Words.count(during.collected(), "sample"),
                                during.overflowed(),
                                during.turnedAway(),
                                during.count(Counter.SAMPLES_LOST),
                                during.backlog().uncollected()));
            }
        }
        if (readers.size() < pairsByReader.size()) {
            report.note("Only Gyre's readers on this host show whether they take their samples, which leaves out %s."
                    .formatted(Words.count(pairsByReader.size() - readers.size(), "subscriber")));
        }
    }

    private List<Watched> watch(Set<Guid> flowingPublishers) {
        Map<Guid, EndpointSnapshot> snapshots = ReaderActivity.readersOfThisHost(options);
        List<Watched> readers = new ArrayList<>();
        pairsByReader.forEach((guid, pairs) -> {
            EndpointSnapshot before = atStart.get(guid);
            EndpointSnapshot now = snapshots.get(guid);
            if (before != null && now != null) {
                boolean isFed = pairs.stream()
                        .anyMatch(pair ->
                                flowingPublishers.contains(pair.publisher().guid()));
                readers.add(new Watched(
                        pairs.getFirst().subscriber(),
                        new ReaderActivity(null, before),
                        new ReaderActivity(before, now),
                        isFed));
            }
        });
        return readers;
    }

    private Optional<Ailment> examine(Watched watched) {
        long malformed = watched.during.count(Counter.SAMPLES_MALFORMED);
        if (malformed > 0) {
            return Optional.of(new Ailment(
                    Code.TYPE_MISMATCH, "could not decode " + Words.count(malformed, "sample"), TypeCheck.REBUILD));
        }
        long late = watched.during.count(Counter.SAMPLES_EXPIRED_ON_ARRIVAL);
        if (late > 0) {
            return Optional.of(new Ailment(
                    Code.CLOCK_MISMATCH,
                    "dropped %s that had expired on arrival, so a publisher's clock is probably behind this host's"
                            .formatted(Words.count(late, "sample")),
                    PublisherCheck.SET_CLOCKS));
        }
        if (watched.during.collected() > 0) {
            return examinePace(watched.during);
        }
        return watched.reader.guid().participant().equals(self) ? examinePast(watched.past) : examineIdle(watched);
    }

    /** Whoever keeps only the latest sample means to skip the others. */
    private static Optional<Ailment> examinePace(ReaderActivity during) {
        if (during.backlog().capacity() > 1
                && during.overflowed() * TAKEN_FOR_EACH_TOLERATED_LOSS > during.collected()) {
            return stalled(
                    "took %s while its history overflowed by %d"
                            .formatted(Words.count(during.collected(), "sample"), during.overflowed()),
                    "Take them faster, by moving slow work out of the callback. If they come in bursts, deepen its history.");
        }
        return Optional.empty();
    }

    private static Optional<Ailment> examineIdle(Watched watched) {
        ReaderActivity during = watched.during;
        if (during.now().owner().isStopped()) {
            return stalled(
                    "is in process %d, which is stopped"
                            .formatted(during.now().owner().pid()),
                    "Let it continue, with fg, kill -CONT or its debugger.");
        }
        if (during.hasLeftWaiting() || hasOldSample(during)) {
            return stalled("is taking no samples: " + describeQueue(during), KEEP_TAKING);
        }
        long expired = during.count(Counter.SAMPLES_EXPIRED);
        if (expired > 0) {
            return stalled("took no sample, while the lifespan of " + expired + " ran out", KEEP_TAKING);
        }
        if (watched.isFed && during.hasNoSignOfLife()) {
            return stalled(
                    "received none of the samples that were published",
                    "Check that its process runs, and that it polls its participant if the duty cycle is its own job.");
        }
        return Optional.empty();
    }

    /** The thread that takes may be the one that is asking, so only what had piled up before counts. */
    private static Optional<Ailment> examinePast(ReaderActivity past) {
        return hasOldSample(past) || (past.collected() == 0 && past.hasLeftWaiting())
                ? stalled("was not taking its samples: " + describeQueue(past), KEEP_TAKING)
                : Optional.empty();
    }

    private static boolean hasOldSample(ReaderActivity activity) {
        return activity.backlog().uncollected() > 0
                && activity.backlog().oldestAge().compareTo(OLD) >= 0;
    }

    private static String describeQueue(ReaderActivity activity) {
        String overflow = activity.overflowed() == 0 ? "" : ", and its history overflowed by " + activity.overflowed();
        return "it has %d waiting, the oldest for %s%s"
                .formatted(
                        activity.backlog().uncollected(),
                        Words.time(activity.backlog().oldestAge().toNanos()),
                        overflow);
    }

    private static Optional<Ailment> stalled(String symptom, String fix) {
        return Optional.of(new Ailment(Code.READER_STALLED, symptom, fix));
    }
}
