package dev.gyre.internal.typegen;

import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Model;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A directory of source files. */
record Workspace(Path root) {
    Path write(String name, String text) {
        try {
            Files.createDirectories(root.resolve(name).getParent());
            return Files.writeString(root.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Model read(String name, String text) {
        return Sources.read(List.of(write(name, text)), List.of(root.resolve("include")));
    }

    /** All the Java that a file compiles to. */
    String java(String name, String text) throws IOException {
        StringBuilder java = new StringBuilder();
        for (Path file : JavaGenerator.generate(read(name, text), "app", root.resolve("out"))) {
            java.append(Files.readString(file));
        }
        return java.toString();
    }
}
