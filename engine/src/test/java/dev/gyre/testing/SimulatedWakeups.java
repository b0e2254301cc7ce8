package dev.gyre.testing;

import dev.gyre.Guid;
import dev.gyre.internal.runtime.Wakeups;
import java.util.Map;

/** A participant's count of news, in the heap. Nothing sleeps in a simulation, so there are no futexes. */
final class SimulatedWakeups implements Wakeups, Wakeups.Remote {
    private final Map<Guid, SimulatedWakeups> all;
    private int news;

    SimulatedWakeups(Map<Guid, SimulatedWakeups> all, Guid participant) {
        this.all = all;
        all.put(participant, this);
    }

    @Override
    public int news() {
        return news;
    }

    @Override
    public Remote open(Guid participant) {
        return all.get(participant);
    }

    @Override
    public void wake(int requests) {
        news += (requests & NEWS) == 0 ? 0 : 1;
    }

    @Override
    public void close() {}
}
