package dev.gyre.internal.typegen;

import dev.gyre.internal.typegen.idl.IdlFiles;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.Library;
import dev.gyre.internal.typegen.ros.RosFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Source files from which single types are read when they are asked for. A mistake in a file stops only the types that
 * need that file. It serves one thread at a time.
 */
public final class SourceIndex {
    private final List<Path> files;
    private final IdlFiles idl;
    private final Extensibility byDefault;
    private final Map<Path, SourceException> mistakes = new LinkedHashMap<>();
    private @Nullable Map<Path, IdlFiles.Whole> lazyIdlFiles;

    /** A type, the first file that has it, and that file's text with all that it includes. */
    public record IdlType(Aggregate type, Path file, Supplier<String> text) {}

    /** Throws {@link SourceException} only if one of the paths is neither a source file nor a directory of them. */
    public SourceIndex(List<Path> paths, Library library, Extensibility byDefault) {
        this.byDefault = byDefault;
        List<Path> directories = paths.stream().filter(Files::isDirectory).toList();
        RosFiles rosFiles = new RosFiles(directories, library);
        this.idl = new IdlFiles(directories, rosFiles, new Notes());
        this.files = SourcePaths.files(paths, mistakes::put);
        files.forEach(file -> attempt(file, () -> Sources.add(file, rosFiles, idl)));
    }

    /** A model that has this message, service or action, if a file defines it. */
    public Optional<Model> readRos(Name name) {
        return idl.ros().readIfDefined(name) ? Optional.of(idl.ros().model()) : Optional.empty();
    }

    /** The type of this scoped name, as each IDL file that declares or includes it has it. */
    public List<IdlType> findIdl(String name) {
        List<IdlType> found = new ArrayList<>();
        idlFiles()
                .forEach((file, whole) ->
                        whole.model().find(name).ifPresent(type -> found.add(new IdlType(type, file, whole.text()))));
        return found;
    }

    /** The mistake in a file that seems to define a type of this unscoped name. */
    public Optional<SourceException> mistakeFor(String simpleName) {
        return mistakes.entrySet().stream()
                .filter(mistake -> defines(mistake.getKey(), simpleName))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** The mistakes that have been found so far, one for each file. */
    public List<SourceException> mistakes() {
        return List.copyOf(mistakes.values());
    }

    private static boolean defines(Path file, String simpleName) {
        try {
            return String.valueOf(file.getFileName()).startsWith(simpleName + ".")
                    || (SourcePaths.isIdl(file) && IdlFiles.mentions(file, simpleName));
        } catch (SourceException unreadable) {
            return false;
        }
    }

    private Map<Path, IdlFiles.Whole> idlFiles() {
        if (lazyIdlFiles == null) {
            Map<Path, IdlFiles.Whole> read = new LinkedHashMap<>();
            files.stream()
                    .filter(SourcePaths::isIdl)
                    .forEach(file -> attempt(file, () -> read.put(file, idl.readWhole(file, byDefault))));
            lazyIdlFiles = read;
        }
        return lazyIdlFiles;
    }

    private void attempt(Path file, Runnable reading) {
        try {
            reading.run();
        } catch (SourceException mistake) {
            mistakes.putIfAbsent(file, mistake);
        }
    }
}
