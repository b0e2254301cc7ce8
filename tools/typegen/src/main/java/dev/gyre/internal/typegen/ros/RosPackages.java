package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.model.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells which ROS package a file belongs to, and finds the files of a package. As in ROS, the nearest {@code package.xml}
 * above a file names its package. Without one, the file must lie in {@code PACKAGE/msg}, {@code srv} or {@code action}.
 */
final class RosPackages {
    private final Map<Path, String> manifestNames = new HashMap<>();
    private final Map<String, Path> directories = new HashMap<>();
    private final List<Path> searched;

    RosPackages(List<Path> includeDirectories) {
        this.searched = new ArrayList<>(includeDirectories);
    }

    /** Returns the name of a file's package. That package and those beside it are searched from then on. */
    String add(Path file, String kind) {
        Path directory = manifestDirectory(file).orElseGet(() -> directoryAboveKind(file, kind));
        String name = hasManifest(directory) ? manifestName(directory) : String.valueOf(directory.getFileName());
        if (!name.matches("[A-Za-z]\\w*")) {
            throw Location.startOf(hasManifest(directory) ? directory.resolve(Manifest.FILE_NAME) : file)
                    .error(SourceText.quote(name) + " is not a ROS package name: use letters, digits and '_'");
        }
        Path parent = directory.resolve("..").normalize();
        if (directories.putIfAbsent(name, directory) == null && !searched.contains(parent)) {
            searched.add(parent);
        }
        return name;
    }

    /** An IDL file is in a package only if a manifest or ROS files beside it say so, since most are not ROS's. */
    Optional<String> ownerOfIdl(Path file, String kind) {
        Optional<Path> manifest = manifestDirectory(file);
        Path folder = file.toAbsolutePath().normalize().getParent();
        if (manifest.isPresent() || folder == null || !folder.endsWith(kind)) {
            return manifest.map(this::manifestName);
        }
        try (Stream<Path> siblings = Files.list(folder)) {
            return siblings.anyMatch(sibling -> sibling.toString().endsWith("." + kind))
                    ? Optional.ofNullable(folder.getParent())
                            .map(Path::getFileName)
                            .map(Path::toString)
                    : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw new SourceException(folder + ": cannot be read: " + e);
        }
    }

    /** Looks in the packages of the files that were added, on the include path, and beside those packages. */
    Optional<Path> find(String name, String kind, String type) {
        Path own = directories.get(name);
        Optional<Path> found = own == null ? Optional.empty() : findIn(own, kind, type);
        for (int i = 0; found.isEmpty() && i < searched.size(); i++) {
            found = candidates(searched.get(i), name).stream()
                    .flatMap(directory -> findIn(directory, kind, type).stream())
                    .findFirst();
        }
        return found;
    }

    /** The directories in or at a root that are named after a package, or whose manifests name it. */
    private List<Path> candidates(Path root, String name) {
        List<Path> candidates = new ArrayList<>(root.endsWith(name) ? List.of(root) : List.of());
        candidates.add(root.resolve(name));
        try (Stream<Path> children = Files.list(root)) {
            Stream.concat(Stream.of(root), children.sorted())
                    .filter(directory -> isNamed(directory, name))
                    .forEach(candidates::add);
        } catch (IOException | UncheckedIOException unlisted) {
            // Like a missing include directory, it supplies nothing, and the type that is then missing is reported.
        }
        return candidates;
    }

    private boolean isNamed(Path directory, String name) {
        try {
            return hasManifest(directory) && manifestName(directory).equals(name);
        } catch (SourceException unreadable) {
            return false; // A mistake in a package that nothing uses must not stop the others.
        }
    }

    /** An installation has IDL beside each original, and the original is preferred. */
    private static Optional<Path> findIn(Path directory, String kind, String type) {
        return findFile(directory, kind, type + "." + kind).or(() -> findFile(directory, kind, type + ".idl"));
    }

    /** The first of the files that define one type, which must all be the same. */
    static Optional<Path> theOnly(List<Path> files) {
        for (Path other : files) {
            try {
                if (Files.mismatch(files.get(0), other) >= 0) {
                    throw Location.startOf(other).error("the type is also defined in " + files.get(0));
                }
            } catch (IOException e) {
                throw new SourceException(other + ": cannot be read: " + e);
            }
        }
        return files.stream().findFirst();
    }

    private static Optional<Path> findFile(Path directory, String kind, String fileName) {
        Path usual = directory.resolve(kind).resolve(fileName);
        if (Files.isRegularFile(usual) || !hasManifest(directory)) {
            return Optional.of(usual).filter(Files::isRegularFile);
        }
        Optional<Path> owner = Optional.of(directory.toAbsolutePath().normalize());
        try (Stream<Path> tree = Files.walk(directory.resolve("."))) {
            return theOnly(tree.filter(file -> file.endsWith(fileName)
                            && manifestDirectory(file).equals(owner)
                            && !isOfOtherKind(file, kind))
                    .map(Path::normalize)
                    .sorted()
                    .toList());
        } catch (IOException | UncheckedIOException e) {
            throw new SourceException(directory + ": cannot be read: " + e);
        }
    }

    /** The name of an IDL file does not tell a message from a service, but its folder may. */
    private static boolean isOfOtherKind(Path file, String kind) {
        String folder = String.valueOf(file.getName(file.getNameCount() - 2));
        return file.toString().endsWith(".idl") && RosReader.KINDS.contains(folder) && !folder.equals(kind);
    }

    private String manifestName(Path directory) {
        return manifestNames.computeIfAbsent(directory, key -> Manifest.nameIn(key.resolve(Manifest.FILE_NAME)));
    }

    private static Optional<Path> manifestDirectory(Path file) {
        Path directory = file.toAbsolutePath().normalize().getParent();
        while (directory != null && !hasManifest(directory)) {
            directory = directory.getParent();
        }
        return Optional.ofNullable(directory);
    }

    private static boolean hasManifest(Path directory) {
        return Files.isRegularFile(directory.resolve(Manifest.FILE_NAME));
    }

    private static Path directoryAboveKind(Path file, String kind) {
        Path folder = file.toAbsolutePath().normalize().getParent();
        Path directory = folder == null ? null : folder.getParent();
        if (folder == null || directory == null || directory.getFileName() == null || !folder.endsWith(kind)) {
            throw Location.startOf(file)
                    .error("the ROS package is unknown: put the file in PACKAGE/" + kind + "/" + file.getFileName()
                            + ", or under a directory with a package.xml");
        }
        return directory;
    }
}
