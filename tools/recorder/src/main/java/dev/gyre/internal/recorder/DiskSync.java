package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Syncs a bag's files on a thread of its own, so that the writer does not wait for the disk. */
final class DiskSync implements AutoCloseable {
    private interface Step {
        void run() throws IOException;
    }

    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("gyre-bag-sync").daemon().factory());
    private final AtomicReference<@Nullable BagException> failure = new AtomicReference<>();
    private final Path bag;
    private CompletableFuture<?> latest = CompletableFuture.completedFuture(null);

    DiskSync(Path bag) {
        this.bag = bag;
    }

    /** A channel to sync a file through, whatever it is renamed to. */
    static FileChannel open(Path file) throws IOException {
        return FileChannel.open(file, StandardOpenOption.WRITE);
    }

    boolean isBusy() {
        return !latest.isDone();
    }

    /** Linux also writes out what was stored through a mapping of the file. */
    void start(FileChannel file) {
        submit(() -> file.force(false));
    }

    void startAndClose(FileChannel file) {
        submit(() -> {
            try (file) {
                file.force(true);
            }
        });
    }

    /** Syncs the entry that names a new file or directory. */
    void startForName(Path path) {
        submit(() -> {
            try (var parent = FileChannel.open(path.toAbsolutePath().getParent())) {
                parent.force(true);
            } catch (IOException e) {
                // Not every file system can sync a directory, and a directory need not be readable.
            }
        });
    }

    /** Waits for what has been started. An interrupt does not end the wait. */
    void await() {
        latest.join();
        check();
    }

    /** Throws, once, if a sync has failed. */
    void check() {
        BagException failed = failure.getAndSet(null);
        if (failed != null) {
            throw failed;
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        await();
    }

    private void submit(Step step) {
        latest = CompletableFuture.runAsync(
                () -> {
                    try {
                        step.run();
                    } catch (IOException e) {
                        failure.compareAndSet(null, Failures.cannot("sync", bag, e));
                    }
                },
                thread);
    }
}
