package dev.gyre.internal.discovery;

import dev.gyre.Counter;
import dev.gyre.PolicyConflict;
import dev.gyre.internal.metrics.Log;
import java.util.ArrayList;
import java.util.List;

/** What keeps a writer and a reader of one topic and partition from matching, which may be nothing. */
record Mismatch(
        EndpointAnnouncement writer,
        EndpointAnnouncement reader,
        boolean isOfTypeNames,
        boolean isOfHashes,
        List<PolicyConflict> conflicts) {
    static Mismatch of(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        boolean hasOneName = writer.typeName().equals(reader.typeName());
        return new Mismatch(
                writer,
                reader,
                !hasOneName,
                hasOneName && TypeHash.conflict(writer.qos(), reader.qos()),
                Compatibility.conflicts(writer, reader));
    }

    boolean isNone() {
        return !isOfTypes() && conflicts.isEmpty();
    }

    boolean isOnlyOfHashes() {
        return isOfHashes && conflicts.isEmpty();
    }

    /** Logs it and raises the statuses of one of the two, unless that was last told the same of the other. */
    void reportTo(LocalEndpoint local) {
        EndpointAnnouncement other = local.announcement().isWriter() ? reader : writer;
        if (!isOfTypes() && AdaptiveReaders.expect(reader, conflicts)) {
            return;
        }
        String reasons = describe();
        if (reasons.equals(local.incompatible.get(other.guid()))) {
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
            local.statuses().onInconsistent(other.guid(), other.typeName(), hash);
        }
        if (!conflicts.isEmpty()) {
            local.statuses().onIncompatible(other.guid(), conflicts);
        }
        local.incompatible.put(other.guid(), reasons);
    }

    private boolean isOfTypes() {
        return isOfTypeNames || isOfHashes;
    }

    private String describe() {
        List<String> reasons = new ArrayList<>();
        if (isOfTypeNames) {
            reasons.add("type (offered %s, requested %s)".formatted(writer.typeName(), reader.typeName()));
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
