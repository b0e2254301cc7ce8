package dev.gyre.internal.recorder;

import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.ForeignTypes;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.xtypes.InvalidTypeException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that are known. Neither recording nor playing needs one, so a mistake in its file stops neither. */
final class Types {
    private final Map<Schema, Optional<KnownType>> stored = new HashMap<>();
    private final TypeCatalog catalog;

    Types(List<Path> paths, Optional<String> defaultExtensibility) {
        try {
            catalog = TypeCatalog.of(
                    paths, defaultExtensibility.map(Extensibility::parse).orElse(Extensibility.UNSPECIFIED));
        } catch (SourceException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    Optional<KnownType> find(String ddsType) {
        try {
            return catalog.find(ddsType);
        } catch (SourceException e) {
            Log.warning("The type %s cannot be read: %s".formatted(Naming.bagType(ddsType), e.getMessage()));
            return Optional.empty();
        }
    }

    /** What a channel is played as. It has the keys and the type information of the bag's own definition, if that reads. */
    RawType toPlay(StoredChannel channel) {
        String hash = channel.stored().metadata().getOrDefault(TypeHashes.KEY, "");
        Optional<String> announced = Optional.of(hash).filter(TypeDescriptions.HASH.asMatchPredicate());
        Optional<KnownType> own = stored.computeIfAbsent(channel.stored().schema(), Types::read)
                .filter(type -> type.type().isKeyed() == channel.isKeyed())
                .filter(type -> announced.isEmpty() || announced.equals(type.hash()));
        Optional<KnownType> keys = channel.isKeyed()
                ? own.or(() -> find(channel.ddsType()))
                        .filter(type -> type.type().isKeyed())
                : Optional.empty();
        return new RawType(
                channel.ddsType(),
                channel.isKeyed(),
                keys.map(KnownType::type).orElse(null),
                own.map(type -> WireType.of(type.type()).descriptor()).orElse(null));
    }

    private static Optional<KnownType> read(Schema schema) {
        try {
            return Optional.of(ForeignTypes.ofSchema(schema.name(), schema.encoding(), schema.definition()));
        } catch (InvalidTypeException e) {
            Log.debug("The bag's definition of %s is not used: %s".formatted(schema.name(), e.getMessage()));
            return Optional.empty();
        }
    }
}
