package dev.gyre;

import static dev.gyre.testing.Readings.range;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Within one participant a new endpoint is matched on return, and a sample can be taken when its write returns. */
@Timeout(120)
class LocalDeliveryTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    @ParameterizedTest
    @CsvSource({"SLEEPING, true", "SLEEPING, false", "SPINNING, true", "APPLICATION, true", "APPLICATION, false"})
    void nothingHasToBeWaitedFor(DutyCycle.Mode mode, boolean sharesMemory) {
        try (var participant = open(mode, sharesMemory ? Medium.SHARED_MEMORY : Medium.UDP)) {
            for (Qos qos : List.of(Qos.reliable(), Qos.bestEffort(), KEEP_ALL, KEEP_ALL.transientLocal())) {
                try (var early = reader(participant, qos);
                        var writer = writer(participant, qos);
                        var late = reader(participant, qos)) {
                    assertThat(List.of(early.matched(), writer.matched(), late.matched()))
                            .containsExactly(1, 2, 1);
                    for (long value = 1; value <= 100; value++) {
                        assertThat(writer.write(reading(0, value, 10 * (int) value)))
                                .isEqualTo(WriteResult.WRITTEN);
                        assertThat(takeAll(early)).containsExactly(value);
                        assertThat(late.waitForData(Duration.ZERO)).isTrue();
                        assertThat(takeAll(late)).containsExactly(value);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void aBurstThatIsLongerThanTheRingIsAllThere(DutyCycle.Mode mode) {
        try (var participant = open(mode, Medium.UDP)) {
            for (Qos qos : List.of(Qos.reliable(), KEEP_ALL)) {
                try (var writer = writer(participant, qos);
                        var reader = reader(participant, qos)) {
                    for (int sensor = 1; sensor <= 5000; sensor++) {
                        write(writer, sensor, sensor);
                    }
                    assertThat(takeAll(reader)).hasSize(5000).isEqualTo(range(1, 5000));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void aLateReaderHasADurableHistoryOnReturn(DutyCycle.Mode mode) {
        Qos durable = Qos.reliable().transientLocal();
        try (var participant = open(mode, Medium.UDP)) {
            var writer = writer(participant, durable);
            for (int sensor = 1; sensor <= 1000; sensor++) {
                write(writer, sensor, sensor);
            }
            assertThat(takeAll(reader(participant, durable))).hasSize(1000).isEqualTo(range(1, 1000));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aReaderThatAlsoHasAWriterOnUdpIsNoLater(DutyCycle.Mode mode) {
        ParticipantOptions options = Loopback.options(Medium.UDP);
        try (var participant = Participant.open(options.dutyCycle(Loopback.dutyCycle(mode)));
                var other = Participant.open(options)) {
            var reader = reader(participant, KEEP_ALL);
            var remote = writer(other, KEEP_ALL);
            Loopback.await("the match", () -> !reader.waitForData(Duration.ofMillis(1)) && remote.matched() == 1);
            write(remote, 1, 0);
            assertThat(take(reader, 1)).containsExactly(0L);

            var local = writer(participant, KEEP_ALL);
            for (long value = 1; value <= 100; value++) {
                write(local, 0, value);
                assertThat(takeAll(reader)).containsExactly(value);
            }
            for (int value = 1; value <= 5000; value++) {
                write(local, 0, value);
            }
            assertThat(takeAll(reader)).hasSize(5000).isEqualTo(range(1, 5000));
            reader.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SLEEPING", "APPLICATION"})
    void aListenerMayMakeEndpointsAndUseThemAtOnce(DutyCycle.Mode mode) {
        try (var participant = open(mode, Medium.UDP)) {
            var writer = writer(participant, KEEP_ALL);
            var watched = reader(participant, KEEP_ALL);
            var taken = new CompletableFuture<List<Long>>();
            try (var _ = watched.watch(Status.DataAvailable.class, _ -> {
                if (takeAll(watched).contains(1L)) {
                    var made = reader(participant, KEEP_ALL);
                    write(writer, 0, 2);
                    taken.complete(takeAll(made));
                }
            })) {
                write(writer, 0, 1);
                Loopback.await("the listener", () -> {
                    writer.waitForMatch(3, Duration.ofMillis(1));
                    return taken.isDone();
                });
            }
            assertThat(taken.join()).containsExactly(2L);
        }
    }

    private static Participant open(DutyCycle.Mode mode, Medium medium) {
        return Participant.open(Loopback.options(medium).dutyCycle(Loopback.dutyCycle(mode)));
    }
}
