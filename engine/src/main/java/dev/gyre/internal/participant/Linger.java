package dev.gyre.internal.participant;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The wait of closing writers for their readers, which lasts as long as one of those makes progress. The writers take
 * each step together, so one that is stuck costs no other.
 */
final class Linger {
    private static final long MAX_STANDSTILL_NS = TimeUnit.SECONDS.toNanos(1);

    /** Progress short of delivery raises no signal, so the wait looks for it this often. */
    private static final long STEP_NS = MAX_STANDSTILL_NS / 10;

    private final Clock clock;
    private long progressNs;

    private Linger(Clock clock) {
        this.clock = clock;
        this.progressNs = clock.nowNs();
    }

    /** An interrupt from before the close, which is how many programs stop, does not cut it short. */
    static void await(List<LocalWriter<?, ?>> writers, Clock clock) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            var linger = new Linger(clock);
            Map<LocalWriter<?, ?>, List<Slot>> farewells = new LinkedHashMap<>();
            writers.forEach(writer -> farewells.put(writer, writer.beginClosing()));
            farewells.values().removeIf(List::isEmpty);
            try {
                if (!farewells.isEmpty()) {
                    writers.forEach(LocalWriter::flush);
                    // A disposal may take the place of its instance's last sample.
                    linger.awaitDelivery(List.copyOf(farewells.keySet()), MAX_STANDSTILL_NS / 2);
                }
            } finally {
                farewells.forEach(LocalWriter::writeFarewells);
            }
            linger.awaitDelivery(writers, MAX_STANDSTILL_NS);
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void awaitDelivery(List<LocalWriter<?, ?>> writers, long maxStandstillNs) {
        Map<LocalWriter<?, ?>, Long> lastSns = new LinkedHashMap<>();
        writers.forEach(writer -> lastSns.put(writer, writer.askForAcknowledgments()));
        Map<LocalWriter<?, ?>, Long> advances = new LinkedHashMap<>();
        writers.forEach(writer -> advances.put(writer, writer.rtps.advances()));
        long leftNs = progressNs + maxStandstillNs - clock.nowNs();
        while (!lastSns.isEmpty() && leftNs > 0 && !Thread.currentThread().isInterrupted()) {
            long endNs = clock.nowNs() + Math.min(leftNs, STEP_NS);
            lastSns.entrySet()
                    .removeIf(last -> last.getKey().waitForDelivery(last.getValue(), endNs - clock.nowNs())
                            || last.getKey().rtps.isClosed());
            for (LocalWriter<?, ?> writer : lastSns.keySet()) {
                Long count = writer.rtps.advances();
                progressNs = count.equals(advances.put(writer, count)) ? progressNs : clock.nowNs();
            }
            leftNs = progressNs + maxStandstillNs - clock.nowNs();
        }
        progressNs = lastSns.isEmpty() ? clock.nowNs() : progressNs;
    }
}
