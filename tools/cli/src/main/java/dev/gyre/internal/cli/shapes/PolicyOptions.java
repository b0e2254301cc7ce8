package dev.gyre.internal.cli.shapes;

import dev.gyre.Durability;
import dev.gyre.GroupQos;
import dev.gyre.Ownership;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.cdr.DataRepresentation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set the policies of writers and readers alike. */
final class PolicyOptions {
    private static final int SHARED = -1;

    private Reliability reliability = Reliability.RELIABLE;

    @Option(names = "-k", paramLabel = "DEPTH", description = "The history's depth, or 0 to keep all. Default: 1.")
    private int depth = 1;

    @Option(
            names = "-D",
            paramLabel = "v|l|t|p",
            description = "Volatile, which is the default, transient-local, transient or persistent.")
    private String durability = "v";

    @Option(names = "-f", paramLabel = "MS", description = "The deadline. Default: 0, for none.")
    private int deadlineMs;

    @Option(names = "-s", paramLabel = "STRENGTH", description = "Exclusive ownership. Default: -1, for shared.")
    private int strength = SHARED;

    @Option(names = "-x", paramLabel = "1|2", description = "XCDR1, which is the default, or XCDR2.")
    private String representation = "1";

    @Option(names = "-p", paramLabel = "PARTITION", description = "The partition, which may have wildcards.")
    private @Nullable String partition;

    @Option(
            names = "--access-scope",
            paramLabel = "i|t|g",
            description = "The presentation's scope: instance, which is the default, topic or group.")
    private String scope = "i";

    @Option(names = "--coherent", description = "Coherent access.")
    private boolean coherent;

    @Option(names = "--ordered", description = "Ordered access.")
    private boolean ordered;

    @Option(names = "-r", description = "Reliable, which is the default.")
    void reliable(boolean isGiven) {
        if (isGiven) {
            reliability = Reliability.RELIABLE;
        }
    }

    @Option(names = "-b", description = "Best-effort.")
    void bestEffort(boolean isGiven) {
        if (isGiven) {
            reliability = Reliability.BEST_EFFORT;
        }
    }

    Qos qos() {
        Qos qos = history().reliability(reliability).durability(durability()).representations(representation());
        if (Values.atLeast("-s", strength, SHARED) != SHARED) {
            qos = qos.ownership(Ownership.EXCLUSIVE).ownershipStrength(strength);
        }
        Duration deadline = Values.millis("-f", deadlineMs);
        return deadline.isZero() ? qos : qos.deadline(deadline);
    }

    GroupQos groupQos() {
        GroupQos qos = GroupQos.defaults().presentation(new Presentation(scope(), coherent, ordered));
        return partition == null ? qos : qos.partitions(partition);
    }

    private Qos history() {
        // The suite assumes the standard's resource limits, which are none.
        Qos unlimited = Qos.reliable().maxSamples(Qos.MAX_LIMIT).maxInstances(Qos.MAX_LIMIT);
        return Values.inRange("-k", depth, 0, Qos.MAX_LIMIT) == 0 ? unlimited.keepAll() : unlimited.keepLast(depth);
    }

    private Durability durability() {
        return switch (durability) {
            case "v" -> Durability.VOLATILE;
            case "l" -> Durability.TRANSIENT_LOCAL;
            case "t" -> Durability.TRANSIENT;
            case "p" -> Durability.PERSISTENT;
            default -> throw Values.notOneOf("-D", "v, l, t or p", durability);
        };
    }

    private DataRepresentation representation() {
        return switch (representation) {
            case "1" -> DataRepresentation.XCDR1;
            case "2" -> DataRepresentation.XCDR2;
            default -> throw Values.notOneOf("-x", "1 or 2", representation);
        };
    }

    private Presentation.Scope scope() {
        return switch (scope) {
            case "i" -> Presentation.Scope.INSTANCE;
            case "t" -> Presentation.Scope.TOPIC;
            case "g" -> Presentation.Scope.GROUP;
            default -> throw Values.notOneOf("--access-scope", "i, t or g", scope);
        };
    }
}
