package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.Optional;

/**
 * The type under which a command subscribes. Each publisher may still have a definition of its own.
 *
 * @param hash the one to announce
 */
record TopicType(RawType raw, Optional<String> hash) {
    static TopicType of(KnownType known) {
        return new TopicType(RawType.of(known.type()), known.hash());
    }

    /** The type that an endpoint announces. It waits for the definition only if samples would be lost without it. */
    static TopicType of(EndpointData example, PeerTypes types, Wait wait) {
        wait.until(() -> !types.awaitsKeys(example));
        boolean isRos = !Census.typeOf(example).equals(example.typeName());
        Optional<String> hash = TypeDescriptions.hashOf(example)
                .or(() -> isRos ? types.local(example.typeName()).flatMap(KnownType::hash) : Optional.empty());
        return new TopicType(types.rawTypeOf(example), hash);
    }

    /** A type that the user has named, that no file defines, and that the example does not have. */
    static TopicType named(String name, EndpointData example) {
        return new TopicType(
                new RawType(TypeCatalog.ddsName(name), RawType.of(example).isKeyed(), null), Optional.empty());
    }

    /** Whether an endpoint's type is the one that a user means by a name. */
    static boolean isNamed(EndpointData endpoint, String name) {
        return endpoint.typeName().equals(name) || endpoint.typeName().equals(TypeCatalog.ddsName(name));
    }

    String name() {
        return TypeDescriptions.rosName(raw.name());
    }
}
