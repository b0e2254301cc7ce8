package dev.gyre.internal.discovery;

import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeCollector;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeLimits;
import dev.gyre.internal.xtypes.TypeLookup;
import dev.gyre.internal.xtypes.TypeObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Answers TypeLookup's requests from the types of this participant's endpoints, which it unpacks at the first. */
final class TypeServer {
    private final KnownParticipant self;
    private final Set<TypeDescriptor> unpacked = new LinkedHashSet<>();
    private final Map<TypeIdentifier, TypeObject> objects = new HashMap<>();

    TypeServer(KnownParticipant self) {
        this.self = self;
    }

    /**
     * Every participant hears Cyclone DDS's requests, so one that is not addressed and knows nothing keeps quiet. Gyre's
     * peers are not shown a type's dependencies, so they are sent those unasked, which saves a round trip for each level.
     */
    Optional<byte[]> answer(TypeLookup.Request request, boolean isFromGyre) {
        unpack();
        List<TypeIdentifier> wanted = new ArrayList<>(request.types());
        if (isFromGyre && !request.wantsDependencies()) {
            dependencies(request.types()).forEach(object -> wanted.add(object.identifier()));
        }
        List<TypeObject> found = request.wantsDependencies() ? dependencies(wanted) : types(wanted);
        return found.isEmpty() && !request.server().equals(Guids.hex(self.guid()))
                ? Optional.empty()
                : Optional.of(request.reply(found));
    }

    private void unpack() {
        Set<TypeDescriptor> current = new LinkedHashSet<>();
        self.endpoints.values().stream()
                .map(endpoint -> endpoint.type().descriptor())
                .filter(Objects::nonNull)
                .forEach(current::add);
        if (!current.containsAll(unpacked)) {
            unpacked.clear();
            objects.clear();
        }
        for (TypeDescriptor descriptor : current) {
            if (!unpacked.contains(descriptor)) {
                descriptor.objects().forEach(object -> objects.put(object.identifier(), object));
                unpacked.add(descriptor);
            }
        }
    }

    /** A recursive type comes with its whole component, without which its hash cannot be checked. */
    private List<TypeObject> types(List<TypeIdentifier> wanted) {
        Set<TypeObject> found = new LinkedHashSet<>();
        long bytes = 0;
        for (TypeIdentifier identifier : wanted) {
            TypeObject first = objects.get(identifier.firstOfComponent());
            if (first != null && !found.contains(first) && bytes < TypeLimits.BYTES) {
                for (TypeIdentifier each : identifier.component()) {
                    TypeObject object = Objects.requireNonNull(objects.get(each));
                    found.add(object);
                    bytes += object.size();
                }
            }
        }
        return List.copyOf(found);
    }

    /** All at once, so that no continuation point is needed. */
    private List<TypeObject> dependencies(List<TypeIdentifier> wanted) {
        Map<TypeIdentifier, TypeObject> found = new LinkedHashMap<>();
        for (TypeIdentifier identifier : new LinkedHashSet<>(wanted)) {
            if (objects.containsKey(identifier) && !found.containsKey(identifier)) {
                var collector = new TypeCollector(identifier);
                try {
                    collector.offer(objects);
                } catch (InvalidTypeException beyondLimits) {
                    continue;
                }
                collector.objects().forEach(object -> found.put(object.identifier(), object));
            }
        }
        wanted.forEach(found::remove);
        return new ArrayList<>(found.values());
    }
}
