package dev.gyre.internal.transport;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * Holds descriptors and native memory until they are closed and their last user has left. A call that races a close
 * therefore touches neither unmapped memory nor a descriptor that has been reused.
 */
final class Lifetime {
    private static final int CLOSED = Integer.MIN_VALUE;

    /** The number of users, with {@link #CLOSED} as the top bit. */
    private final AtomicInteger state = new AtomicInteger();

    private final Deque<Runnable> releases = new ArrayDeque<>();
    private final String name;

    Lifetime(String name) {
        this.name = name;
    }

    /** Builds an owner of resources, and releases those that it has acquired if it fails halfway. */
    static <T> T build(String name, Function<Lifetime, T> constructor) {
        Lifetime lifetime = new Lifetime(name);
        try {
            return constructor.apply(lifetime);
        } catch (RuntimeException | Error e) {
            lifetime.close();
            throw e;
        }
    }

    /** Adds a release while the owner is being built. Releases run in reverse order. */
    void atEnd(Runnable release) {
        releases.push(release);
    }

    void enter() {
        if (!tryEnter()) {
            throw new IllegalStateException("the " + name + " is closed");
        }
    }

    boolean tryEnter() {
        for (int users = state.get(); users >= 0; users = state.get()) {
            if (state.compareAndSet(users, users + 1)) {
                return true;
            }
        }
        return false;
    }

    void exit() {
        if (state.decrementAndGet() == CLOSED) {
            release();
        }
    }

    /** Refuses new users. The resources go now, or else when the last user leaves. */
    void close() {
        if (state.getAndUpdate(users -> users | CLOSED) == 0) {
            release();
        }
    }

    private void release() {
        Runnable release = releases.poll();
        if (release != null) {
            try {
                release.run();
            } finally {
                release();
            }
        }
    }
}
