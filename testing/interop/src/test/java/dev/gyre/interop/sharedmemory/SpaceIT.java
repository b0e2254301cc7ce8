package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.DataPath.UDP_NO_SPACE;
import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.interop.sharedmemory.Flow.KEEP_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Life in the 64 MiB of {@code /dev/shm} that Docker gives a container. */
class SpaceIT {
    private static final int DOCKERS_BYTES = 64 << 20;
    private static final int MIB = 1 << 20;

    @RegisterExtension
    final Host host = new Host();

    private final Container docker = new Container(host.network, DOCKERS_BYTES);

    @Test
    void aRecorderOfTwoHundredTopicsAndACameraFitTogether(@TempDir Path directory) {
        Child recorder = docker.start(Commands.gyre("record --all --json -o " + directory.resolve("run.mcap")));
        Child robot = docker.start(Commands.java(RobotMain.class.getName(), ""));
        try {
            assertThat(robot.awaitAnswer("its paths")).isEqualTo("[SHARED_MEMORY]");
            recorder.signal("TERM");
            recorder.awaitExit();

            int messages = RobotMain.FRAMES * (1 + RobotMain.TOPICS * RobotMain.SAMPLES_PER_FRAME);
            assertThat(recorder.remainingAnswers().getLast()).contains("\"messages\":" + messages, "\"lost\":0");
            // A match that had left shared memory for a moment would have been logged.
            assertThat(List.of(robot.log(), recorder.log()))
                    .allMatch(log -> !log.toString().contains("UDP"));
        } finally {
            robot.kill();
            recorder.kill();
        }
    }

    @Test
    void aBurstsSpaceGoesBackWhenTheTopicIsIdle() {
        Node writer = host.start(docker).open().writer(KEEP_ALL);
        Node reader = host.start(docker).open().reader(KEEP_ALL, Habit.SLEEPING);
        writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY);
        reader.pause();
        writer.write(KEEP_ALL, 6, MIB).awaitCommands();
        assertThat(docker.usedBytes()).isGreaterThan(6 * MIB);

        reader.resume();
        reader.awaitEveryFrame(KEEP_ALL, writer);
        eventually(() -> assertThat(docker.usedBytes()).isLessThan(MIB));
    }

    @Test
    void aMatchThatFoundNoSpaceReturnsWhenThereIs() throws IOException {
        docker.fill();
        Node writer = host.start(docker).open().writer(KEEP_ALL);
        List<Node> readers = List.of(
                host.start(docker).open().reader(KEEP_ALL, Habit.POLLING),
                host.start(docker).open().reader(KEEP_ALL, Habit.HANDING_OVER));
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, UDP_NO_SPACE));
        writer.startTraffic(10_000);

        docker.unfill();
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY));
        docker.fill();
        writer.write(KEEP_ALL, 1, FrameWriter.MAX_SIZE);
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, UDP_NO_SPACE));
        docker.unfill();
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY));

        writer.write(KEEP_ALL, 1, FrameWriter.MAX_SIZE).stopTraffic();
        readers.forEach(reader -> reader.awaitEveryFrame(KEEP_ALL, writer));
    }
}
