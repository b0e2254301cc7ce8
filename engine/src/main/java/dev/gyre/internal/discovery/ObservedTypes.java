package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeLimits;
import dev.gyre.internal.xtypes.TypeObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The types of the writers that this participant's tools observe. A writer that waits for a reader, writes and closes
 * may be gone before the tool asks, so its type is kept for a while.
 */
final class ObservedTypes {
    private static final long MAX_DEPARTED_BYTES = 4L * TypeLimits.BYTES;
    private static final int MAX_DEPARTED = 1024;

    private final Map<Guid, TypeInquiries.Learnt> present = new HashMap<>();
    private final LinkedHashMap<Guid, TypeInquiries.Learnt> departed = new LinkedHashMap<>();
    private long departedBytes;

    void add(EndpointAnnouncement writer, TypeGraph graph) {
        if (graph.identifier().isComplete()) {
            present.put(
                    writer.guid(),
                    new TypeInquiries.Learnt(
                            writer.typeName(), graph, writer.type().dialect()));
        }
    }

    void onRemoved(Guid endpoint) {
        departedBytes -= sizeOf(departed.remove(endpoint));
        TypeInquiries.Learnt type = present.remove(endpoint);
        if (type != null) {
            departed.put(endpoint, type);
            departedBytes += sizeOf(type);
        }
        while (departed.size() > MAX_DEPARTED || departedBytes > MAX_DEPARTED_BYTES) {
            departedBytes -= sizeOf(departed.pollFirstEntry().getValue());
        }
    }

    Optional<TypeInquiries.Learnt> ofDeparted(Guid writer) {
        return Optional.ofNullable(departed.get(writer));
    }

    private static long sizeOf(TypeInquiries.@Nullable Learnt type) {
        return type == null
                ? 0
                : type.graph().objects().stream().mapToLong(TypeObject::size).sum();
    }
}
