package dev.gyre.internal.participant;

import static dev.gyre.testing.Medium.SHARED_MEMORY;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Qos;
import dev.gyre.Selector;
import dev.gyre.testing.Pair;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatchUpTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    /** A few samples before it begin a run. */
    @ParameterizedTest
    @CsvSource({"poll, 0", "poll, 5", "take, 0", "take, 5", "read, 0", "read, 5"})
    void aSampleThatWasWaitedForIsFoundThoughACommandHasClaimedTheIntake(String call, int before) {
        Pair.runOver(SHARED_MEMORY, KEEP_ALL, KEEP_ALL, pair -> {
            var reader = pair.reader();
            pair.advance(1000);
            for (long value = 1; value <= before; value++) {
                write(pair.writer(), 0, value);
                assertThat(takeAll(reader)).containsExactly(value);
            }
            write(pair.writer(), 0, 100);
            assertThat(reader.waitForData(Duration.ZERO)).isTrue();

            ((LocalReader<?>) reader).presenter.intake.execute(() -> {});

            switch (call) {
                case "poll" -> assertThat(reader.poll((_, _) -> {}, 9)).isOne();
                case "read" ->
                    assertThat(reader.read(Selector.all(), (_, _) -> {}, 9)).isOne();
                default -> {
                    try (var sample = reader.take()) {
                        assertThat(sample).isNotNull();
                    }
                }
            }
        });
    }
}
