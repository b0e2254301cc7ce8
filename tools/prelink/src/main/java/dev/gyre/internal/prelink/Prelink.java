package dev.gyre.internal.prelink;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Copies a module's compiled classes for its jar, with ordinary classes in place of those that the JVM would generate
 * for lambdas, pattern switches and records. A participant runs hundreds, and each takes a cold JVM half a millisecond.
 *
 * <p>The build runs this from source. Its arguments are the directory to read, and the one to replace.
 */
public final class Prelink {
    private static final String SUFFIX = ".class";

    private Prelink() {}

    public static void main(String[] args) throws IOException {
        Path from = Path.of(args[0]);
        Path to = Path.of(args[1]);
        if (Files.exists(to)) {
            for (Path stale : walk(to).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(stale);
            }
        }
        List<byte[]> classes = new ArrayList<>();
        for (Path file : walk(from).sorted().filter(Files::isRegularFile).toList()) {
            String name = from.relativize(file).toString();
            if (name.endsWith(SUFFIX)) {
                classes.add(Files.readAllBytes(file));
            } else {
                write(to.resolve(name), Files.readAllBytes(file));
            }
        }
        for (var rewritten : Rewriter.rewrite(classes).entrySet()) {
            write(to.resolve(rewritten.getKey() + SUFFIX), rewritten.getValue());
        }
    }

    private static Stream<Path> walk(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.toList().stream();
        }
    }

    private static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }
}
