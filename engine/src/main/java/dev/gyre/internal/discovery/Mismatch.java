package dev.gyre.internal.discovery;

import dev.gyre.Counter;
import dev.gyre.PolicyConflict;
import dev.gyre.internal.metrics.Log;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What keeps a writer and a reader of one topic and partition from matching, which may be nothing. */
record Mismatch(
        EndpointAnnouncement writer,
        EndpointAnnouncement reader,
        boolean isOfTypeNames,
        boolean isOfHashes,
        @Nullable String unassignable,
        List<PolicyConflict> conflicts) {
    static Mismatch of(EndpointAnnouncement writer, EndpointAnnouncement reader, TypeVerdict types) {
        boolean hasOneName = writer.typeName().equals(reader.typeName());
        return new Mismatch(
                writer,
                reader,
                !hasOneName && types.kind() != TypeVerdict.Kind.ASSIGNABLE,
                hasOneName && TypeHash.conflict(writer.qos(), reader.qos()),
                types.kind() == TypeVerdict.Kind.REFUSED ? types.reason() : null,
                Compatibility.conflicts(writer, reader));
    }

    boolean isNone() {
        return !isOfTypes() && conflicts.isEmpty();
    }

    /** Whether another vendor might match them regardless: it ignores hashes, and may judge types otherwise. */
    boolean isOnlyOfDefinitions() {
        return (isOfHashes || unassignable != null) && conflicts.isEmpty();
    }

    /** Logs it and raises the statuses of one of the two, unless that was last told the same of the other. */
    void reportTo(LocalEndpoint local) {
        EndpointAnnouncement other = local.announcement().isWriter() ? reader : writer;
        if (!isOfTypes() && AdaptiveReaders.expect(reader, conflicts)) {
            return;
        }
        String reasons = describe();
        if (local.hasReported(other.guid(), reasons)) {
            return;
        }
        String message = "A %s on topic \"%s\" cannot match %s %s: %s"
                .formatted(
                        other.isWriter() ? "reader" : "writer",
                        other.topicName(),
                        other.isWriter() ? "writer" : "reader",
                        other.guid(),
                        reasons);
        Log.warning(local.counters, Counter.INCOMPATIBLE_PEERS, message);
        if (isOfTypes()) {
            String hash = TypeHash.announcedIn(other.qos()).orElse(null);
            local.statuses().onInconsistent(other.guid(), other.typeName(), hash, unassignable);
        }
        if (!conflicts.isEmpty()) {
            local.statuses().onIncompatible(other.guid(), conflicts);
        }
        local.noteMismatch(other.guid(), reasons);
    }

    private boolean isOfTypes() {
        return isOfTypeNames || isOfHashes || unassignable != null;
    }

    private String describe() {
        List<String> reasons = new ArrayList<>();
        if (isOfTypeNames) {
            reasons.add("type (offered %s, requested %s)".formatted(writer.typeName(), reader.typeName()));
        }
        if (unassignable != null) {
            reasons.add("type consistency (%s)".formatted(unassignable));
        }
        conflicts.forEach(conflict -> reasons.add(conflict.toString()));
        if (isOfHashes) {
            reasons.add(("type hash (offered %s, requested %s). They have different definitions of %s: build both from"
                            + " the same one, or set Qos.ignoreTypeHash if both have the same bytes")
                    .formatted(
                            TypeHash.announcedIn(writer.qos()).orElseThrow(),
                            TypeHash.announcedIn(reader.qos()).orElseThrow(),
                            writer.typeName()));
        }
        return String.join(", ", reasons);
    }
}
