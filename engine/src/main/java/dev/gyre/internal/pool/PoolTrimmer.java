package dev.gyre.internal.pool;

import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import java.util.List;

/** Has a participant's pools give back their idle memory. The discovery agent runs it, so no sample waits for that. */
public final class PoolTrimmer extends Task {
    private static final long TICK_NS = 1_000_000_000;

    private final List<SlotPool> pools = new ArrayList<>();

    public synchronized void add(SlotPool pool) {
        pools.add(pool);
    }

    public synchronized void remove(SlotPool pool) {
        pools.remove(pool);
    }

    @Override
    protected synchronized long run(long nowNs) {
        for (int i = 0; i < pools.size(); i++) {
            pools.get(i).trim();
        }
        return nowNs + TICK_NS;
    }
}
