package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.PATIENCE;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DutyCycle;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.UdpTransport;
import dev.gyre.WriteResult;
import dev.gyre.internal.transport.TransportKind;
import dev.gyre.testing.Loopback;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LeakTest {
    @Test
    void aThousandParticipantsLeaveNothingBehind(@TempDir Path directory) {
        try (var child = Holdings.start(Main.class, directory)) {
            assertThat(child.awaitSuccess().output()).contains("1000 prefixes");
        }
        assertThat(directory).isEmptyDirectory();
    }

    static final class Main {
        private static final int WARM_UP_LIVES = 48;
        private static final int LIVES = 1000;
        private static final List<UdpTransport> TRANSPORTS = Stream.of(TransportKind.values())
                .filter(kind -> kind.unavailableReason().isEmpty())
                .map(kind -> UdpTransport.valueOf(kind.name()))
                .toList();

        static void main(String[] args) throws InterruptedException {
            ParticipantOptions options = Loopback.options().sharedMemoryDirectory(Path.of(args[0]));
            for (int life = 0; life < WARM_UP_LIVES; life++) {
                live(options, life);
            }
            Holdings before = Holdings.settled();
            Set<Guid> prefixes = new HashSet<>();
            for (int life = 0; life < LIVES; life++) {
                prefixes.add(live(options, life));
            }
            before.awaitReturn();
            System.out.println(prefixes.size() + " prefixes");
        }

        /** It closes with listeners, a sample taken, and another still in both histories. */
        private static Guid live(ParticipantOptions options, int life) {
            Participant participant = Participant.open(options.sharedMemory(life % 2 == 0)
                    .dutyCycle(life / 2 % 2 == 0 ? DutyCycle.sleeping() : DutyCycle.application())
                    .transport(TRANSPORTS.get(life / 4 % TRANSPORTS.size())));
            try (participant) {
                Qos qos = Qos.reliable().transientLocal();
                var reader = reader(participant, qos);
                var writer = writer(participant, qos);
                participant.watch(BuiltinTopic.PARTICIPANT, _ -> {});
                reader.watch(Status.DataAvailable.class, _ -> {});
                assertThat(writer.write(reading(0, life, 3000))).isEqualTo(WriteResult.WRITTEN);
                assertThat(writer.write(reading(1, life, 10))).isEqualTo(WriteResult.WRITTEN);
                assertThat(reader.waitForData(PATIENCE)).isTrue();
                reader.take().close();
            }
            assertThat(participant.metrics().count(Counter.ERRORS)).isZero();
            return participant.guid();
        }
    }
}
