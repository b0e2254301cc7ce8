package dev.gyre.internal.agent;

import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.Scheduling;
import dev.gyre.internal.metrics.Log;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Puts a second CPU to work in a cold JVM: a thread loads the classes that are about to be needed, in the order of that
 * need. It initializes only the log, so nothing depends on how far it has got, or on its lists' being up to date.
 * {@code bench/run classes} writes the lists.
 */
public enum Preloader {
    /** What every participant needs, up to its first sample. */
    PARTICIPANT("preload-participant.txt"),
    WRITER("preload-writer.txt"),
    READER("preload-reader.txt");

    /** The JDK's own classes that a participant needs, most of them for linking system calls. */
    public static final String JDK_LIST = "preload-jdk.txt";

    private static volatile boolean areSystemCallsLinked;

    public final String list;

    @SuppressWarnings("ImmutableEnumChecker") // Classes are loaded once for the whole JVM.
    private final AtomicBoolean hasStarted = new AtomicBoolean();

    Preloader(String list) {
        this.list = list;
    }

    /** Only the first call does anything. It links the system calls meanwhile, which is the longest step of a start. */
    public void start() {
        if (hasStarted.getAndSet(true) || Runtime.getRuntime().availableProcessors() == 1) {
            return;
        }
        var thread = new Thread(this::run, "gyre-preload");
        thread.setDaemon(true);
        thread.start();
        var _ = Linux.unavailableReason();
        areSystemCallsLinked = true;
    }

    static String[] namesIn(String list) throws IOException {
        try (InputStream text = Preloader.class.getResourceAsStream(list)) {
            return text == null
                    ? new String[0]
                    : new String(text.readAllBytes(), StandardCharsets.UTF_8).split("\n", 0);
        }
    }

    private void run() {
        try {
            if (this == PARTICIPANT) {
                for (String name : namesIn(JDK_LIST)) {
                    load(name, true);
                }
                Log.load();
            }
            boolean isOrdinary = false;
            for (String name : namesIn(list)) {
                if (areSystemCallsLinked && !isOrdinary) {
                    Scheduling.ordinary(); // The caller's CPU and real-time priority are not this thread's to keep.
                    isOrdinary = true;
                }
                load(name, false);
            }
        } catch (IOException | RuntimeException | Error _) {
            // Whoever needs the rest loads it, and is told if that fails.
        }
    }

    private static void load(String name, boolean isOfJdk) {
        try {
            Class<?> loaded = Class.forName(name, false, isOfJdk ? null : Preloader.class.getClassLoader());
            if (!isOfJdk) {
                var _ = loaded.getFields(); // This has the JVM verify it.
            }
        } catch (ClassNotFoundException | LinkageError _) {
            // The list is of another JDK, or of older code.
        }
    }
}
