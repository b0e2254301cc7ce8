package dev.gyre.internal.discovery;

import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Task;
import java.io.UncheckedIOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Applies this participant's own changes on the discovery agent, in order. Nobody will ask for one again, so one that
 * runs out of heap or of descriptors is run again from its start, and each must be safe to repeat.
 */
final class LocalChanges extends Task {
    private static final long RETRY_NS = 100_000_000;

    private final Queue<Runnable> changes = new ConcurrentLinkedQueue<>();
    private final Runnable applyAll = this::applyAll;
    private final ProtocolCore core;

    LocalChanges(ProtocolCore core) {
        this.core = core;
    }

    /** For any thread. */
    void submit(Runnable change) {
        changes.add(change);
        core.execute(applyAll);
    }

    @Override
    protected long run(long nowNs) {
        applyAll();
        return NEVER;
    }

    private void applyAll() {
        core.scheduler().runBy(this, core.nowNs() + RETRY_NS);
        for (Runnable change = changes.peek(); change != null; change = changes.peek()) {
            try {
                change.run();
            } catch (UncheckedIOException e) {
                throw e;
            } catch (RuntimeException e) {
                changes.remove();
                throw e;
            }
            changes.remove();
        }
        core.scheduler().cancel(this);
    }
}
