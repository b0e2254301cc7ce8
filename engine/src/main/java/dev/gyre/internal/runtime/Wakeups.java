package dev.gyre.internal.runtime;

import dev.gyre.Guid;
import org.jspecify.annotations.Nullable;

/**
 * How participants on one host wake each other with no datagram. A reader sets the bits of its requests in a ring, and
 * the writer that next adds to the ring clears them and acts on them.
 */
public interface Wakeups {
    /** Asks for a datagram, which wakes whichever thread sleeps on the reader's data socket. */
    int AGENT = 1 << 31;

    /** Asks for {@link #news()} to change: the reader has stopped looking at an idle ring. */
    int NEWS = 1 << 30;

    /** Each of these bits asks to wake the thread that sleeps on one of the futexes of the reader's participant. */
    int THREADS = NEWS - 1;

    /** The one of those that is kept for the thread that also sleeps on the data socket. */
    int RUNNER = NEWS >> 1;

    /** For a participant that neither wakes nor is woken in this way. */
    Wakeups NONE = new Wakeups() {
        @Override
        public int news() {
            return 0;
        }

        @Override
        public @Nullable Remote open(Guid participant) {
            return null;
        }
    };

    /** Another participant, as one of this one's writers wakes it. */
    interface Remote {
        /** Acts on the {@link #NEWS} and {@link #THREADS} bits. It neither blocks nor allocates. */
        void wake(int requests);

        /** Call it once. */
        void close();
    }

    /** A count that writers change when they act on {@link #NEWS}. It is one load with acquire, for any thread. */
    int news();

    /** Null if the participant cannot be reached in this way. A writer then answers every request with a datagram. */
    @Nullable
    Remote open(Guid participant);
}
