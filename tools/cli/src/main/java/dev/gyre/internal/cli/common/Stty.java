package dev.gyre.internal.cli.common;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** Asks and sets how the terminal on standard input behaves. */
public final class Stty {
    private Stty() {}

    /** Returns what stty prints, which is nothing if standard input is not a terminal. */
    public static String run(String... arguments) throws IOException {
        Process stty = new ProcessBuilder(
                        Stream.concat(Stream.of("stty"), Stream.of(arguments)).toList())
                .redirectInput(Redirect.INHERIT)
                .redirectError(Redirect.DISCARD)
                .start();
        String output = new String(stty.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        stty.onExit().join();
        return output.strip();
    }
}
