package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.DataPath.UDP_OTHER_CONTAINER;
import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.interop.sharedmemory.Flow.KEEP_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A writer's file lasts as long as its process, and no longer. */
@Execution(ExecutionMode.CONCURRENT)
class FilesIT {
    private static final int STATUS_TERMINATED = 128 + 15;

    @RegisterExtension
    final Host host = new Host();

    @Test
    void aFileIsPrivateAndEachCleanExitRemovesIt() throws IOException {
        Node closing = startWriter();
        Node exiting = startWriter();
        Node terminated = startWriter();
        assertFilesAreThoseOf(closing, exiting, terminated);
        assertThat(Files.getPosixFilePermissions(host.container.path(closing.file(KEEP_ALL))))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        // Paused, the others cannot sweep up after the one that goes.
        exiting.pause();
        terminated.pause();
        closing.closeParticipant().awaitCommands();
        assertFilesAreThoseOf(exiting, terminated);

        exiting.resume();
        assertThat(exiting.exit()).isZero();
        assertFilesAreThoseOf(terminated);

        terminated.resume();
        assertThat(terminated.terminate()).isEqualTo(STATUS_TERMINATED);
        assertThat(host.container.files()).isEmpty();
    }

    @Test
    void theFileOfADeadProcessIsSweptWhenAParticipantOpensOrCloses() throws IOException {
        Node first = startWriter();
        Node second = startWriter();
        Node sweeper = host.start();
        assertFilesAreThoseOf(first, second);

        second.pause();
        first.kill();
        assertFilesAreThoseOf(first, second);
        sweeper.open();
        eventually(() -> assertFilesAreThoseOf(second));

        // The sweeper never heard the paused one, so it cannot lose it.
        second.kill();
        Files.createFile(host.container.path("unrelated"));
        sweeper.closeParticipant().awaitCommands();
        assertThat(host.container.files()).containsExactly("unrelated");
    }

    @Test
    void aDeadPeersFileIsSweptAndUnmapped() {
        Node writer = host.start().lease(Host.SHORT_LEASE).open().writer(KEEP_ALL);
        Node reader = host.start().open().reader(KEEP_ALL, Habit.SLEEPING);
        writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY);
        eventually(() -> assertThat(Resources.of(reader).sharedFiles()).containsExactly(writer.file(KEEP_ALL)));

        writer.kill();

        eventually(this::assertFilesAreThoseOf);
        eventually(() -> assertThat(Resources.of(reader).sharedFiles()).isEmpty());
    }

    @Test
    void aLiveMatchSurvivesTheDeletionOfItsFile() throws IOException {
        Node writer = startWriter();
        Node reader = host.start().open().reader(KEEP_ALL, Habit.HANDING_OVER);
        Node late = host.start().open();
        writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY);
        reader.awaitEveryFrame(KEEP_ALL, writer.write(KEEP_ALL, 10, 100));

        Files.delete(host.container.path(writer.file(KEEP_ALL)));

        // Larger frames make the file grow, and the reader map more of it.
        reader.awaitEveryFrame(KEEP_ALL, writer.write(KEEP_ALL, 10, FrameWriter.MAX_SIZE));
        assertThat(writer.writerPaths(KEEP_ALL)).containsEntry(reader.name(), SHARED_MEMORY);
        assertThat(reader.readerPaths(KEEP_ALL)).containsEntry(writer.name(), SHARED_MEMORY);

        writer.awaitPath(KEEP_ALL, late.reader(KEEP_ALL, Habit.SLEEPING), UDP_OTHER_CONTAINER);
        assertThat(late.awaitCaughtUp(KEEP_ALL, writer.write(KEEP_ALL, 10, 100)).count())
                .isEqualTo(10);
    }

    /** Its own reader makes sure that the file is in use. */
    private Node startWriter() {
        return host.start().open().writer(KEEP_ALL).reader(KEEP_ALL, Habit.HANDING_OVER);
    }

    private void assertFilesAreThoseOf(Node... writers) {
        List<String> expected =
                List.of(writers).stream().map(writer -> writer.file(KEEP_ALL)).toList();
        assertThat(host.container.writersFiles()).containsExactlyInAnyOrderElementsOf(expected);
    }
}
