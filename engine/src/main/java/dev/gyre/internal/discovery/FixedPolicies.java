package dev.gyre.internal.discovery;

import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.RtpsTime;
import java.util.Optional;

/**
 * The policies that decide a match but that Gyre's own endpoints always leave at their defaults. Kinds are their numbers
 * on the wire, which rise with their strength.
 */
record FixedPolicies(
        long deadlineNs,
        long latencyBudgetNs,
        int livelinessKind,
        long livelinessLeaseNs,
        int ownershipKind,
        int destinationOrderKind,
        int accessScope,
        boolean coherentAccess,
        boolean orderedAccess) {

    static final FixedPolicies DEFAULTS =
            new FixedPolicies(RtpsTime.INFINITE_NS, 0, 0, RtpsTime.INFINITE_NS, 0, 0, 0, false, false);

    static FixedPolicies read(ParameterList parameters) {
        Optional<ParameterValue> liveliness = parameters.find(Pid.LIVELINESS);
        Optional<ParameterValue> presentation = parameters.find(Pid.PRESENTATION);
        return new FixedPolicies(
                parameters
                        .find(Pid.DEADLINE)
                        .map(ParameterValue::readDurationNs)
                        .orElse(RtpsTime.INFINITE_NS),
                parameters
                        .find(Pid.LATENCY_BUDGET)
                        .map(ParameterValue::readDurationNs)
                        .orElse(0L),
                liveliness.map(ParameterValue::readInt).orElse(0),
                liveliness.map(ParameterValue::readDurationNs).orElse(RtpsTime.INFINITE_NS),
                parameters.find(Pid.OWNERSHIP).map(ParameterValue::readInt).orElse(0),
                parameters
                        .find(Pid.DESTINATION_ORDER)
                        .map(ParameterValue::readInt)
                        .orElse(0),
                presentation.map(ParameterValue::readInt).orElse(0),
                presentation.map(ParameterValue::readOctet).orElse(0) != 0,
                presentation.map(ParameterValue::readOctet).orElse(0) != 0);
    }
}
