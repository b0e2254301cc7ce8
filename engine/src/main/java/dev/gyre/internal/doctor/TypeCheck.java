package dev.gyre.internal.doctor;

import dev.gyre.EndpointData;
import dev.gyre.Finding.Code;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.discovery.TypeHash;
import dev.gyre.internal.discovery.TypeVerdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Step 2: whether the two ends mean the same type. */
final class TypeCheck {
    static final String REBUILD = "Build both from the same definition of the type.";

    private final Census census;
    private final Labels labels;
    private final Map<Pair, String> differences;
    private final Report report;

    TypeCheck(Census census, Map<Pair, String> differences, Report report) {
        this.differences = differences;
        this.census = census;
        this.labels = census.labels;
        this.report = report;
    }

    /** Returns the pairs that pass. */
    List<Pair> run(Map<Pair, TypeVerdict> verdicts) {
        List<Pair> passed = verdicts.entrySet().stream()
                .filter(entry -> check(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        if (!census.subject.isDomain() && !passed.isEmpty()) {
            report.note("Its type is "
                    + Words.list(passed.stream()
                            .map(pair -> labels.type(pair.publisher().typeName()))) + ".");
        }
        return passed;
    }

    private boolean check(Pair pair, TypeVerdict verdict) {
        EndpointData publisher = pair.publisher();
        EndpointData subscriber = pair.subscriber();
        String type = labels.type(publisher.typeName());
        if (verdict.kind() == TypeVerdict.Kind.REFUSED && pair.hasSameTypeName()) {
            return fail(pair, type, "another definition of it (" + verdict.reason() + ")", REBUILD);
        }
        if (!pair.hasSameTypeName() && verdict.kind() != TypeVerdict.Kind.ASSIGNABLE) {
            return fail(
                    pair,
                    "the type " + type,
                    labels.type(subscriber.typeName())
                            + (verdict.reason().isEmpty() ? "" : " (" + verdict.reason() + ")"),
                    "Use one type on both sides, or give each its own topic. In DDS the names are %s and %s."
                            .formatted(publisher.typeName(), subscriber.typeName()));
        }
        Optional<String> offered = labels.typeHash(publisher);
        Optional<String> requested = labels.typeHash(subscriber);
        if (offered.isPresent() && requested.isPresent() && TypeHash.differ(publisher.qos(), subscriber.qos())) {
            if (TypeHash.conflict(publisher.qos(), subscriber.qos())) {
                return fail(
                        pair,
                        type + " with the hash " + offered.get(),
                        "it with " + requested.get(),
                        REBUILD + " Gyre does not match such a pair, unless one of them sets Qos.ignoreTypeHash.");
            }
            report.note("On %s, %s and %s have different type hashes, which one of them ignores."
                    .formatted(census.topicOf(publisher), census.name(publisher), census.name(subscriber)));
        }
        // Cyclone DDS and Fast DDS match no such pair, and say nothing.
        if (hasKey(publisher) != hasKey(subscriber)) {
            return fail(pair, type + describeKey(publisher), "it" + describeKey(subscriber), REBUILD);
        }
        if (differences.containsKey(pair)) {
            report.note("On %s, %s and %s have two versions of %s, which match all the same.%s"
                    .formatted(
                            census.topicOf(publisher),
                            census.name(publisher),
                            census.name(subscriber),
                            type,
                            fieldsOf(pair)));
        }
        return true;
    }

    private String fieldsOf(Pair pair) {
        return differences.containsKey(pair) ? " The fields that differ: " + differences.get(pair) + "." : "";
    }

    private boolean fail(Pair pair, String offered, String requested, String fix) {
        report.add(
                Code.TYPE_MISMATCH,
                "On %s, %s has %s, but %s has %s.%s"
                        .formatted(
                                census.topicOf(pair.publisher()),
                                census.name(pair.publisher()),
                                offered,
                                census.name(pair.subscriber()),
                                requested,
                                fieldsOf(pair)),
                fix);
        return false;
    }

    private static boolean hasKey(EndpointData endpoint) {
        return EntityId.isKeyed(endpoint.guid().entityId());
    }

    private static String describeKey(EndpointData endpoint) {
        return hasKey(endpoint) ? " with a key" : " without a key";
    }
}
