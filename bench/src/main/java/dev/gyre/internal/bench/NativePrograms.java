package dev.gyre.internal.bench;

import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.agrona.IoUtil;

/** A benchmark's C++ programs, compiled in a directory that lasts until the close. */
public record NativePrograms(Path directory) implements AutoCloseable {
    /** The script runs in the directory, beside copies of the sources, which are resources of the owner's package. */
    public static NativePrograms compile(Class<?> owner, String script, String... sources) throws IOException {
        var programs = new NativePrograms(Files.createTempDirectory("gyre-bench"));
        try {
            for (String name : sources) {
                try (InputStream source = owner.getResourceAsStream(name)) {
                    Files.copy(Objects.requireNonNull(source), programs.directory.resolve(name));
                }
            }
            var shell = new ProcessBuilder("sh", "-c", script).directory(programs.directory.toFile());
            try (Program compiler = Program.start(shell)) {
                compiler.patience(Duration.ofMinutes(5)).awaitSuccess();
            }
            return programs;
        } catch (IOException | RuntimeException e) {
            programs.close();
            throw e;
        }
    }

    public List<String> command(String name) {
        return List.of(directory.resolve(name).toString());
    }

    @Override
    public void close() {
        IoUtil.delete(directory.toFile(), true);
    }
}
