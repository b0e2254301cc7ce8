package dev.gyre;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sample's age counts from when it reached the host, whoever drains it and however late. */
@Timeout(120)
class AgeTest {
    private static final Qos ALL = Qos.reliable().keepAll();

    @Test
    void aSampleThatWaitedForAPausedReaderIsAsOldAsItsWait() {
        Pair.run(ALL, ALL, pair -> {
            pair.simulation().pause(pair.subscriber(), true);
            pair.send(0, 1);
            pair.advance(599);
            pair.send(0, 2);
            pair.advance(399);
            pair.simulation().pause(pair.subscriber(), false);
            pair.advance(1);

            assertThat(agesMs(pair.reader())).containsExactly(1001L, 401L);
        });
    }

    @Test
    void aSampleThatWaitedForRoomInItsRingIsAsOldAsItsWrite() {
        Pair.runOver(Medium.SHARED_MEMORY, Qos.reliable(), Qos.reliable(), pair -> {
            pair.simulation().pause(pair.subscriber(), true);
            write(pair.writer(), 0, LongStream.rangeClosed(1, 1000).toArray());
            pair.advance(1000);
            pair.simulation().pause(pair.subscriber(), false);
            pair.advance(100);

            assertThat(pair.reader().readLatest((view, info) -> {
                        assertThat(view.value()).isEqualTo(1000);
                        assertThat(Math.round(info.ageNs() / 1e6)).isEqualTo(1100);
                    }))
                    .isTrue();
        });
    }

    @Test
    void aSampleThatWaitedForRoomInTheHistoryKeepsItsAge() {
        Pair.run(ALL, ALL.maxSamples(1), pair -> {
            pair.send(0, 1, 2);
            pair.advance(999);
            assertThat(agesMs(pair.reader(), 1)).containsExactly(1000L);
            pair.advance(100);
            assertThat(agesMs(pair.reader())).containsExactly(1100L);
        });
    }

    @Test
    void historyReachesALateReaderWhenItIsSent() {
        Simulation.run(simulation -> {
            write(writer(simulation.participant(), ALL.transientLocal()), 0, 1);
            simulation.advanceMillis(5000);
            var reader = reader(simulation.participant(), ALL.transientLocal());

            assertThat(reader.waitForData(Readings.PATIENCE)).isTrue();
            assertThat(agesMs(reader).getFirst()).isLessThan(100);
        });
    }

    /** Without the kernel's stamps a sample may be taken for older than it is, but never for younger. */
    @ParameterizedTest
    @CsvSource({"UDP,SOCKET", "UDP,IO_URING", "UDP,NIO", "SHARED_MEMORY,AUTO"})
    void anApplicationThatIsHeldUpSeesWhenEachSampleCame(Medium medium, UdpTransport transport)
            throws InterruptedException {
        ParticipantOptions options =
                transport == UdpTransport.AUTO ? Loopback.options(medium) : Loopback.options(medium, transport);
        try (var sender = Participant.open(options);
                var receiver = Participant.open(options.dutyCycle(DutyCycle.application()))) {
            var writer = writer(sender, Qos.bestEffort());
            var reader = reader(receiver, Qos.bestEffort());
            Loopback.await(
                    "the match",
                    () -> receiver.poll() == 0
                            && writer.waitForMatch(1, Duration.ZERO)
                            && !writer.paths().containsValue(DataPath.PENDING));
            Thread.sleep(100);
            write(writer, 0, 1);
            long writtenNs = System.nanoTime();
            Thread.sleep(300);
            assertThat(reader.waitForData(Readings.PATIENCE)).isTrue();
            long waitedNs = System.nanoTime() - writtenNs;

            assertThat(reader.readLatest((_, info) -> {
                        assertThat(info.ageNs()).isGreaterThan(waitedNs - 50_000_000);
                        if (transport != UdpTransport.NIO) {
                            assertThat(info.receptionTimestampNs()).isGreaterThan(info.sourceTimestampNs() - 1_000_000);
                        }
                    }))
                    .isTrue();
        }
    }

    @Test
    void withoutStampsALoopThatFindsADatagramInEveryPollStillSeesFreshSamples() throws InterruptedException {
        ParticipantOptions options = Loopback.options(Medium.UDP, UdpTransport.NIO);
        try (var sender = Participant.open(options);
                var receiver = Participant.open(options.dutyCycle(DutyCycle.application()))) {
            var writer = writer(sender, Qos.bestEffort());
            var reader = reader(receiver, Qos.bestEffort());
            Loopback.await("the match", () -> receiver.poll() == 0 && writer.waitForMatch(1, Duration.ZERO));
            long[] writtenNs = new long[30];
            for (int i = 0; i < writtenNs.length; i++) {
                writtenNs[i] = System.nanoTime();
                write(writer, 0, i);
                Thread.sleep(5);
                receiver.poll();
            }

            assertThat(reader.readLatest((view, info) ->
                            assertThat(info.ageNs()).isLessThan(System.nanoTime() - writtenNs[(int) view.value() - 2])))
                    .isTrue();
        }
    }

    private static List<Long> agesMs(DataReader<Reading.View> reader) {
        return agesMs(reader, Integer.MAX_VALUE);
    }

    private static List<Long> agesMs(DataReader<Reading.View> reader, int limit) {
        List<Long> ages = new ArrayList<>();
        reader.poll((_, info) -> ages.add(Math.round(info.ageNs() / 1e6)), limit);
        return ages;
    }
}
