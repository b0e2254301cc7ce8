package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class IdleTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** This counts the processor time of Gyre's own threads and of one that waits, so other load on the machine does not change it. */
    @ParameterizedTest
    @EnumSource
    void anIdleParticipantUsesUnderOnePercentOfACore(Medium medium) throws InterruptedException {
        ParticipantOptions options = Loopback.options(medium);
        Set<Thread> before = Loopback.gyreThreads("gyre-");
        try (var participant = Participant.open(options);
                var peer = Participant.open(options)) {
            var reader = reader(participant, Qos.reliable());
            var writer = writer(peer, Qos.reliable());
            awaitMatch(writer, 1);
            medium.checkCarries(writer);
            write(writer, 0, 1);
            assertThat(take(reader, 1)).containsExactly(1L);
            Thread.ofPlatform().name("gyre-waiter").daemon().start(() -> reader.waitForData(Duration.ofDays(1)));
            long[] threads = Loopback.newThreadIds("gyre-", before).toArray();
            assertThat(threads).hasSize(5);
            Thread.sleep(Duration.ofSeconds(1));

            Duration idle = Duration.ofSeconds(3);
            long startNs = LongStream.of(THREADS.getThreadCpuTime(threads)).sum();
            Thread.sleep(idle);
            assertThat(Duration.ofNanos(
                            LongStream.of(THREADS.getThreadCpuTime(threads)).sum() - startNs))
                    .isLessThan(idle.dividedBy(100));
        }
    }
}
