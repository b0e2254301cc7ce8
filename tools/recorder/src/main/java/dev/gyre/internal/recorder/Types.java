package dev.gyre.internal.recorder;

import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.typegen.model.SourceException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The types that are known. Neither recording nor playing needs one, so a mistake in its file stops neither. */
final class Types {
    private final TypeCatalog catalog;

    Types(List<Path> paths) {
        try {
            catalog = TypeCatalog.of(paths);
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

    RawType raw(String ddsType, boolean isKeyed) {
        Optional<KnownType> known =
                isKeyed ? find(ddsType).filter(type -> type.type().isKeyed()) : Optional.empty();
        return new RawType(ddsType, isKeyed, known.map(KnownType::type).orElse(null));
    }
}
