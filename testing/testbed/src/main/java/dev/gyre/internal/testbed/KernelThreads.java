package dev.gyre.internal.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Some threads of this process as Linux sees them, for tests that count wake-ups. */
public record KernelThreads(List<Path> tasks) {
    private static final String SLEEPS = "voluntary_ctxt_switches:";

    /** Those that have this name now. The kernel keeps 15 characters of one. */
    public static KernelThreads named(String name) {
        try (Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
            return new KernelThreads(tasks.filter(task -> hasName(task, name)).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public KernelThreads without(KernelThreads others) {
        return new KernelThreads(
                tasks.stream().filter(task -> !others.tasks.contains(task)).toList());
    }

    /** How often they have gone to sleep, and so have had to be woken. */
    public long sleeps() {
        return status(SLEEPS).mapToLong(Long::parseLong).sum();
    }

    public boolean areAsleep() {
        return status("State:").allMatch(state -> state.startsWith("S"));
    }

    private Stream<String> status(String key) {
        if (tasks.isEmpty()) {
            throw new IllegalStateException("There is no such thread");
        }
        return tasks.stream()
                .flatMap(KernelThreads::statusLines)
                .filter(line -> line.startsWith(key))
                .map(line -> line.substring(key.length()).strip());
    }

    private static Stream<String> statusLines(Path task) {
        try {
            return Files.readAllLines(task.resolve("status")).stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean hasName(Path task, String name) {
        try {
            return Files.readString(task.resolve("comm")).strip().equals(name);
        } catch (IOException hasEnded) {
            return false;
        }
    }
}
