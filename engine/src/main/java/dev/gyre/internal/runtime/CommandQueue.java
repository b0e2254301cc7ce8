package dev.gyre.internal.runtime;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Commands from any thread to the owner of some state. None may be lost, so the queue itself refuses none: it adds to a
 * backlog, and discovery takes in nothing new while that is high.
 */
public final class CommandQueue {
    /** A command that is run again from its start, before any later one, if it runs out of heap. */
    @FunctionalInterface
    public interface Repeatable extends Runnable {}

    /** An MPSC queue's consumer spins on a producer that is half done, and with real-time priority keeps it from ending. */
    private final Queue<Runnable> commands = new ConcurrentLinkedQueue<>();

    private final AtomicInteger backlog;
    private volatile @Nullable Runnable unfinished;

    public CommandQueue(AtomicInteger backlog) {
        this.backlog = backlog;
    }

    public void add(Runnable command) {
        commands.add(command);
        backlog.incrementAndGet();
    }

    public boolean isEmpty() {
        return commands.isEmpty() && unfinished == null;
    }

    public int runAll() {
        int ran = 0;
        for (Runnable command = next(); command != null; command = next()) {
            try {
                command.run();
            } catch (OutOfMemoryError e) {
                unfinished = command instanceof Repeatable ? command : null;
                throw e;
            }
            ran++;
        }
        return ran;
    }

    private @Nullable Runnable next() {
        Runnable command = unfinished;
        if (command != null) {
            unfinished = null;
            return command;
        }
        command = commands.poll();
        if (command != null) {
            backlog.decrementAndGet();
        }
        return command;
    }
}
