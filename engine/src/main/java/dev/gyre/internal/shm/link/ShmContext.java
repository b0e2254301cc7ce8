package dev.gyre.internal.shm.link;

import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.SharedMemory;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What one agent's matches in shared memory have in common. */
public final class ShmContext {
    /**
     * When a ring's offer, or the question for one, is first repeated. Each end speaks as it learns of the match, so the later
     * one is always heard, and only a full socket calls for a repeat.
     */
    static final long FIRST_REPEAT_NS = 80_000_000;

    public final AgentContext agent;

    final ActiveIntakes intakes = new ActiveIntakes();
    final LocalOffers localOffers = new LocalOffers();

    /** As {@link Wakeups#news()}, from this participant's own writers. */
    private final AtomicInteger localNews = new AtomicInteger();

    /** The agent's count of its intakes' feeds. */
    int rings;

    private Wakeups wakeups = Wakeups.NONE;
    private @Nullable SharedMemory memory;
    private Executor background = Runnable::run;
    private Runnable fallbackListener = () -> {};

    public ShmContext(AgentContext agent) {
        this.agent = agent;
    }

    /**
     * Lets readers open writers' files. Call it before the agent starts.
     *
     * @param executor opens them, since that makes system calls
     * @param onFallback runs on any thread when a match falls to UDP, and must not block
     */
    public void share(SharedMemory files, Executor executor, Runnable onFallback) {
        memory = files;
        background = executor;
        fallbackListener = onFallback;
    }

    /** Call it before the agent starts. */
    public void wakeWith(Wakeups participantsWakeups) {
        wakeups = participantsWakeups;
    }

    public Wakeups wakeups() {
        return wakeups;
    }

    /** For the agent: drains the rings that it is watching, and returns the number of frames. */
    public int cycle(long nowNs) {
        return intakes.cycle(nowNs);
    }

    /** For the agent: asks those rings for doorbells, and returns when it must look at them all the same. */
    public long prepareToSleep(long nowNs) {
        return intakes.prepareToSleep(nowNs);
    }

    /** For the agent: whether any reader is fed by a ring. */
    public boolean hasRings() {
        return rings > 0;
    }

    public void onFallback() {
        fallbackListener.run();
    }

    /** Changes when a writer adds to a ring that its reader has stopped looking at. */
    int news() {
        return wakeups.news() + localNews.get();
    }

    void onLocalNews() {
        localNews.incrementAndGet();
    }

    void offload(Runnable work) {
        background.execute(work);
    }

    SharedMemory memory() {
        return Objects.requireNonNull(memory);
    }
}
