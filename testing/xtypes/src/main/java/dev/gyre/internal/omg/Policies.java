package dev.gyre.internal.omg;

import dev.gyre.Durability;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.TypeConsistency;
import dev.gyre.cdr.DataRepresentation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The suite's options for QoS, with the defaults of its own application. */
final class Policies {
    /** True, false, or Gyre's default. */
    enum Choice {
        T,
        F,
        D;

        boolean or(boolean byDefault) {
            return this == D ? byDefault : this == T;
        }
    }

    @Option(names = "-b", description = "Best effort.")
    private boolean isBestEffort;

    @Option(names = "-r", description = "Reliable, which is the default.")
    private boolean isReliable;

    @Option(names = "-k", paramLabel = "DEPTH", description = "The history's depth, or 0 to keep all.")
    private int depth = 1;

    @Option(names = "-D", paramLabel = "v|l|t|p", description = "Volatile, transient-local, transient or persistent.")
    private String durability = "v";

    @Option(names = "-f", paramLabel = "SECONDS", description = "The deadline.")
    private int deadline;

    @Option(names = "-i", paramLabel = "SECONDS", description = "The time-based filter.")
    private int separation;

    @Option(names = "-s", paramLabel = "STRENGTH", description = "Exclusive ownership, unless it is -1.")
    private int strength = -1;

    @Option(names = "-p", paramLabel = "PARTITION")
    private @Nullable String partition;

    @Option(names = "-x", paramLabel = "1|2", description = "The version of XCDR.")
    private int representation = 1;

    @Option(names = "--allow-type-coercion", paramLabel = "t|f|d")
    private Choice allowCoercion = Choice.T;

    @Option(names = "--ignore-seq-bounds", paramLabel = "t|f|d")
    private Choice ignoreSequenceBounds = Choice.T;

    @Option(names = "--ignore-str-bounds", paramLabel = "t|f|d")
    private Choice ignoreStringBounds = Choice.T;

    @Option(names = "--ignore-member-names", paramLabel = "t|f|d")
    private Choice ignoreMemberNames = Choice.T;

    @Option(names = "--prevent-type-widening", paramLabel = "t|f|d")
    private Choice preventTypeWidening = Choice.F;

    @Option(names = "--force-type-validation", paramLabel = "t|f|d")
    private Choice forceTypeValidation = Choice.F;

    Qos ofWriter() {
        return strength == -1 ? common() : common().ownershipStrength(strength);
    }

    Qos ofReader() {
        TypeConsistency gyre = TypeConsistency.DEFAULT;
        return common().minimumSeparation(Duration.ofSeconds(separation))
                .typeConsistency(gyre.allowCoercion(allowCoercion.or(gyre.allowCoercion()))
                        .ignoreSequenceBounds(ignoreSequenceBounds.or(gyre.ignoreSequenceBounds()))
                        .ignoreStringBounds(ignoreStringBounds.or(gyre.ignoreStringBounds()))
                        .ignoreMemberNames(ignoreMemberNames.or(gyre.ignoreMemberNames()))
                        .preventTypeWidening(preventTypeWidening.or(gyre.preventTypeWidening()))
                        .forceTypeValidation(forceTypeValidation.or(gyre.forceTypeValidation())));
    }

    private Qos common() {
        Qos qos = (isBestEffort && !isReliable ? Qos.bestEffort() : Qos.reliable())
                .ownership(strength == -1 ? Ownership.SHARED : Ownership.EXCLUSIVE)
                .deadline(deadline == 0 ? Qos.INFINITE : Duration.ofSeconds(deadline))
                .representations(DataRepresentation.valueOf("XCDR" + representation))
                .durability(
                        switch (durability) {
                            case "v" -> Durability.VOLATILE;
                            case "l" -> Durability.TRANSIENT_LOCAL;
                            case "t" -> Durability.TRANSIENT;
                            case "p" -> Durability.PERSISTENT;
                            default -> throw new IllegalArgumentException("-D takes v, l, t or p, not " + durability);
                        });
        qos = depth == 0 ? qos.keepAll() : qos.keepLast(depth);
        return partition == null ? qos : qos.partitions(partition);
    }
}
