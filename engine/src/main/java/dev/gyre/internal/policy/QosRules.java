package dev.gyre.internal.policy;

import dev.gyre.Presentation;
import dev.gyre.Qos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which policies go together, and which may change, DDS 1.4 section 2.2.3. */
public final class QosRules {
    private static final List<Map.Entry<String, Function<Qos, Object>>> FIXED = List.of(
            Map.entry("reliability", Qos::reliability),
            Map.entry("maxBlockingTime", Qos::maxBlockingTime),
            Map.entry("durability", Qos::durability),
            Map.entry("history", qos -> qos.isKeepAll() ? 0 : qos.depth()),
            Map.entry("maxSamples", Qos::maxSamples),
            Map.entry("maxSamplesPerInstance", Qos::maxSamplesPerInstance),
            Map.entry("maxInstances", Qos::maxInstances),
            Map.entry("maxBytes", Qos::maxBytes),
            Map.entry("reserve", qos -> List.of(qos.reservedSamples(), qos.reservedSampleLength())),
            Map.entry("batching", Qos::batching),
            Map.entry("liveliness", qos -> List.of(qos.liveliness(), qos.livelinessLease())),
            Map.entry("ownership", Qos::ownership),
            Map.entry("destinationOrder", Qos::destinationOrder),
            Map.entry("ignoreLocal", Qos::ignoreLocal),
            Map.entry("ignoreLifespan", Qos::ignoreLifespan),
            Map.entry("ignoreTypeHash", Qos::ignoreTypeHash),
            Map.entry("typeConsistency", Qos::typeConsistency),
            Map.entry("representations", Qos::representations));

    private QosRules() {}

    /** Whether writers must mark their changes, and readers hold some back until others have come. */
    public static boolean tiesChangesTogether(Presentation presentation) {
        return presentation.coherentAccess()
                || (presentation.orderedAccess() && presentation.scope() == Presentation.Scope.GROUP);
    }

    /** Throws {@link IllegalArgumentException}, naming every pair of policies that contradict each other. */
    public static void checkConsistent(Qos qos, boolean isWriter) {
        List<String> faults = new ArrayList<>();
        if (qos.maxSamplesPerInstance() > qos.maxSamples()) {
            faults.add("maxSamplesPerInstance %d is more than maxSamples %d"
                    .formatted(qos.maxSamplesPerInstance(), qos.maxSamples()));
        }
        if (qos.depth() > qos.maxSamples() && !qos.isKeepAll()) {
            faults.add("the history's depth %d is more than maxSamples %d".formatted(qos.depth(), qos.maxSamples()));
        } else if (qos.depth() > qos.maxSamplesPerInstance()) {
            faults.add("the history's depth %d is more than maxSamplesPerInstance %d"
                    .formatted(qos.depth(), qos.maxSamplesPerInstance()));
        }
        if (!isWriter && qos.minimumSeparation().compareTo(qos.deadline()) > 0) {
            faults.add("minimumSeparation %s is longer than the deadline %s"
                    .formatted(qos.minimumSeparation(), qos.deadline()));
        }
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException("The QoS is inconsistent: " + String.join("; ", faults));
        }
    }

    /** Throws {@link IllegalArgumentException}, naming every policy that differs and may not. */
    public static void checkChange(Qos from, Qos to) {
        String changed = FIXED.stream()
                .filter(policy ->
                        !policy.getValue().apply(from).equals(policy.getValue().apply(to)))
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
        if (!changed.isEmpty()) {
            throw new IllegalArgumentException("These policies cannot change once an endpoint is made: " + changed);
        }
    }
}
