package dev.gyre.internal.recorder.mcap;

import dev.gyre.GyreException;
import java.util.List;
import java.util.stream.Collectors;

/** Names the options that are missing, without which Agrona and Chronicle fail in their static initializers. */
public final class JvmOptions {
    private JvmOptions() {}

    public static void checkForReading() {
        checkOpen(List.of("jdk.internal.misc"));
    }

    static void checkForWriting() {
        checkOpen(List.of(
                "jdk.internal.misc", "java.lang", "java.lang.reflect", "java.io", "sun.nio.ch", "jdk.internal.ref"));
    }

    private static void checkOpen(List<String> packages) {
        String missing = packages.stream()
                .filter(name -> !Object.class.getModule().isOpen(name, JvmOptions.class.getModule()))
                .map(name -> "--add-opens java.base/" + name + "=ALL-UNNAMED")
                .collect(Collectors.joining(" "));
        if (!missing.isEmpty()) {
            throw new GyreException("Bags need the JVM options " + missing + ": add them to the java command");
        }
    }
}
