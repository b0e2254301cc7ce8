package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.DataPath.UDP_OTHER_VENDOR;
import static dev.gyre.DataPath.UDP_TURNED_OFF;
import static dev.gyre.internal.testbed.Retry.eventually;
import static dev.gyre.interop.sharedmemory.Flow.KEEP_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Program;
import dev.gyre.interop.PeerBuild;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** One writer serves readers on every path at once. */
@Execution(ExecutionMode.CONCURRENT)
class MixedReadersIT {
    @RegisterExtension
    final Host host = new Host();

    @Test
    void eachReaderGetsEachSampleExactlyOnce() {
        Node writer = host.start().open().writer(KEEP_ALL).reader(KEEP_ALL, Habit.SLEEPING);
        Node sharing = host.start().open().reader(KEEP_ALL, Habit.HANDING_OVER);
        Node onUdp = host.start().udpOnly().open().reader(KEEP_ALL, Habit.SLEEPING);
        Program cyclone = startCycloneReader();
        eventually(() -> assertThat(writer.writerPaths(KEEP_ALL)).containsValue(UDP_OTHER_VENDOR));
        writer.awaitPath(KEEP_ALL, writer, SHARED_MEMORY);
        writer.awaitPath(KEEP_ALL, sharing, SHARED_MEMORY);
        writer.awaitPath(KEEP_ALL, onUdp, UDP_TURNED_OFF);

        writer.write(KEEP_ALL, 300, 10).write(KEEP_ALL, 4, FrameWriter.MAX_SIZE).write(KEEP_ALL, 300, 5_000);

        List.of(writer, sharing, onUdp).forEach(reader -> reader.awaitEveryFrame(KEEP_ALL, writer));
        List<String> numbers = LongStream.rangeClosed(1, writer.written(KEEP_ALL))
                .mapToObj(Long::toString)
                .toList();
        cyclone.await("every frame", _ -> cyclone.output().lines().count() >= numbers.size());
        assertThat(cyclone.output().lines()).isEqualTo(numbers);
    }

    private Program startCycloneReader() {
        Path build = PeerBuild.run("frames", """
                idlc "$1/types/frame.idl"
                gcc -O -I. frame.c "$1/peers/cyclone_frames.c" -lddsc -o cyclone""");
        String configuration = "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK;
        return host.network.start(
                List.of("env", configuration, build.resolve("cyclone").toString(), KEEP_ALL.name()));
    }
}
