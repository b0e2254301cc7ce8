package dev.gyre.internal.participant;

import dev.gyre.internal.agent.Host;
import dev.gyre.internal.runtime.Signal;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Sees that a new endpoint can exchange samples with the others of its participant as soon as it is returned. */
final class LocalMatches {
    /** Only an agent that is not being run takes so long, and then the match is left to settle by itself. */
    private static final long TIMEOUT_NS = 10_000_000_000L;

    private LocalMatches() {}

    /**
     * Discovery has posted the matches to both ends. The writers offer their rings on this thread, the agent attaches
     * the readers, and the writers then see that it has.
     */
    static void settle(LocalParticipant participant, List<LocalWriter<?, ?>> writers) {
        if (writers.isEmpty()) {
            return;
        }
        Host host = participant.host();
        writers.forEach(writer -> writer.rtps.settleMatches(host.clock().nowNs()));
        var hasRun = new AtomicBoolean();
        var signal = new Signal();
        participant.dataCore().execute(() -> {
            hasRun.set(true);
            signal.raise();
        });
        host.await(signal, hasRun::get, TIMEOUT_NS);
        writers.forEach(writer -> writer.rtps.settleMatches(host.clock().nowNs()));
    }
}
