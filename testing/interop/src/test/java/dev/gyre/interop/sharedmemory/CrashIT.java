package dev.gyre.interop.sharedmemory;

import static dev.gyre.internal.testbed.Retry.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Isolated;

/** Writers and readers are killed, paused and restarted at random, while the readers check every frame. */
@Isolated("Its signals must find their victims at work")
class CrashIT {
    private static final int KILLS = Integer.getInteger("gyre.kills", 24);
    private static final long SEED = Long.getLong("gyre.seed", 1);
    private static final int ROUNDS_PER_REPORT = 10;

    private static final int HOARDED_SIZE = 1_000_000;

    /**
     * A round's batch, the one that it replaces, one whose holder has yet to be proved dead, and one for overheads. If
     * dead readers kept their holds, each round would add a batch.
     */
    private static final long MAX_HOARDED_FILE_BYTES = 4L * Flow.DEPTH * HOARDED_SIZE;

    /** What one reader may hold in place. A busy writer's file stays far below it, unless slots or rings leak. */
    private static final long MAX_BUSY_FILE_BYTES = 256 << 20;

    /** A reader maps its ring, and maps the file again each time that it has doubled. */
    private static final int MAX_MAPPINGS_PER_FILE = 10;

    /** A reader that is matched again keeps its old ring open while it holds frames from it. */
    private static final int SPARE_DESCRIPTORS = 8;

    @RegisterExtension
    final Host host = new Host();

    private final SplittableRandom random = new SplittableRandom(SEED);
    private final Cast cast = new Cast(host, random.split());

    @Test
    void survivorsSeeNoTornSampleNoHangAndNoLeak() {
        System.out.printf("Replay with -Dgyre.seed=%d -Dgyre.kills=%d%n", SEED, KILLS);
        var mayhem = new Mayhem(cast, random);
        cast.awaitRecovery();
        replaceTheHoardedFrames();
        Map<Node, Resources> atFirst = Map.of(
                cast.node(Role.VETERAN_WRITER), Resources.of(cast.node(Role.VETERAN_WRITER)),
                cast.node(Role.VETERAN_READER), Resources.of(cast.node(Role.VETERAN_READER)));

        for (int round = 0; mayhem.kills() < KILLS; round++) {
            mayhem.strike(round);
            cast.awaitRecovery();
            replaceTheHoardedFrames();
            assertFilesAreBounded();
            atFirst.forEach(this::awaitNothingLeftOfTheDead);
            assertThat(Resources.of(cast.node(Role.VETERAN_READER)).mappings())
                    .hasSizeLessThan(MAX_MAPPINGS_PER_FILE * cast.files().size());
            if (mayhem.kills() >= KILLS || round % ROUNDS_PER_REPORT == ROUNDS_PER_REPORT - 1) {
                report(mayhem);
            }
        }

        cast.running(Role::writes).forEach(Node::stopTraffic);
        for (Node node : cast.running(_ -> true)) {
            assertThat(node.closeParticipant().exit()).isZero();
        }
        assertThat(host.container.files()).isEmpty();
        host.nodes().forEach(this::assertEachGapHasItsOutage);
    }

    /** Nothing follows the last of them, so this also fails if a sleeping reader is not woken. */
    private void replaceTheHoardedFrames() {
        Node writer = cast.node(Role.VETERAN_WRITER).write(Flow.HOARDED, Flow.DEPTH, HOARDED_SIZE);
        cast.running(Role::reads).forEach(reader -> reader.awaitCaughtUp(Flow.HOARDED, writer));
    }

    private void assertFilesAreBounded() {
        eventually(() -> assertThat(host.container.writersFiles()).containsExactlyInAnyOrderElementsOf(cast.files()));
        Node writer = cast.node(Role.VETERAN_WRITER);
        assertThat(host.container.sizeOf(writer.file(Flow.HOARDED)))
                .as("the size of the hoarded frames' file")
                .isLessThan(MAX_HOARDED_FILE_BYTES);
        for (Flow flow : Cast.BUSY_FLOWS) {
            assertThat(host.container.sizeOf(writer.file(flow)))
                    .as("the size of the file of %s", flow)
                    .isLessThan(MAX_BUSY_FILE_BYTES);
        }
    }

    private void awaitNothingLeftOfTheDead(Node veteran, Resources atFirst) {
        eventually(() -> {
            Resources now = Resources.of(veteran);
            assertThat(now.sharedFiles()).as("the files of %s", veteran).isSubsetOf(cast.files());
            assertThat(now.descriptors()).hasSizeLessThan(atFirst.descriptors().size() + SPARE_DESCRIPTORS);
        });
    }

    private void report(Mayhem mayhem) {
        Node writer = cast.node(Role.VETERAN_WRITER);
        long frames = Cast.BUSY_FLOWS.stream()
                .map(flow -> cast.node(Role.VETERAN_READER).received(flow, writer))
                .mapToLong(Received::count)
                .sum();
        List<Long> mebibytes = Stream.of(Flow.values())
                .map(flow -> host.container.sizeOf(writer.file(flow)) >> 20)
                .toList();
        System.out.printf("%s; %d frames between the veterans; files of %s MiB%n", mayhem, frames, mebibytes);
    }

    /** A keep-all reader may have one gap for each time that it or the writer lost the other and met it again. */
    private void assertEachGapHasItsOutage(Node reader) {
        List<String> gaps = reader.process.log().stream()
                .filter(line -> line.startsWith("gap "))
                .toList();
        Map<List<String>, Long> countsByFlowAndWriter = gaps.stream()
                .collect(groupingBy(gap -> List.of(gap.split(" ", -1)).subList(1, 3), counting()));
        countsByFlowAndWriter.forEach((flowAndWriter, count) -> {
            Node writer = host.nodes().stream()
                    .filter(node -> node.isNamed(flowAndWriter.getLast()))
                    .findAny()
                    .orElseThrow();
            assertThat(count)
                    .as("the gaps of %s among those of %s: %s", flowAndWriter, reader, gaps)
                    .isLessThanOrEqualTo(reunions(reader, writer) + reunions(writer, reader));
        });
    }

    private static int reunions(Node node, Node peer) {
        return Math.max(0, Collections.frequency(node.process.log(), "met " + peer.name()) - 1);
    }
}
