package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.internal.cli.common.CommandFailure;
import java.io.ByteArrayInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;

/** A command that runs on a thread of the test's process. Every wait for it is bounded. */
public final class Run {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<String> output = new CopyOnWriteArrayList<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private final AtomicBoolean signal = new AtomicBoolean();
    private final CompletableFuture<Integer> status;

    Run(WatchCommand command, String input, List<String> arguments) {
        command.shell = new Shell(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                line -> output.add(line + "\n"),
                line -> errors.add(line + "\n"),
                signal::get);
        CommandLine commandLine = new CommandLine(command)
                .setParameterExceptionHandler((e, _) -> fail(e, 2))
                .setExecutionExceptionHandler(
                        (e, _, _) -> fail(e, e instanceof CommandFailure failure ? failure.exitStatus() : -1));
        status = CompletableFuture.supplyAsync(
                () -> commandLine.execute(arguments.toArray(String[]::new)),
                task -> Thread.ofPlatform().daemon().start(task));
    }

    public String output() {
        return String.join("", output);
    }

    public String errors() {
        return String.join("", errors);
    }

    public List<JsonNode> json() {
        return output().lines().map(Run::parse).toList();
    }

    boolean hasEnded() {
        return status.isDone();
    }

    public Run await(BooleanSupplier condition) {
        assertThat(new Wait(PATIENCE, this::hasEnded).until(condition) || condition.getAsBoolean())
                .as("the awaited state of %s", this)
                .isTrue();
        return this;
    }

    public Run awaitError(String text) {
        return await(() -> errors().contains(text));
    }

    public Run signal() {
        signal.set(true);
        return this;
    }

    int status() {
        return await(this::hasEnded).status.join();
    }

    public Run succeeds() {
        return endsWith(0);
    }

    public Run endsWith(int expected) {
        assertThat(status()).as("the status of %s", this).isEqualTo(expected);
        return this;
    }

    @Override
    public String toString() {
        return "a command that printed\n" + output() + "and said\n" + errors();
    }

    public static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int fail(Exception e, int exitStatus) {
        errors.add((exitStatus < 0 ? e : e.getMessage()) + "\n");
        return exitStatus;
    }
}
