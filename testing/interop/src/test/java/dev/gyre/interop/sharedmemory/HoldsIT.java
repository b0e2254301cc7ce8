package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.interop.sharedmemory.Flow.KEEP_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the samples that a reader holds when it, or their writer, is killed or paused. */
@Execution(ExecutionMode.CONCURRENT)
class HoldsIT {
    private static final int HELD = 24;
    private static final int SIZE = 250_000;
    private static final List<Long> FIRST_FRAMES =
            LongStream.rangeClosed(1, HELD).boxed().toList();

    /** Long enough to last through a busy moment while the first frames pass. */
    private static final Duration LEASE = Duration.ofSeconds(2);

    /** At this pace a writer has over ten seconds to find a reader dead before another has all that it may hold. */
    private static final Duration FRAME_INTERVAL = Duration.ofMillis(40);

    @RegisterExtension
    final Host host = new Host();

    @Test
    void aSampleInHandOutlivesItsWriterAndItsFileAndItsReader() {
        Node writer = host.start().lease(LEASE).open().writer(KEEP_ALL);
        Node reader = host.start().open().hoarder(KEEP_ALL, HELD);
        handOverTheFirstFrames(writer, reader);

        writer.kill();
        eventually(() -> assertThat(reader.readerPaths(KEEP_ALL)).isEmpty());
        eventually(() -> assertThat(host.container.writersFiles()).isEmpty());

        assertThat(reader.hoarded()).isEqualTo(FIRST_FRAMES);
        assertThat(reader.closeParticipant().hoarded()).isEqualTo(FIRST_FRAMES);
    }

    @ParameterizedTest(name = "unmatched before its death: {0}")
    @ValueSource(booleans = {false, true})
    void aDeadReadersHoldsComeBack(boolean isUnmatchedFirst) {
        Node writer = host.start().open().writer(KEEP_ALL);
        Node doomed = host.start().lease(LEASE).open().hoarder(KEEP_ALL, HELD);
        Node successor = host.start().open();
        handOverTheFirstFrames(writer, doomed);
        if (isUnmatchedFirst) {
            doomed.pause();
            writer.awaitUnmatched(KEEP_ALL, doomed);
        }

        doomed.kill();
        writer.awaitUnmatched(KEEP_ALL, doomed);
        writer.awaitPath(KEEP_ALL, successor.hoarder(KEEP_ALL, DataReader.MAX_HELD_SAMPLES - 1), SHARED_MEMORY);

        // The successor keeps every frame, so the file can be smaller than all of them only if slots were reused.
        while (host.container.sizeOf(writer.file(KEEP_ALL)) >= writer.written(KEEP_ALL) * SIZE) {
            assertThat(writer.written(KEEP_ALL)).as("frames with no reuse").isLessThan(DataReader.MAX_HELD_SAMPLES);
            Await.sleep(FRAME_INTERVAL);
            successor.awaitCaughtUp(KEEP_ALL, writer.write(KEEP_ALL, 1, SIZE));
        }
        assertThat(successor.readerCount(KEEP_ALL, Counter.SAMPLES_COPIED)).isZero();
    }

    @Test
    void aPausedReaderIsUnmatchedButKeepsWhatItHolds() {
        Node writer = host.start().open().writer(KEEP_ALL);
        Node paused = host.start().lease(LEASE).open().hoarder(KEEP_ALL, DataReader.MAX_HELD_SAMPLES - 1);
        Node other = host.start().open().reader(KEEP_ALL, Habit.SLEEPING);
        writer.awaitPath(KEEP_ALL, other, SHARED_MEMORY);
        handOverTheFirstFrames(writer, paused);

        // More than the writer's history and all that may be in flight, in frames that fit the held slots.
        paused.pause();
        writer.write(KEEP_ALL, (96 << 20) / SIZE, SIZE);
        other.awaitEveryFrame(KEEP_ALL, writer);
        assertThat(writer.writerPaths(KEEP_ALL)).containsOnlyKeys(other.name());

        // Each of the first frames is verified again, when newer ones displace it or else at the end.
        paused.resume();
        writer.awaitPath(KEEP_ALL, paused, SHARED_MEMORY);
        paused.awaitCaughtUp(KEEP_ALL, writer.write(KEEP_ALL, 1, SIZE));
        eventually(() -> assertThat(paused.hoarded()).endsWith(writer.written(KEEP_ALL)));
    }

    private static void handOverTheFirstFrames(Node writer, Node reader) {
        writer.awaitPath(KEEP_ALL, reader, SHARED_MEMORY);
        writer.write(KEEP_ALL, HELD, SIZE);
        eventually(() -> assertThat(reader.hoarded()).isEqualTo(FIRST_FRAMES));
        assertThat(reader.readerCount(KEEP_ALL, Counter.SAMPLES_COPIED)).isZero();
    }
}
