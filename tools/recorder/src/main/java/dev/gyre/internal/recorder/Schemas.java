package dev.gyre.internal.recorder;

import dev.gyre.EndpointData;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerType;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Chooses the schema to store for each publisher of a topic. One that would decode its messages wrongly is left out. */
final class Schemas {
    private final Set<String> warnings = new HashSet<>();

    /** Whether only a sample can show which definition a publisher has. */
    static boolean needSample(EndpointData publisher, PeerType type) {
        return TypeDescriptions.hashOf(publisher).isEmpty()
                && type.definition().flatMap(KnownType::humble).isPresent();
    }

    /** Its name is one that its text defines, which a DDS publisher need not have announced. */
    Schema of(EndpointData publisher, PeerType type, @Nullable DirectBuffer payload) {
        Optional<Schema> schema = type.definition()
                .flatMap(known -> payload == null
                        ? Optional.of(known)
                        : known.writtenAs(TypeDescriptions.hashOf(publisher), payload))
                .map(known -> new Schema(known.name(), known.encoding(), known.definition()))
                .or(() -> type.unreadable().map(told -> new Schema(told.name(), KnownType.IDL_ENCODING, told.toIdl())));
        String name = Naming.bagType(publisher.typeName());
        if (schema.isEmpty() && warnings.add(type.failure())) {
            Log.warning(
                    "%s is recorded without a definition, which viewers need and playing does not. Its publisher's is unknown: %s. Give its file with --types"
                            .formatted(name, type.failure()));
        }
        return schema.orElseGet(() -> new Schema(name, "", ""));
    }
}
