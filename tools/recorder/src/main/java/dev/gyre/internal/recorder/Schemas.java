package dev.gyre.internal.recorder;

import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.Schema;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Chooses the definition to store for each publisher of a type. One that would decode its messages wrongly is left out. */
final class Schemas {
    private final Set<Optional<String>> warnedOf = new HashSet<>();
    private final String name;
    private final Optional<KnownType> known;

    Schemas(String ddsType, Types types) {
        name = Naming.bagType(ddsType);
        known = types.find(ddsType).filter(type -> type.name().equals(name));
    }

    /** Whether only a sample can show which definition a publisher has. */
    boolean needSample(Optional<String> announcedHash) {
        return announcedHash.isEmpty() && known.flatMap(KnownType::humble).isPresent();
    }

    Schema of(Optional<String> announcedHash, @Nullable DirectBuffer payload) {
        Optional<KnownType> chosen = known.flatMap(
                type -> payload == null ? type.announcedAs(announcedHash) : type.writtenAs(announcedHash, payload));
        if (chosen.isEmpty() && warnedOf.add(announcedHash)) {
            Log.warning(
                    "%s is recorded without a definition, which viewers need and playing does not: %s. Give its file with --types"
                            .formatted(
                                    name,
                                    known.isEmpty()
                                            ? "it is unknown"
                                            : "the publisher's has another hash than the known one"));
        }
        return chosen.map(type -> new Schema(name, type.encoding(), type.definition()))
                .orElseGet(() -> new Schema(name, "", ""));
    }
}
