package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ParticipantsTest {
    @Test
    void noLeaseRunsOutWhileThePeersNewsWaitsInTheSocketOfAStarvedAgent() {
        Simulation.run(simulation -> {
            Participant starved =
                    simulation.participant(ParticipantOptions.defaults().leaseDuration(Duration.ofHours(1)));
            simulation.participant();
            var chatty = new ScriptedPeer(simulation, 0x0199, false);
            simulation.advanceMillis(5000);

            simulation.pause(starved, true);
            for (int i = 0; i < 100; i++) {
                chatty.sendBytes(ScriptedPeer.DISCOVERY_SOCKET, new byte[20]);
            }
            simulation.advanceMillis(15_000);
            simulation.pause(starved, false);
            long cycles = simulation.cycles();
            simulation.runUntil(() -> simulation.cycles() > cycles, 1_000_000);
            simulation.pause(starved, true);
            simulation.advanceMillis(500);
            simulation.pause(starved, false);
            simulation.advanceMillis(1000);

            assertThat(starved.metrics().count(Counter.LEASES_EXPIRED)).isZero();
        });
    }
}
