package dev.gyre.interop;

import dev.gyre.internal.testbed.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Compiles the programs that use other vendors' libraries. */
public final class PeerBuild {
    private static final Path SOURCES = Path.of("src/test").toAbsolutePath();

    /** The compilers share the processors with the tests that are already running. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private PeerBuild() {}

    /** Runs a script in a fresh directory, which it returns. The script's {@code $1} is {@code src/test}. */
    public static Path run(String name, String script) {
        Path build = Path.of("target/peers", name).toAbsolutePath();
        String inBuild = "rm -rf \"$2\"; mkdir -p \"$2\"; cd \"$2\"\n" + script;
        try (Program shell = Program.start(List.of("sh", "-ec", inBuild, "sh", SOURCES.toString(), build.toString()))) {
            shell.patience(PATIENCE).awaitSuccess();
        }
        return build;
    }
}
