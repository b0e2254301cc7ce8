package dev.gyre.internal.doctor;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.discovery.Discovery;
import dev.gyre.internal.discovery.TypeVerdict;
import dev.gyre.internal.doctor.Report.Step;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Follows a sample's way step by step. A step looks only at what has passed the steps before it. */
public final class Doctor {
    /** Peers answer a newcomer at once, so discovery is done when it has brought no news for this long. */
    private static final long QUIET_NS = 750_000_000;

    /** A ROS node that does not spin never tells its definitions, and the finding stands without them. */
    private static final long DEFINITIONS_NS = 5_000_000_000L;

    private final Participant participant;
    private final ParticipantOptions options;
    private final Host host;
    private final Discovery discovery;
    private volatile Labels labels = Labels.DDS;

    public Doctor(Participant participant, ParticipantOptions options, Host host, Discovery discovery) {
        this.participant = participant;
        this.options = options;
        this.host = host;
        this.discovery = discovery;
    }

    public void labels(Labels labels) {
        this.labels = labels;
    }

    /** Waits for up to the timeout for what is missing to be discovered, and up to that again for samples. */
    public Report examine(Subject subject, Duration timeout, BooleanSupplier isCancelled) {
        long timeoutNs = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
        var report = new Report();
        Census census;

        report.begin(Step.DISCOVERY);
        try (var check = new DiscoveryCheck(participant, options, host.site().orElse(null), report);
                var wait = new TimedWait(participant, host.clock(), timeoutNs, isCancelled)) {
            census = awaitDiscovery(subject, wait, report);
            check.run(census, wait.elapsedNs());
        }
        if (census.peers.isEmpty() && census.isIncomplete()) {
            return report;
        }

        report.begin(Step.NAMES);
        new NameCheck(census, report).run();
        List<Pair> pairs = checkTypes(census, timeoutNs, isCancelled, report);
        pairs = new PartitionCheck(census, report).run(pairs);
        if (pairs.isEmpty()) {
            return report;
        }

        report.begin(Step.QOS);
        pairs = new QosCheck(census, report).run(pairs);
        if (pairs.isEmpty() || isCancelled.getAsBoolean()) {
            return report;
        }

        report.begin(Step.FLOW);
        try (var wait = new TimedWait(participant, host.clock(), timeoutNs, isCancelled)) {
            checkFlow(census, pairs, wait, report);
        }
        return report;
    }

    private Census awaitDiscovery(Subject subject, TimedWait wait, Report report) {
        var census = new Census(participant, subject, labels);
        CompletableFuture<Boolean> question = discovery.knowsAllEndpoints();
        boolean knowsAll = true;
        long newsNs = 0;
        while ((census.isIncomplete() || !knowsAll || wait.elapsedNs() - newsNs < QUIET_NS) && wait.await()) {
            if (question.isDone()) {
                knowsAll = question.join();
                question = discovery.knowsAllEndpoints();
            }
            var next = new Census(participant, subject, labels);
            newsNs = next.size() == census.size() ? newsNs : wait.elapsedNs();
            census = next;
        }
        if (!knowsAll) {
            report.note(
                    "A peer has not told all its endpoints, so some may be missing below: it has died, or a firewall"
                            + " lets only its multicast through.");
        }
        return census;
    }

    private List<Pair> checkTypes(Census census, long timeoutNs, BooleanSupplier isCancelled, Report report) {
        Map<Pair, TypeVerdict> verdicts = judgeTypes(census.pairs(), timeoutNs, isCancelled);
        try (var wait = new TimedWait(participant, host.clock(), Math.min(timeoutNs, DEFINITIONS_NS), isCancelled)) {
            return new TypeCheck(census, DefinitionCheck.run(participant, census, verdicts, wait), report)
                    .run(verdicts);
        }
    }

    /** A pair whose types have not come by the timeout is left to their names. */
    private Map<Pair, TypeVerdict> judgeTypes(List<Pair> pairs, long timeoutNs, BooleanSupplier isCancelled) {
        Map<Pair, CompletableFuture<TypeVerdict>> questions = new LinkedHashMap<>();
        pairs.forEach(pair -> questions.put(pair, discovery.types().judge(pair.publisher(), pair.subscriber())));
        try (var wait = new TimedWait(participant, host.clock(), timeoutNs, isCancelled)) {
            boolean mayWait = true;
            while (mayWait && !questions.values().stream().allMatch(CompletableFuture::isDone)) {
                mayWait = wait.await();
            }
        }
        Map<Pair, TypeVerdict> verdicts = new LinkedHashMap<>();
        questions.forEach((pair, question) -> {
            question.complete(TypeVerdict.BY_NAME);
            verdicts.put(pair, question.exceptionally(_ -> TypeVerdict.BY_NAME).join());
        });
        return verdicts;
    }

    private void checkFlow(Census census, List<Pair> pairs, TimedWait wait, Report report) {
        LinkCheck.run(participant, census, pairs, report);
        var readers = new ReaderCheck(participant, options, census, pairs, report);
        try (var publishers = new PublisherCheck(participant, census, pairs, wait, report)) {
            long glanceNs = PublisherCheck.MIN_WATCH_NS;
            while (wait.await()) {
                publishers.poll();
                if (wait.elapsedNs() >= glanceNs) {
                    if (publishers.hasHeardEnough() && readers.looksWell(publishers.flowing())) {
                        break;
                    }
                    glanceNs = wait.elapsedNs() + TimedWait.GLANCE_NS;
                }
            }
            if (wait.isCutShort()) {
                report.note("The check was cut short.");
            } else {
                publishers.conclude();
                readers.conclude(publishers.flowing(), wait.elapsedNs());
                PathCheck.run(participant, census, pairs, report);
            }
        }
    }
}
