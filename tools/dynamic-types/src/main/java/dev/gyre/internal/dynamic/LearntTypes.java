package dev.gyre.internal.dynamic;

import dev.gyre.EndpointData;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeInformation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The types that peers have told, so that each is compiled once, and together they stay within limits. */
final class LearntTypes {
    static final int MAX_TYPES = 1024;
    private static final long MAX_CHARACTERS = 16L << 20;

    /** An announced name, with the ROS hash or else the TypeIdentifier. */
    private record Key(String name, Optional<?> identity, boolean isKeyed) {
        static Key of(EndpointData endpoint) {
            Optional<String> hash = TypeDescriptions.hashOf(endpoint);
            return new Key(
                    endpoint.typeName(),
                    hash.isPresent()
                            ? hash
                            : AnnouncedTypes.identifiers(endpoint).map(TypeInformation::best),
                    RawType.of(endpoint).isKeyed());
        }
    }

    private final Map<Key, KnownType> types = new HashMap<>();
    private long characters;

    static boolean areAlike(EndpointData one, EndpointData other) {
        return Key.of(one).equals(Key.of(other));
    }

    Optional<KnownType> find(EndpointData endpoint) {
        return Optional.ofNullable(types.get(Key.of(endpoint)));
    }

    /** Throws {@link InvalidTypeException} if there is no room, or the type cannot be made. */
    KnownType add(EndpointData endpoint, Supplier<KnownType> making) {
        return types.computeIfAbsent(Key.of(endpoint), _ -> {
            if (types.size() == MAX_TYPES || characters >= MAX_CHARACTERS) {
                throw new InvalidTypeException("peers' types already take all the memory that they may");
            }
            KnownType type = making.get();
            characters += type.definition().length();
            return type;
        });
    }
}
