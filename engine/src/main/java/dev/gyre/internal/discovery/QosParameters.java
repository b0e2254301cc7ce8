package dev.gyre.internal.discovery;

import dev.gyre.DestinationOrder;
import dev.gyre.Durability;
import dev.gyre.GroupQos;
import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.TypeConsistency;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.RtpsTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** An endpoint's QoS as parameters. A policy that is left out has the specification's default. */
final class QosParameters {
    private static final int KEEP_LAST = 0;
    private static final int KEEP_ALL = 1;
    private static final int XCDR1 = 0;
    private static final int XCDR2 = 2;
    private static final int TYPE_CONSISTENCY_OPTIONS = 5;
    private static final Qos DEFAULTS = Qos.bestEffort();

    // Each kind of policy, in the order of its numbers on the wire. Reliability's begin at 1.
    private static final int FIRST_RELIABILITY = 1;
    private static final List<Reliability> RELIABILITIES = List.of(Reliability.BEST_EFFORT, Reliability.RELIABLE);
    private static final List<Durability> DURABILITIES =
            List.of(Durability.VOLATILE, Durability.TRANSIENT_LOCAL, Durability.TRANSIENT, Durability.PERSISTENT);
    private static final List<Liveliness> LIVELINESSES =
            List.of(Liveliness.AUTOMATIC, Liveliness.MANUAL_BY_PARTICIPANT, Liveliness.MANUAL_BY_TOPIC);
    private static final List<Ownership> OWNERSHIPS = List.of(Ownership.SHARED, Ownership.EXCLUSIVE);
    private static final List<DestinationOrder> ORDERS =
            List.of(DestinationOrder.BY_RECEPTION_TIMESTAMP, DestinationOrder.BY_SOURCE_TIMESTAMP);
    private static final List<Presentation.Scope> SCOPES =
            List.of(Presentation.Scope.INSTANCE, Presentation.Scope.TOPIC, Presentation.Scope.GROUP);

    private static final Map<Integer, DataRepresentation> REPRESENTATIONS =
            Map.of(XCDR1, DataRepresentation.XCDR1, XCDR2, DataRepresentation.XCDR2);

    private static final Map<Integer, BiFunction<Qos, ParameterValue, Qos>> READERS = readers(false);
    private static final Map<Integer, BiFunction<Qos, ParameterValue, Qos>> NANOSECOND_READERS = readers(true);

    private QosParameters() {}

    private static Map<Integer, BiFunction<Qos, ParameterValue, Qos>> readers(boolean inNanoseconds) {
        return Map.ofEntries(
                Map.entry(Pid.RELIABILITY, (qos, v) -> readReliability(qos, v, inNanoseconds)),
                Map.entry(Pid.DURABILITY, (qos, v) -> qos.durability(kind(DURABILITIES, v.readInt(), "durability"))),
                Map.entry(Pid.HISTORY, QosParameters::readHistory),
                Map.entry(Pid.PARTITION, (qos, v) -> withPartitions(qos, v.readSequence(ParameterValue::readString))),
                Map.entry(Pid.USER_DATA, (qos, v) -> qos.userData(v.readOctetSequence())),
                Map.entry(Pid.DEADLINE, (qos, v) -> qos.deadline(readPositive(v, inNanoseconds))),
                Map.entry(Pid.LIFESPAN, (qos, v) -> qos.lifespan(readPositive(v, inNanoseconds))),
                Map.entry(Pid.LATENCY_BUDGET, (qos, v) -> qos.latencyBudget(readDuration(v, inNanoseconds))),
                Map.entry(Pid.TIME_BASED_FILTER, (qos, v) -> qos.minimumSeparation(readDuration(v, inNanoseconds))),
                Map.entry(
                        Pid.LIVELINESS,
                        (qos, v) -> qos.liveliness(
                                kind(LIVELINESSES, v.readInt(), "liveliness"), readPositive(v, inNanoseconds))),
                Map.entry(Pid.TYPE_CONSISTENCY, QosParameters::readTypeConsistency),
                Map.entry(Pid.OWNERSHIP, (qos, v) -> qos.ownership(kind(OWNERSHIPS, v.readInt(), "ownership"))),
                Map.entry(Pid.TRANSPORT_PRIORITY, (qos, v) -> qos.transportPriority(v.readInt())),
                Map.entry(Pid.OWNERSHIP_STRENGTH, (qos, v) -> qos.ownershipStrength(v.readInt())),
                Map.entry(
                        Pid.DESTINATION_ORDER,
                        (qos, v) -> qos.destinationOrder(kind(ORDERS, v.readInt(), "destination order"))));
    }

    /** The representations are empty only if the peer uses none that Gyre has. */
    static Qos read(ParameterList parameters, boolean isWriter, boolean inNanoseconds) {
        Qos qos = isWriter ? Qos.reliable() : Qos.bestEffort();
        for (var reader : (inNanoseconds ? NANOSECOND_READERS : READERS).entrySet()) {
            for (ParameterValue value : parameters.all(reader.getKey())) {
                qos = reader.getValue().apply(qos, value);
            }
        }
        List<DataRepresentation> representations = parameters
                .find(Pid.DATA_REPRESENTATION)
                .map(value -> value.readSequence(ParameterValue::readShort))
                .filter(ids -> !ids.isEmpty())
                .orElse(List.of(XCDR1))
                .stream()
                .limit(isWriter ? 1 : Long.MAX_VALUE)
                .filter(REPRESENTATIONS::containsKey)
                .map(id -> Objects.requireNonNull(REPRESENTATIONS.get(id)))
                .toList();
        return withRepresentations(qos, representations);
    }

    static GroupQos readGroup(ParameterList parameters) {
        Presentation presentation = parameters
                .find(Pid.PRESENTATION)
                .map(v -> new Presentation(
                        kind(SCOPES, v.readInt(), "presentation"), v.readOctet() != 0, v.readOctet() != 0))
                .orElse(Presentation.DEFAULT);
        return GroupQos.defaults().presentation(presentation).groupData(readOctets(parameters, Pid.GROUP_DATA));
    }

    static byte[] readOctets(ParameterList parameters, int parameterId) {
        return parameters
                .find(parameterId)
                .map(ParameterValue::readOctetSequence)
                .orElse(new byte[0]);
    }

    static void write(ParameterListWriter out, Qos qos, boolean isWriter, boolean inNanoseconds) {
        // No peer acts on another's blocking time, so it is the same for all, and most endpoints need one announcement.
        out.parameter(Pid.RELIABILITY)
                .putInt(FIRST_RELIABILITY + RELIABILITIES.indexOf(qos.reliability()))
                .putDurationNs(qos.maxBlockingTime().toNanos());
        out.parameter(Pid.DURABILITY).putInt(DURABILITIES.indexOf(qos.durability()));
        out.parameter(Pid.HISTORY)
                .putInt(qos.isKeepAll() ? KEEP_ALL : KEEP_LAST)
                .putInt(qos.isKeepAll() ? 1 : qos.depth());
        out.parameter(Pid.DATA_REPRESENTATION)
                .putSequence(
                        qos.representations(), (o, r) -> o.putShort(r == DataRepresentation.XCDR1 ? XCDR1 : XCDR2));
        if (!qos.partitions().isEmpty()) {
            out.parameter(Pid.PARTITION).putSequence(qos.partitions(), ParameterListWriter::putString);
        }
        writeOctets(out, Pid.USER_DATA, qos.userData());
        writeDuration(out, Pid.DEADLINE, qos, Qos::deadline, inNanoseconds);
        writeDuration(out, Pid.LATENCY_BUDGET, qos, Qos::latencyBudget, inNanoseconds);
        out.parameter(Pid.LIVELINESS).putInt(LIVELINESSES.indexOf(qos.liveliness()));
        putDuration(out, qos.livelinessLease(), inNanoseconds);
        out.parameter(Pid.OWNERSHIP).putInt(OWNERSHIPS.indexOf(qos.ownership()));
        out.parameter(Pid.DESTINATION_ORDER).putInt(ORDERS.indexOf(qos.destinationOrder()));
        if (isWriter) {
            writeDuration(out, Pid.LIFESPAN, qos, Qos::lifespan, inNanoseconds);
            out.parameter(Pid.OWNERSHIP_STRENGTH).putInt(qos.ownershipStrength());
            if (qos.transportPriority() != 0) {
                out.parameter(Pid.TRANSPORT_PRIORITY).putInt(qos.transportPriority());
            }
        } else {
            writeDuration(out, Pid.TIME_BASED_FILTER, qos, Qos::minimumSeparation, inNanoseconds);
            write(out, qos.typeConsistency());
        }
    }

    private static void write(ParameterListWriter out, TypeConsistency policy) {
        if (!policy.equals(TypeConsistency.DEFAULT)) {
            out.parameter(Pid.TYPE_CONSISTENCY)
                    .putShort(policy.allowCoercion() ? 1 : 0)
                    .putOctet(policy.ignoreSequenceBounds() ? 1 : 0)
                    .putOctet(policy.ignoreStringBounds() ? 1 : 0)
                    .putOctet(policy.ignoreMemberNames() ? 1 : 0)
                    .putOctet(policy.preventTypeWidening() ? 1 : 0)
                    .putOctet(policy.forceTypeValidation() ? 1 : 0);
        }
    }

    /** Before XTypes 1.2 the policy was only its kind. */
    private static Qos readTypeConsistency(Qos qos, ParameterValue value) {
        TypeConsistency kind = TypeConsistency.DEFAULT.allowCoercion(!value.hasMore() || value.readShort() != 0);
        byte[] on = value.readRest();
        return qos.typeConsistency(
                on.length < TYPE_CONSISTENCY_OPTIONS
                        ? kind
                        : kind.ignoreSequenceBounds(on[0] != 0)
                                .ignoreStringBounds(on[1] != 0)
                                .ignoreMemberNames(on[2] != 0)
                                .preventTypeWidening(on[3] != 0)
                                .forceTypeValidation(on[4] != 0));
    }

    static void write(ParameterListWriter out, GroupQos qos) {
        Presentation presentation = qos.presentation();
        if (!presentation.equals(Presentation.DEFAULT)) {
            out.parameter(Pid.PRESENTATION)
                    .putInt(SCOPES.indexOf(presentation.scope()))
                    .putOctet(presentation.coherentAccess() ? 1 : 0)
                    .putOctet(presentation.orderedAccess() ? 1 : 0);
        }
        writeOctets(out, Pid.GROUP_DATA, qos.groupData());
    }

    static void writeOctets(ParameterListWriter out, int parameterId, byte[] octets) {
        if (octets.length > 0) {
            out.parameter(parameterId).putOctetSequence(octets);
        }
    }

    static Qos withRepresentations(Qos qos, List<DataRepresentation> list) {
        return list.isEmpty()
                ? qos
                : qos.representations(list.getFirst(), list.stream().skip(1).toArray(DataRepresentation[]::new));
    }

    static Qos withPartitions(Qos qos, List<String> names) {
        return names.isEmpty()
                ? qos
                : qos.partitions(names.getFirst(), names.stream().skip(1).toArray(String[]::new));
    }

    private static void writeDuration(
            ParameterListWriter out, int parameterId, Qos qos, Function<Qos, Duration> policy, boolean inNanoseconds) {
        if (!policy.apply(qos).equals(policy.apply(DEFAULTS))) {
            putDuration(out.parameter(parameterId), policy.apply(qos), inNanoseconds);
        }
    }

    private static void putDuration(ParameterListWriter out, Duration duration, boolean inNanoseconds) {
        if (inNanoseconds && duration.toSeconds() < Integer.MAX_VALUE) {
            out.putInt((int) duration.toSeconds()).putInt(duration.toNanosPart());
        } else {
            out.putDurationNs(duration.toNanos());
        }
    }

    /** The word after the seconds is a fraction in RTPS, but some peers put nanoseconds there. */
    static long readDurationNs(ParameterValue value, boolean inNanoseconds) {
        if (!inNanoseconds) {
            return value.readDurationNs();
        }
        int seconds = value.readInt();
        long nanos = Integer.toUnsignedLong(value.readInt());
        if (seconds < 0) {
            throw new MalformedException("a duration is negative");
        }
        return seconds == Integer.MAX_VALUE
                ? RtpsTime.INFINITE_NS
                : Duration.ofSeconds(seconds, nanos).toNanos();
    }

    private static Qos readReliability(Qos qos, ParameterValue value, boolean inNanoseconds) {
        Reliability reliability = kind(RELIABILITIES, value.readInt() - FIRST_RELIABILITY, "reliability");
        return qos.reliability(reliability)
                .maxBlockingTime(value.hasMore() ? readDuration(value, inNanoseconds) : Duration.ZERO);
    }

    private static Qos readHistory(Qos qos, ParameterValue value) {
        return value.readInt() == KEEP_ALL
                ? qos.keepAll()
                : qos.keepLast(Math.clamp(value.readInt(), 1, Qos.MAX_LIMIT));
    }

    private static Duration readDuration(ParameterValue value, boolean inNanoseconds) {
        return Duration.ofNanos(readDurationNs(value, inNanoseconds));
    }

    /** Some vendors allow zero, which the shortest time that Gyre allows stands for. */
    private static Duration readPositive(ParameterValue value, boolean inNanoseconds) {
        return Duration.ofNanos(Math.max(1, readDurationNs(value, inNanoseconds)));
    }

    private static <E> E kind(List<E> kinds, int number, String policy) {
        if (number < 0 || number >= kinds.size()) {
            throw new MalformedException("the " + policy + " is of no known kind");
        }
        return kinds.get(number);
    }
}
