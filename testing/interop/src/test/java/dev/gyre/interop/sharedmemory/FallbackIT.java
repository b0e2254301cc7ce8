package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.DataPath.UDP_NO_SPACE;
import static dev.gyre.DataPath.UDP_OTHER_CONTAINER;
import static dev.gyre.DataPath.UDP_OTHER_USER;
import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.interop.sharedmemory.Flow.KEEP_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Where memory cannot be shared, samples go by UDP and both sides say why. */
@Execution(ExecutionMode.CONCURRENT)
class FallbackIT {
    private static final int ALICE = 61_001;
    private static final int BOB = 61_002;
    private static final int CAROL = 61_003;
    private static final int ROBOTS = 61_000;
    private static final int SMALL_TMPFS_BYTES = 64 << 20;

    @RegisterExtension
    final Host host = new Host();

    @Test
    void usersKeepTheirMemoryToThemselvesAndSoDoesRoot() {
        List<Node> nodes = List.of(host.start(), host.startAs(ALICE, ROBOTS), host.startAs(BOB, ROBOTS));

        assertAllExchangeFrames(nodes, (writer, reader) -> writer == reader ? SHARED_MEMORY : UDP_OTHER_USER);
    }

    @Test
    void usersWhoNameTheSameGroupShareMemory() throws IOException {
        Node alice = host.startAs(ALICE, ROBOTS).group(ROBOTS);
        Node bob = host.startAs(BOB, ROBOTS).group(ROBOTS);
        Node outsider = host.startAs(CAROL, CAROL).group(CAROL);

        assertAllExchangeFrames(
                List.of(alice, bob, outsider),
                (writer, reader) -> (writer == outsider) == (reader == outsider) ? SHARED_MEMORY : UDP_OTHER_USER);

        Path file = host.container.path(alice.file(KEEP_ALL));
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
        assertThat(Files.getAttribute(file, "unix:gid")).isEqualTo(ROBOTS);
    }

    @Test
    void anotherContainerMeansUdp() {
        List<Node> nodes = List.of(host.start(), host.start(new Container(host.network)));

        assertAllExchangeFrames(nodes, (writer, reader) -> writer == reader ? SHARED_MEMORY : UDP_OTHER_CONTAINER);
    }

    @Test
    void aTmpfsThatIsFullFromTheStartMeansUdp() throws IOException {
        var full = new Container(host.network, 1 << 20);
        full.fill();

        assertAllExchangeFrames(
                List.of(host.start(full), host.start(full)),
                (writer, reader) -> writer == reader ? SHARED_MEMORY : UDP_NO_SPACE);
    }

    @Test
    void aTmpfsThatFillsInMidStreamLosesNothing() throws IOException {
        var small = new Container(host.network, SMALL_TMPFS_BYTES);
        Node writer = host.start(small).open().writer(KEEP_ALL).reader(KEEP_ALL, Habit.POLLING);
        Node holding = host.start(small).open().reader(KEEP_ALL, Habit.HANDING_OVER);
        Node behind = host.start(small).open().reader(KEEP_ALL, Habit.SLEEPING);
        List<Node> readers = List.of(writer, holding, behind);
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY));
        writer.startTraffic(10_000);
        awaitMoreFrames(writer, behind);

        // One reader has frames waiting in its ring when the writer finds no room for a frame of a new size.
        behind.pause();
        awaitMoreFrames(writer, holding);
        small.fill();
        writer.sprint(Duration.ofMillis(20))
                .write(KEEP_ALL, 1, FrameWriter.MAX_SIZE)
                .awaitCommands();
        behind.resume();

        // A participant's own readers need no file.
        readers.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, reader == writer ? SHARED_MEMORY : UDP_NO_SPACE));
        awaitMoreFrames(writer, holding);
        writer.stopTraffic();
        readers.forEach(reader -> reader.awaitEveryFrame(KEEP_ALL, writer));
    }

    private static void awaitMoreFrames(Node writer, Node reader) {
        long written = writer.written(KEEP_ALL);
        eventually(() -> assertThat(reader.received(KEEP_ALL, writer).last()).isGreaterThan(written + 20));
    }

    /** Each node writes and reads, and each pair must be on its path and pass every frame. */
    private static void assertAllExchangeFrames(List<Node> nodes, BiFunction<Node, Node, DataPath> path) {
        nodes.forEach(node -> node.open().writer(KEEP_ALL).reader(KEEP_ALL, Habit.SLEEPING));
        for (Node writer : nodes) {
            nodes.forEach(reader -> writer.awaitPath(KEEP_ALL, reader, path.apply(writer, reader)));
            writer.write(KEEP_ALL, 20, 100).write(KEEP_ALL, 2, 1_000_000);
            nodes.forEach(reader -> reader.awaitEveryFrame(KEEP_ALL, writer));
        }
    }
}
