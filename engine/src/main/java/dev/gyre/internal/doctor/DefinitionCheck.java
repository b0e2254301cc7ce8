package dev.gyre.internal.doctor;

import dev.gyre.Participant;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.discovery.TypeHash;
import dev.gyre.internal.discovery.TypeVerdict;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Fetches the definitions of the pairs that have two, and finds the fields in which they differ. */
final class DefinitionCheck {
    private DefinitionCheck() {}

    /** A pair is left out if its fields are alike, or one of its definitions has not come by the end of the wait. */
    static Map<Pair, String> run(
            Participant participant, Census census, Map<Pair, TypeVerdict> verdicts, TimedWait wait) {
        try (Outlines lookedUp = Outlines.byTypeLookup(participant);
                Outlines hashed = census.labels.outlines(participant)) {
            Map<Pair, Outlines> sources = new LinkedHashMap<>();
            verdicts.forEach((pair, verdict) -> {
                if (hasTwoHashes(pair, census.labels)) {
                    sources.put(pair, hashed);
                } else if (hasTwoIdentifiers(pair, verdict, census.subject)) {
                    sources.put(pair, lookedUp);
                }
            });
            boolean mayWait = true;
            while (mayWait && countOpen(sources) > 0) {
                mayWait = wait.await();
            }
            Map<Pair, String> differences = new HashMap<>();
            sources.forEach((pair, source) -> compare(pair, source).ifPresent(text -> differences.put(pair, text)));
            return differences;
        }
    }

    private static boolean hasTwoHashes(Pair pair, Labels labels) {
        return pair.hasSameTypeName()
                && labels.typeHash(pair.publisher()).isPresent()
                && TypeHash.differ(pair.publisher().qos(), pair.subscriber().qos());
    }

    /** Versions that work together are worth a note only to one who asks about their topic. */
    private static boolean hasTwoIdentifiers(Pair pair, TypeVerdict verdict, Subject subject) {
        boolean isOfInterest = verdict.kind() == TypeVerdict.Kind.REFUSED
                || (verdict.kind() == TypeVerdict.Kind.ASSIGNABLE && !subject.isDomain());
        return isOfInterest && pair.hasSameTypeName() && !AnnouncedTypes.areSame(pair.publisher(), pair.subscriber());
    }

    /** It asks about every endpoint, since that is what moves the questions on. */
    private static int countOpen(Map<Pair, Outlines> sources) {
        int open = 0;
        for (var entry : sources.entrySet()) {
            open += entry.getValue().of(entry.getKey().publisher()).isDone() ? 0 : 1;
            open += entry.getValue().of(entry.getKey().subscriber()).isDone() ? 0 : 1;
        }
        return open;
    }

    private static Optional<String> compare(Pair pair, Outlines source) {
        CompletableFuture<Outline> offered = source.of(pair.publisher());
        CompletableFuture<Outline> requested = source.of(pair.subscriber());
        return offered.state() == Future.State.SUCCESS && requested.state() == Future.State.SUCCESS
                ? Differences.between("the publisher", offered.resultNow(), "the subscriber", requested.resultNow())
                : Optional.empty();
    }
}
