package dev.gyre.internal.ros2.parameter;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells one parameter's listeners of its changes, one at a time and in order. No lock is held around a listener, which
 * could deadlock with the program's own: a thread that finds another telling leaves its change to that one.
 *
 * @param <T> the value
 */
final class Listeners<T> {
    /** If changes keep coming faster than the listeners take them, the oldest are skipped. */
    private static final int MAX_WAITING = 1024;

    private record Change<T>(T value, Thread maker) {}

    private final List<Consumer<? super T>> listeners = new CopyOnWriteArrayList<>();
    private final Queue<Change<T>> waiting = new ArrayDeque<>();
    private @Nullable Thread teller;

    void add(Consumer<? super T> listener) {
        listeners.add(listener);
    }

    /** Call it under the lock that orders the changes. */
    synchronized void enqueue(T value) {
        if (waiting.size() == MAX_WAITING) {
            waiting.remove();
        }
        waiting.add(new Change<>(value, Thread.currentThread()));
    }

    /** Hands over what listeners throw, apart for this thread's changes and for those that it tells for others. */
    void tell(Consumer<RuntimeException> onOwnFailure, Consumer<RuntimeException> onOthersFailure) {
        if (!claim()) {
            return;
        }
        try {
            for (Change<T> change = nextOrRelease(); change != null; change = nextOrRelease()) {
                for (Consumer<? super T> listener : listeners) {
                    try {
                        listener.accept(change.value);
                    } catch (RuntimeException e) {
                        (change.maker.equals(Thread.currentThread()) ? onOwnFailure : onOthersFailure).accept(e);
                    }
                }
            }
        } finally {
            release();
        }
    }

    private synchronized boolean claim() {
        if (teller != null) {
            return false;
        }
        teller = Thread.currentThread();
        return true;
    }

    /** In one step, or a change that came between the two would be left untold. */
    private synchronized @Nullable Change<T> nextOrRelease() {
        if (waiting.isEmpty()) {
            release();
        }
        return waiting.poll();
    }

    private synchronized void release() {
        if (Thread.currentThread().equals(teller)) {
            teller = null;
        }
    }
}
