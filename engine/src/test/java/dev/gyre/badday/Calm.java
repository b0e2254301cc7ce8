package dev.gyre.badday;

import static org.assertj.core.api.Assertions.fail;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.testing.Faults;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Mends the network, and waits until every reader has heard the last number of each of its writers. */
final class Calm {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Longer than a departed writer is kept, and than a reader's time-based filter holds a sample. */
    private static final int QUIET_MILLIS = 200;

    private final Simulation simulation;
    private final Fleet fleet;

    Calm(Simulation simulation, Fleet fleet) {
        this.simulation = simulation;
        this.fleet = fleet;
    }

    void restore() {
        simulation.faults(Faults.NONE);
        simulation.advanceMillis(QUIET_MILLIS);
        // A lease that the storm has used up may run out only now, and a reader then misses the last sample.
        await("a pause in the expiries", "the leases", this::tryReachEveryReader);
    }

    /** Returns false if a lease ran out once all had matched. */
    private boolean tryReachEveryReader() {
        for (Source source : fleet.sources) {
            var readers = fleet.sinks.stream().filter(source::matches).map(sink -> sink.reader);
            awaitMatches(source, source.writer, readers);
        }
        for (Sink sink : fleet.sinks) {
            var writers = fleet.sources.stream().filter(source -> source.matches(sink));
            awaitMatches(sink, sink.reader, writers.map(source -> source.writer));
        }
        long expiredBefore = leasesExpired();
        drain();
        for (Source source : fleet.sources) {
            await("room", source, () -> source.write(0, 0));
            source.writer.flush();
        }
        drain();
        return leasesExpired() == expiredBefore;
    }

    private long leasesExpired() {
        return fleet.hosts.stream()
                .mapToLong(host -> host.metrics().count(Counter.LEASES_EXPIRED))
                .sum();
    }

    private void awaitMatches(Object owner, Endpoint endpoint, Stream<? extends Endpoint> peers) {
        Set<Guid> expected = peers.map(Endpoint::guid).collect(Collectors.toSet());
        await("just the matches " + expected, owner, () -> {
            Map<Guid, DataPath> paths = endpoint.paths();
            return paths.keySet().equals(expected) && !paths.containsValue(DataPath.PENDING);
        });
    }

    private void drain() {
        for (Source source : fleet.sources) {
            await("acknowledgments", source, () -> source.writer.waitForAcknowledgments(Duration.ZERO));
        }
        do {
            simulation.advanceMillis(QUIET_MILLIS);
        } while (takeAll() > 0);
    }

    private void await(String what, Object owner, BooleanSupplier condition) {
        long endNs = simulation.nowNs() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (simulation.nowNs() > endNs) {
                fail("Waited in vain for %s of %s", what, owner);
            }
            takeAll();
            simulation.advanceMillis(50);
        }
    }

    private int takeAll() {
        return fleet.sinks.stream()
                .mapToInt(sink -> sink.take(Integer.MAX_VALUE))
                .sum();
    }
}
