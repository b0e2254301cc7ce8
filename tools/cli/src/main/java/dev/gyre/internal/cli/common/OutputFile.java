package dev.gyre.internal.cli.common;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file that an option names. It is checked at once, and left alone until there is something to write. */
public record OutputFile(String option, Path path, boolean mayReplace) {
    public OutputFile {
        Path directory = path.toAbsolutePath().resolveSibling(".");
        if (Files.isDirectory(path) || !Files.isWritable(Files.exists(path) ? path : directory)) {
            throw CommandFailure.badInput("%s needs a file that can be written, not %s".formatted(option, path));
        }
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !mayReplace && !isPipeOrDevice(path)) {
            throw existsAlready(path);
        }
    }

    public OutputStream open() {
        try {
            return mayReplace || isPipeOrDevice(path)
                    ? Files.newOutputStream(path)
                    : Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw existsAlready(path);
        } catch (IOException e) {
            throw CommandFailure.badInput(
                    "%s needs a file that can be written, not %s".formatted(option, e.getMessage()));
        }
    }

    public void write(byte[] bytes) {
        try (OutputStream out = open()) {
            out.write(bytes);
        } catch (IOException e) {
            throw cutShort();
        }
    }

    CommandFailure cutShort() {
        return CommandFailure.notDone("could not write all of " + path + ": see whether its disk is full");
    }

    /** Those are written without asking, since they lose nothing by it. */
    private static boolean isPipeOrDevice(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    private static CommandFailure existsAlready(Path path) {
        return CommandFailure.badInput(path + " exists already: choose another name, or replace it with --force");
    }
}
