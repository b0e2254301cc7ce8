package dev.gyre.internal.testbed;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds command lines. */
public final class Commands {
    static final String GYRE = "dev.gyre.internal.cli.Main";

    private Commands() {}

    /** The gyre command from this JVM's class path, with arguments that are separated by spaces. */
    public static List<String> gyre(String arguments) {
        return java(GYRE, arguments);
    }

    /** Any program from this JVM's class path, with the flags that Gyre needs. */
    public static List<String> java(String mainClass, String arguments) {

        return java(List.of("-cp", System.getProperty("java.class.path")), mainClass, arguments);
    }

    /** The same, with options for the JVM that include a class path. */
    public static List<String> java(List<String> options, String mainClass, String arguments) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                "--add-opens=java.base/java.io=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED"));
        command.addAll(options);
        command.add(mainClass);
        return withWords(command, arguments);
    }

    /** A command followed by more arguments, which are separated by spaces. */
    public static List<String> withWords(List<String> command, String words) {
        return Stream.concat(command.stream(), Stream.of(words.split(" ")).filter(word -> !word.isEmpty()))
                .toList();
    }
}
