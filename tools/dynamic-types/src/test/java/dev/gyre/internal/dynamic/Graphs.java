package dev.gyre.internal.dynamic;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.xtypes.Descriptors;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Types as a peer would get them. */
final class Graphs {
    private Graphs() {}

    static TypeGraph of(DataType<?, ?, ?> type) {
        return WireType.of(type).descriptor().graph(TypeDialect.STANDARD);
    }

    static TypeDescriptor compile(String idl, String name) {
        try {
            Path file = Files.writeString(Files.createTempFile("type", ".idl"), idl);
            try {
                var type = Sources.read(List.of(file), List.of()).find(name).orElseThrow();
                return new TypeDescriptor(Descriptors.of(type).toArray(String[]::new));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
