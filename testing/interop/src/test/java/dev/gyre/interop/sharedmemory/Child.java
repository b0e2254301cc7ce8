package dev.gyre.interop.sharedmemory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A process that answers each line with a line. Nothing here polls, so that a signal can be timed to the millisecond. */
final class Child {
    private final Process process;
    private final Thread logReader;
    private final Thread answerReader;
    private final Queue<String> log = new ConcurrentLinkedQueue<>();

    /** An empty one marks the end of the output. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    Child(List<String> command) {
        process = start(new ProcessBuilder(command));
        logReader = Thread.ofPlatform()
                .daemon()
                .start(() -> process.errorReader().lines().forEach(log::add));
        answerReader = Thread.ofPlatform().daemon().start(() -> {
            process.inputReader().lines().forEach(line -> answers.add(Optional.of(line)));
            answers.add(Optional.empty());
        });
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Standard error so far. */
    List<String> log() {
        return List.copyOf(log);
    }

    void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException("Process " + pid() + " did not take \"" + line + "\"", e);
        }
    }

    String awaitAnswer(String question) {
        Optional<String> answer = uninterrupted(() -> answers.poll(Await.PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
        if (answer == null || answer.isEmpty()) {
            String fate = answer == null ? "hangs at" : "ended with status " + awaitExit() + " at";
            throw new IllegalStateException("Process " + pid() + " " + fate + " \"" + question + "\"");
        }
        return answer.get();
    }

    /** What it had answered by the time that it ended. */
    List<String> remainingAnswers() {
        return answers.stream().flatMap(Optional::stream).toList();
    }

    /** Sends a signal, named as {@code kill} names it, unless the process has ended. */
    void signal(String signal) {
        if (process.isAlive()) {
            start(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid()))
                    .onExit()
                    .join();
        }
    }

    /** Sends SIGKILL, and returns the exit status. */
    int kill() {
        process.toHandle().destroyForcibly(); // The method of Process would close the log before it is read.
        return awaitExit();
    }

    int awaitExit() {
        if (!uninterrupted(() -> process.waitFor(Await.PATIENCE)
                && logReader.join(Await.PATIENCE)
                && answerReader.join(Await.PATIENCE))) {
            throw new IllegalStateException("Process " + pid() + " does not end");
        }
        return process.exitValue();
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T uninterrupted(Wait<T> wait) {
        try {
            return wait.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private interface Wait<T> {
        T get() throws InterruptedException;
    }
}
