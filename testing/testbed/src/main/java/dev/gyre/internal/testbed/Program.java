package dev.gyre.internal.testbed;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** A child process whose output is kept. Every wait is bounded, and a failure shows what the process said. */
public final class Program implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String name;
    private final Path output;
    private final Path errors;
    private final Process process;
    private Duration patience = Duration.ofSeconds(Long.getLong("gyre.patience", 90));

    private Program(ProcessBuilder builder) throws IOException {
        name = String.join(" ", builder.command()).replaceFirst(" -cp \\S+", "");
        output = Files.createTempFile("gyre", ".out");
        errors = Files.createTempFile("gyre", ".err");
        output.toFile().deleteOnExit();
        errors.toFile().deleteOnExit();
        process = builder.redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
    }

    public static Program start(List<String> command) {
        return start(new ProcessBuilder(command));
    }

    public static Program start(ProcessBuilder builder) {
        try {
            return new Program(builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command that must succeed, and returns its standard output. */
    public static String run(List<String> command) {
        try (Program program = start(command)) {
            return program.awaitSuccess().output();
        }
    }

    /** Changes how long each wait may last. */
    public Program patience(Duration limit) {
        patience = limit;
        return this;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Standard output so far. */
    public String output() {
        return read(output);
    }

    /** Standard error so far. */
    public String errors() {
        return read(errors);
    }

    /** The whole lines of standard output so far, each of which must be JSON. */
    public List<JsonNode> jsonLines() {
        String text = output();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(this::parse)
                .toList();
    }

    /** Waits for success, and returns the last line of JSON. */
    public JsonNode summary() {
        return awaitSuccess().jsonLines().getLast();
    }

    /** Writes a line to standard input. */
    public Program tell(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not tell \"" + line + "\" to " + this, e);
        }
    }

    /** Sends a signal, named as {@code kill} names it. */
    public Program signal(String signal) {
        run(List.of("sh", "-c", "kill -%s %d".formatted(signal, process.pid())));
        return this;
    }

    /** Sends SIGTERM, unless the process has ended. */
    public Program terminate() {
        process.toHandle().destroy();
        return this;
    }

    /** Waits until something holds of the process, which must come about before it ends. */
    public Program await(String what, Predicate<Program> condition) {
        long deadlineNs = System.nanoTime() + patience.toNanos();
        while (true) {
            boolean mayYetHold = process.isAlive() && System.nanoTime() - deadlineNs < 0;
            if (condition.test(this)) {
                return this;
            }
            if (!mayYetHold) {
                throw new IllegalStateException("Waited in vain for " + what + " from " + this);
            }
            awaitNextPoll();
        }
    }

    /** Waits for a line of JSON in which a figure has reached a value. */
    public Program awaitAtLeast(String key, long value) {
        return await(
                key + " >= " + value,
                _ -> jsonLines().stream().anyMatch(line -> line.path(key).asLong() >= value));
    }

    /** Returns the exit status. */
    public int awaitExit() {
        return await("an exit", _ -> !process.isAlive()).process.exitValue();
    }

    public Program awaitSuccess() {
        if (awaitExit() != 0) {
            throw new IllegalStateException("Expected success from " + this);
        }
        return this;
    }

    /** Kills the process and its descendants, if they still run. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public String toString() {
        String state = process.isAlive() ? "running" : "exit status " + process.exitValue();
        return "%s (%s)%n%s%s".formatted(name, state, output(), errors());
    }

    /** The end of the process cuts the wait short. */
    private void awaitNextPoll() {
        try {
            process.waitFor(POLL_INTERVAL);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + this, e);
        }
    }

    private JsonNode parse(String line) {
        try {
            return JSON.readTree(line);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Expected lines of JSON from " + this, e);
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
