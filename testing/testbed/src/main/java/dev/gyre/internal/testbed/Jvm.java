package dev.gyre.internal.testbed;

import java.util.List;

/**
 * Builds a test's command lines, which start sooner than those of {@link Commands}. The first use archives the classes
 * of the gyre command, which must be on the class path.
 */
public enum Jvm {
    /** For a process that runs flat out, or whose speed or garbage matters. */
    OPTIMIZING,

    /** For any other. The optimizing compiler would take longer than the program does. */
    BRIEF("-XX:TieredStopAtLevel=1");

    /** No test is in this domain. */
    private static final String TRIAL = "perf sub --json --duration 0.1 --localhost --domain 232";

    private static final List<String> ARCHIVE = ClassArchive.record(options -> {
        try (Program trial = Program.start(Commands.java(BRIEF.with(options), Commands.GYRE, TRIAL))) {
            trial.awaitExit();
        }
    });

    private final String flags;

    Jvm() {
        this("");
    }

    Jvm(String flags) {
        this.flags = flags;
    }

    /** The gyre command, with arguments that are separated by spaces. */
    public List<String> gyre(String arguments) {
        return java(Commands.GYRE, arguments);
    }

    /** Any program from this JVM's class path. */
    public List<String> java(String mainClass, String arguments) {
        return Commands.java(with(ARCHIVE), mainClass, arguments);
    }

    private List<String> with(List<String> options) {
        return Commands.withWords(options, flags);
    }
}
