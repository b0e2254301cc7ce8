package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;

/** Prints from a backlog on a thread of its own, so that a pipe that nobody empties stops nothing else. */
final class Printing {
    private static final Duration LAST_SAMPLE_GRACE = Duration.ofSeconds(2);

    private final Backlog backlog = new Backlog();
    private final CompletableFuture<Void> done;
    private volatile boolean isStopped;
    private volatile long printed;
    private volatile long refused;
    private volatile long passedOver;

    /** The printer returns whether it could print a payload. */
    Printing(Predicate<Backlog.Entry> printer, long wanted) {
        done = CompletableFuture.runAsync(
                () -> print(printer, wanted),
                task -> Thread.ofPlatform().name("gyre-print").daemon().start(task));
    }

    void add(DirectBuffer payload, EndpointData publisher) {
        backlog.add(payload, publisher);
    }

    boolean isDone() {
        return done.isDone();
    }

    /** Waits for the sample in hand, but not for long after a signal, and throws what the printer threw. */
    void stop(Shell shell) {
        isStopped = true;
        shell.waitOf(null).until(this::isDone);
        new Wait(LAST_SAMPLE_GRACE, () -> false).until(this::isDone);
        if (done.isCompletedExceptionally()) {
            throw done.exceptionNow() instanceof RuntimeException e
                    ? e
                    : new IllegalStateException(done.exceptionNow());
        }
    }

    long printed() {
        return printed;
    }

    long refused() {
        return refused;
    }

    /** The samples before the last printed one that the backlog gave up. */
    long passedOver() {
        return passedOver;
    }

    private void print(Predicate<Backlog.Entry> printer, long wanted) {
        long taken = 0;
        long shown = 0;
        while (shown < wanted && !isStopped) {
            Optional<Backlog.Entry> payload = backlog.take();
            if (payload.isPresent()) {
                passedOver = backlog.dropped();
                taken++;
                shown += printer.test(payload.get()) ? 1 : 0;
                printed = shown;
                refused = taken - shown;
            }
        }
    }
}
