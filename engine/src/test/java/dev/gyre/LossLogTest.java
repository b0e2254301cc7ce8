package dev.gyre;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.LogCapture;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Pair;
import dev.gyre.testing.Reading;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loss that the user did not choose shows in the log. */
class LossLogTest {
    private static final Qos ALL = Qos.reliable().keepAll();

    @Test
    void aWriteWaitsATenthOfASecondForRoomAndRefusalsAreLoggedWithTheirCount() {
        Pair.run(ALL.maxSamples(1), ALL, pair -> {
            try (var log = new LogCapture()) {
                pair.simulation().stall(pair.subscriber(), true);
                write(pair.writer(), 0, 1);
                long startNs = pair.simulation().nowNs();
                for (int i = 0; i < 23; i++) {
                    assertThat(pair.writer().write(reading(0, 2, 0))).isEqualTo(WriteResult.BACK_PRESSURED);
                }
                assertThat(Duration.ofNanos(pair.simulation().nowNs() - startNs).toMillis())
                        .isEqualTo(2300);
                assertThat(log.containing("A writer on topic \"readings\" has refused"))
                        .hasSize(1);

                pair.writer().close();
                assertThat(log.containing("has refused 23 writes")).hasSize(1);
            }
        });
    }

    @Test
    void aRefusedLoanIsLoggedOnlyIfItIsGivenUp() {
        Pair.run(ALL.maxSamples(1).maxBlockingTime(Duration.ZERO), ALL, pair -> {
            try (var log = new LogCapture()) {
                write(pair.writer(), 0, 1);
                try (var loan = pair.writer().loan(64)) {
                    assertThat(loan.publish()).isEqualTo(WriteResult.BACK_PRESSURED);
                    pair.advance(1000);
                    assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
                }
                try (var loan = pair.writer().loan(64)) {
                    assertThat(loan.publish()).isEqualTo(WriteResult.BACK_PRESSURED);
                    pair.advance(1000);
                    assertThat(log.containing("has refused")).isEmpty();
                }
                pair.advance(1000);
                assertThat(log.containing("has refused 1 writes")).hasSize(1);
            }
        });
    }

    @Test
    void whatADurableKeepAllWriterNoLongerHasForLateReadersIsCountedAndLogged() {
        Simulation.run(simulation -> {
            try (var log = new LogCapture()) {
                var writer = writer(simulation.participant(), ALL.transientLocal());
                write(writer, 0, LongStream.rangeClosed(1, 20_000).toArray());
                var reader = reader(simulation.participant(), ALL.transientLocal());

                assertThat(take(reader, 20_000)).isEqualTo(range(11_809, 20_000));
                assertThat(writer.metrics().count(Counter.SAMPLES_EVICTED)).isEqualTo(11_808);
                assertThat(log.containing("has dropped 11808 samples that late readers"))
                        .hasSize(1);
            }
        });
    }

    @Test
    void samplesFromAClockThatIsBehindAreLoggedAsExpiredOnArrivalUnlessTheReaderIgnoresLifespans() {
        Pair.run(ALL.lifespan(Duration.ofSeconds(10)), ALL, pair -> {
            try (var log = new LogCapture()) {
                var observer = reader(pair.subscriber(), ALL.ignoreLifespan(true));
                awaitMatch(pair.writer(), 2);
                pair.simulation().stepWallClock(pair.publisher(), Duration.ofSeconds(-15));
                pair.send(0, 1, 2);
                pair.advance(1000);

                assertThat(takeAll(pair.reader())).isEmpty();
                assertThat(pair.count(Counter.SAMPLES_EXPIRED_ON_ARRIVAL)).isEqualTo(2);
                assertThat(log.containing("has dropped 2 samples whose lifespan had ended"))
                        .singleElement()
                        .asString()
                        .contains("clocks");
                assertThat(takeAll(observer)).containsExactly(1L, 2L);
            }
        });
    }

    @Test
    void whatIsLostWhileTheJvmExitsIsStillLogged() throws IOException {
        assertThat(ChildJvm.run(ClosesInAHook.class, ChildJvm.GYRES_OPTIONS)).contains("has refused 1 writes");
    }

    static final class ClosesInAHook {
        private ClosesInAHook() {}

        public static void main(String[] args) {
            Logger.getLogger("").info("Logging is set up");
            var participant = Participant.open(Loopback.options());
            var writer = writer(participant, ALL.maxInstances(1));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                Loopback.await("logging to end", () -> Logger.getLogger("").getHandlers().length == 0);
                write(writer, 1, 1);
                System.out.println(writer.write(reading(2, 2, 0)));
                participant.close();
            }));
        }
    }

    /** The first byte count leaves the key unreadable, and the second only the rest. */
    @ParameterizedTest
    @ValueSource(ints = {4, 12})
    void theFirstMalformedSampleOfEachWriterIsLoggedWithItsCause(int length) {
        Simulation.runOver(Medium.UDP, simulation -> {
            try (var log = new LogCapture()) {
                var reader = reader(simulation.participant(), Qos.bestEffort().keepAll());
                byte[] cut = Arrays.copyOf(ScriptedPeer.serialize(reading(0, 0, 0)), length);
                var decoder = Reading.TYPE.newDecoder();
                assertThat(decoder.bind(new UnsafeBuffer(cut), 0, length)).isFalse();
                for (int writers = 1; writers <= 2; writers++) {
                    var peer = ScriptedPeer.announced(simulation);
                    peer.announceEndpoint(ScriptedPeer.WRITER, _ -> {});
                    peer.sendData(1);
                    peer.send(message -> ScriptedPeer.data(message, ScriptedPeer.WRITER, 2, cut));
                    peer.send(message -> ScriptedPeer.data(message, ScriptedPeer.WRITER, 3, cut));
                    assertThat(takeAll(reader)).containsExactly(1L);
                    simulation.advanceMillis(1000);

                    assertThat(reader.metrics().count(Counter.SAMPLES_MALFORMED))
                            .isEqualTo(2L * writers);
                    assertThat(log.containing("is not a valid")).hasSize(writers);
                    assertThat(log.containing("is not a valid").getLast())
                            .contains(
                                    "sample 2 of writer " + peer.guid().withEntityId(ScriptedPeer.WRITER),
                                    decoder.cause());
                }
            }
        });
    }
}
