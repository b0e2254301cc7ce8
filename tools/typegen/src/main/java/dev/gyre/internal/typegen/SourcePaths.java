package dev.gyre.internal.typegen;

import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.RosFiles;
import dev.gyre.internal.typegen.ros.RosReader;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds the source files that paths name or hold. */
final class SourcePaths {
    private SourcePaths() {}

    /** Each file once. What cannot be read within a directory is reported to {@code unreadable}. */
    static List<Path> files(List<Path> paths, BiConsumer<Path, SourceException> unreadable) {
        Map<Path, Path> files = new LinkedHashMap<>();
        paths.forEach(path -> expand(path, unreadable)
                .forEach(file -> files.putIfAbsent(file.toAbsolutePath().normalize(), file)));
        return List.copyOf(files.values());
    }

    static boolean isIdl(Path file) {
        return extension(file).equals("idl");
    }

    private static List<Path> expand(Path path, BiConsumer<Path, SourceException> unreadable) {
        if (!Files.exists(path)) {
            throw new SourceException(path + ": no such file or directory");
        }
        if (!Files.isDirectory(path)) {
            if (!isSource(path)) {
                throw new SourceException(path + ": not an .idl, .msg, .srv or .action file");
            }
            return List.of(path);
        }
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(
                    path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (isSource(file) && attributes.isRegularFile() && !RosFiles.isDerived(file)) {
                                files.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                            if (file.equals(path)) {
                                throw e;
                            }
                            unreadable.accept(file, new SourceException(file + ": cannot be read: " + e));
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException e) {
            throw new SourceException(path + ": cannot be read: " + e);
        }
        if (files.isEmpty()) {
            throw new SourceException(path + ": holds no .idl, .msg, .srv or .action file");
        }
        Collections.sort(files);
        return files;
    }

    private static boolean isSource(Path file) {
        return !String.valueOf(file.getFileName()).startsWith(".")
                && (isIdl(file) || RosReader.KINDS.contains(extension(file)));
    }

    private static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }
}
