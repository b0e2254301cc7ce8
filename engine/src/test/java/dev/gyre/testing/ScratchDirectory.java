package dev.gyre.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Directories for writers' files, since a container's {@code /dev/shm} may be too small for the tests. */
final class ScratchDirectory {
    private ScratchDirectory() {}

    /** Gyre removes its own files, so that it is empty by the time that the JVM deletes it. */
    static Path create() {
        try {
            Path directory = Files.createTempDirectory("gyre-test-").toRealPath();
            directory.toFile().deleteOnExit();
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
