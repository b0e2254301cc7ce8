package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Datagram;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Simulation;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What matching costs in datagrams, each of which wakes a thread. */
class DiscoveryTrafficTest {
    private static final int ENDPOINTS = 40;

    /** Holding some back would save datagrams, and lose the samples that are written meanwhile. */
    @Test
    void eachEndpointOfABurstIsAnnouncedAtOnce() {
        Simulation.run(simulation -> {
            Participant publisher = simulation.participant();
            Participant listener = simulation.participant();
            simulation.advanceMillis(5000);

            for (int made = 1; made <= 3; made++) {
                writer(publisher, Qos.reliable());
                simulation.advanceMillis(1);

                assertThat(listener.discovered(BuiltinTopic.PUBLICATION)).hasSize(made);
            }
        });
    }

    @Test
    void ringsAreAgreedWithoutRepeatsWhileAPeerIsBusy() {
        Simulation.runOver(Medium.SHARED_MEMORY, simulation -> {
            Participant publisher = simulation.participant();
            Participant subscriber = simulation.participant();
            var readers = Stream.generate(() -> reader(subscriber, Qos.reliable()))
                    .limit(ENDPOINTS)
                    .toList();
            simulation.advanceMillis(5000);
            var writer = writer(publisher, Qos.reliable());
            simulation.pause(subscriber, true);
            simulation.advanceMillis(1);
            int dataPort = publisher.discovered(BuiltinTopic.PARTICIPANT).stream()
                    .filter(peer -> peer.guid().equals(subscriber.guid()))
                    .findFirst()
                    .orElseThrow()
                    .unicastLocators()
                    .getFirst()
                    .getPort();
            AtomicInteger offers =
                    count(simulation, datagram -> datagram.destination().port() == dataPort);

            simulation.advanceMillis(50);
            assertThat(offers).hasValue(0);

            simulation.pause(subscriber, false);
            simulation.advanceMillis(5);
            assertThat(writer.paths().values()).hasSize(ENDPOINTS).containsOnly(DataPath.SHARED_MEMORY);
            assertThat(readers).allSatisfy(reader -> assertThat(reader.paths()).containsValue(DataPath.SHARED_MEMORY));
        });
    }

    private static AtomicInteger count(Simulation simulation, Predicate<Datagram> counts) {
        var datagrams = new AtomicInteger();
        simulation.drop(datagram -> {
            datagrams.addAndGet(counts.test(datagram) ? 1 : 0);
            return false;
        });
        return datagrams;
    }
}
