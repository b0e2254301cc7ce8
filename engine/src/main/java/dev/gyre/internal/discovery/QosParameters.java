package dev.gyre.internal.discovery;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** An endpoint's QoS as parameters. A policy that a peer leaves out has the specification's default. */
final class QosParameters {
    private static final int BEST_EFFORT = 1;
    private static final int RELIABLE = 2;
    private static final int KEEP_LAST = 0;
    private static final int KEEP_ALL = 1;
    private static final int XCDR1 = 0;
    private static final int XCDR2 = 2;

    /** In the order of their numbers on the wire, which is also that of their strength. */
    private static final List<Durability> DURABILITIES =
            List.of(Durability.VOLATILE, Durability.TRANSIENT_LOCAL, Durability.TRANSIENT, Durability.PERSISTENT);

    private static final Map<Integer, DataRepresentation> REPRESENTATIONS =
            Map.of(XCDR1, DataRepresentation.XCDR1, XCDR2, DataRepresentation.XCDR2);

    private static final Map<Integer, BiFunction<Qos, ParameterValue, Qos>> READERS = Map.of(
            Pid.RELIABILITY, QosParameters::readReliability,
            Pid.DURABILITY, QosParameters::readDurability,
            Pid.HISTORY, QosParameters::readHistory,
            Pid.PARTITION, QosParameters::readPartitions,
            Pid.USER_DATA, (qos, value) -> qos.userData(value.readOctetSequence()));

    private QosParameters() {}

    /** The representations are empty only if the peer uses none that Gyre has. */
    static Qos read(ParameterList parameters, boolean isWriter) {
        Qos qos = isWriter ? Qos.reliable() : Qos.bestEffort();
        for (var reader : READERS.entrySet()) {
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

    static void write(ParameterListWriter out, Qos qos) {
        out.parameter(Pid.RELIABILITY)
                .putInt(qos.reliability() == Reliability.RELIABLE ? RELIABLE : BEST_EFFORT)
                .putDurationNs(TimeUnit.NANOSECONDS.convert(qos.maxBlockingTime()));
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
        if (qos.userData().length > 0) {
            out.parameter(Pid.USER_DATA).putOctetSequence(qos.userData());
        }
    }

    static Qos withRepresentations(Qos qos, List<DataRepresentation> list) {
        return list.isEmpty()
                ? qos
                : qos.representations(list.getFirst(), list.stream().skip(1).toArray(DataRepresentation[]::new));
    }

    private static Qos readReliability(Qos qos, ParameterValue value) {
        Reliability reliability = switch (value.readInt()) {
            case BEST_EFFORT -> Reliability.BEST_EFFORT;
            case RELIABLE -> Reliability.RELIABLE;
            default -> throw new MalformedException("the reliability is of no known kind");
        };
        Duration maxBlockingTime = value.hasMore() ? Duration.ofNanos(value.readDurationNs()) : Duration.ZERO;
        return qos.reliability(reliability).maxBlockingTime(maxBlockingTime);
    }

    private static Qos readDurability(Qos qos, ParameterValue value) {
        int kind = value.readInt();
        if (kind < 0 || kind >= DURABILITIES.size()) {
            throw new MalformedException("the durability is of no known kind");
        }
        return qos.durability(DURABILITIES.get(kind));
    }

    private static Qos readHistory(Qos qos, ParameterValue value) {
        return value.readInt() == KEEP_ALL
                ? qos.keepAll()
                : qos.keepLast(Math.clamp(value.readInt(), 1, Qos.MAX_LIMIT));
    }

    private static Qos readPartitions(Qos qos, ParameterValue value) {
        List<String> names = value.readSequence(ParameterValue::readString);
        return names.isEmpty()
                ? qos
                : qos.partitions(names.getFirst(), names.stream().skip(1).toArray(String[]::new));
    }
}
