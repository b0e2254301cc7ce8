package dev.gyre.internal.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each test has a thread of its own to spoil, and checks it against what /proc says. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SchedulingTest {
    // Fields of /proc/thread-self/stat.
    private static final int NICE = 19;
    private static final int PROCESSOR = 39;
    private static final int RT_PRIORITY = 40;
    private static final int POLICY = 41;

    @BeforeEach
    void requireLinux() {
        assumeTrue(
                Linux.unavailableReason().isEmpty(),
                () -> Linux.unavailableReason().orElseThrow());
    }

    @Test
    void pinsAThreadAndFreesItsChildren() {
        String original = allowedCpus();
        int cpu = stat(PROCESSOR);
        Scheduling.pinTo(cpu);

        assertThat(inChild(() -> {}, SchedulingTest::allowedCpus)).isEqualTo("" + cpu);
        assertThat(inChild(Scheduling::ordinary, SchedulingTest::allowedCpus)).isEqualTo(original);
        assertThat(inChild(() -> Scheduling.background(5), SchedulingTest::allowedCpus))
                .isEqualTo(original);
        assertThat(allowedCpus()).isEqualTo("" + cpu);
    }

    @Test
    void namesTheCpusThatThereAre() {
        for (int cpu : new int[] {-1, 8191, Integer.MAX_VALUE}) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> Scheduling.pinTo(cpu))
                    .withMessageContainingAll("CPU " + cpu, "no such CPU", "choose one of {");
        }
    }

    @Test
    void makesAThreadRealTimeAndItsChildrenOrdinary() {
        try {
            Scheduling.realTime(3);
        } catch (IllegalStateException e) {
            assertThat(e).hasMessageContaining("RLIMIT_RTPRIO");
            abort(e.getMessage());
        }
        assertThat(stat(POLICY)).isEqualTo(1);
        assertThat(stat(RT_PRIORITY)).isEqualTo(3);
        assertThat(inChild(Scheduling::ordinary, () -> stat(POLICY))).isZero();
        assertThat(inChild(() -> Scheduling.background(5), () -> stat(POLICY))).isZero();
    }

    @Test
    void refusesAPriorityOutOfRange() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Scheduling.realTime(100))
                .withMessageContaining("1 to 99");
    }

    @Test
    void raisesTheNiceValueOfOneThreadAndNeverLowersIt() {
        int original = stat(NICE);
        assumeTrue(original < 19, "the tests already run at the highest nice value");
        assertThat(inChild(() -> Scheduling.background(original + 1), () -> stat(NICE)))
                .isEqualTo(original + 1);
        assertThat(inChild(() -> Scheduling.background(original - 1), () -> stat(NICE)))
                .isEqualTo(original);
        assertThat(stat(NICE)).isEqualTo(original);
    }

    private static <T> T inChild(Runnable change, Supplier<T> observation) {
        Supplier<T> task = () -> {
            change.run();
            return observation.get();
        };
        return CompletableFuture.supplyAsync(task, Thread.ofPlatform()::start).join();
    }

    private static String allowedCpus() {
        return read("status")
                .split("Cpus_allowed_list:\t", 2)[1]
                .lines()
                .findFirst()
                .orElseThrow();
    }

    /** The second field, the name, may hold spaces. */
    private static int stat(int field) {
        String stat = read("stat");
        return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[field - 3]);
    }

    private static String read(String file) {
        try {
            return Files.readString(Path.of("/proc/thread-self", file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
