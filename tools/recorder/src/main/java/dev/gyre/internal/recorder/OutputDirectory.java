package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.BagException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A directory in rosbag2's layout that is being written: {@code run/run_0.mcap} and so on, and {@code metadata.yaml}. */
final class OutputDirectory {
    private static final String METADATA = "metadata.yaml";
    private static final String UNFINISHED_METADATA = ".metadata.yaml.new";

    private final Path path;
    private final String name;

    private OutputDirectory(Path path, String name) {
        this.path = path;
        this.name = name;
    }

    /** To overwrite, it deletes only files with the names that it would write itself, and only if there are no others. */
    static OutputDirectory create(Path path, boolean overwrites) {
        try {
            if (!Files.isDirectory(path)) {
                if (overwrites && Files.isRegularFile(path)) {
                    throw new BagException("cannot create the directory %s: a file has that name".formatted(path));
                }
                Files.createDirectory(path);
            }
            var directory = new OutputDirectory(
                    path, String.valueOf(path.toRealPath().getFileName()).replaceFirst("(?<=.)\\.mcap$", ""));
            directory.empty(overwrites);
            return directory;
        } catch (IOException e) {
            throw Failures.cannot("create", path, e);
        }
    }

    Path file(int index) {
        return path.resolve("%s_%s.mcap".formatted(name, index));
    }

    /** Readers take a directory without {@code metadata.yaml} whole, so that must go before it lacks a file. */
    void removeMetadata() throws IOException {
        Files.deleteIfExists(path.resolve(METADATA));
    }

    /** The file appears whole or not at all. */
    Path writeMetadata(String yaml) {
        Path metadata = path.resolve(METADATA);
        Path unfinished = path.resolve(UNFINISHED_METADATA);
        try {
            try (var out = new FileOutputStream(unfinished.toFile())) {
                out.write((yaml + "\n").getBytes(StandardCharsets.UTF_8));
                out.getFD().sync();
            }
            return Files.move(unfinished, metadata, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            var _ = unfinished.toFile().delete();
            throw Failures.cannot("write", metadata, e);
        }
    }

    private void empty(boolean overwrites) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(path)) {
            entries = listing.toList();
        }
        for (Path entry : entries) {
            if (!overwrites) {
                throw new BagException("cannot create %s: it exists already".formatted(path));
            }
            if (!isOwn(entry)) {
                throw new BagException("cannot replace %s: it holds %s, which is not a file of such a bag"
                        .formatted(path, entry.getFileName()));
            }
        }
        for (Path entry : entries) {
            Files.delete(entry);
        }
    }

    private boolean isOwn(Path entry) {
        String file = String.valueOf(entry.getFileName());
        return Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)
                && (file.equals(METADATA)
                        || file.equals(UNFINISHED_METADATA)
                        || file.matches(Pattern.quote(name) + "_\\d+\\.mcap"));
    }
}
