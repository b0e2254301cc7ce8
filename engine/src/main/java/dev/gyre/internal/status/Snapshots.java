package dev.gyre.internal.status;

import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.PolicyConflict;
import dev.gyre.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of the statuses. */
public final class Snapshots {
    private Snapshots() {}

    public record Matched(long total, int current, @Nullable Guid lastPeer) implements Status.Matched {}

    public record IncompatibleQos(long total, @Nullable Guid lastPeer, List<PolicyConflict> lastConflicts)
            implements Status.IncompatibleQos {}

    public record InconsistentTopic(
            long total,
            @Nullable Guid lastPeer,
            @Nullable String lastTypeName,
            @Nullable String lastTypeHash,
            @Nullable String lastReason)
            implements Status.InconsistentTopic {
        /** For a peer of which only the type's name is known. */
        public InconsistentTopic(long total, @Nullable Guid lastPeer, @Nullable String lastTypeName) {
            this(total, lastPeer, lastTypeName, null, null);
        }
    }

    public record DeadlineMissed(long total, @Nullable InstanceHandle lastInstance) implements Status.DeadlineMissed {}

    public record LivelinessLost(long total) implements Status.LivelinessLost {}

    public record LivelinessChanged(
            int alive, int notAlive, @Nullable Guid lastWriter) implements Status.LivelinessChanged {}

    public record SampleLost(long total) implements Status.SampleLost {}

    public record SampleRejected(long total, @Nullable Reason lastReason) implements Status.SampleRejected {}

    public record DataAvailable() implements Status.DataAvailable {}
}
