package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Loopback;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a new JVM needs to run Gyre. */
@Timeout(120)
class JvmOptionsTest {
    @Test
    void aMissingOptionIsNamed() throws IOException {
        assertThat(run()).contains("GyreException", "--add-opens java.base/jdk.internal.misc=ALL-UNNAMED");
    }

    @Test
    void theTwoDocumentedOptionsAreEnoughForSilence() throws IOException {
        assertThat(run("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "--enable-native-access=ALL-UNNAMED"))
                .doesNotContain("Exception", "Unsafe", "restricted method")
                .endsWith("closed");
    }

    private static String run(String... options) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    static final class Main {
        static void main() {
            for (boolean sharesMemory : List.of(true, false)) {
                try (var participant = Participant.open(Loopback.options().sharedMemory(sharesMemory))) {
                    var reader = reader(participant, Qos.reliable());
                    write(writer(participant, Qos.reliable()), 0, 1);
                    assertThat(take(reader, 1)).containsExactly(1L);
                }
            }
            System.out.print("closed");
        }
    }
}
