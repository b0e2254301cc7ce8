package dev.gyre.internal.cli.watch;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs one report at a time on a thread of its own. What a report throws, the next call throws. */
final class Reporter implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("gyre-report").daemon().factory());

    /** An empty one starts the thread, before anything is measured. */
    private CompletableFuture<Void> last = CompletableFuture.runAsync(() -> {}, thread);

    /** It first waits for the last report, so reports do not pile up behind a full pipe. */
    void submit(Runnable report) {
        awaitLast();
        last = CompletableFuture.runAsync(report, thread);
    }

    @Override
    public void close() {
        try (thread) {
            awaitLast();
        }
    }

    private void awaitLast() {
        try {
            last.join();
        } catch (CompletionException e) {
            last = CompletableFuture.completedFuture(null);
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
