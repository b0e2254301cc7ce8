package dev.gyre;

import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.testing.Pair;
import dev.gyre.testing.Pulse;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How much a loan with no size lends, and that a closed loan or sample never stands for a later one. */
@Timeout(120)
class LoanLifetimeTest {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll();

    /** Enough for every object behind the handles to be used again many times. */
    private static final int USES = 100;

    @Test
    void aLateSecondCloseOfASampleReleasesNoOther() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            List<Sample<Reading.View>> closed = new ArrayList<>();
            for (long value = 1; value <= USES; value++) {
                pair.send(0, value);
                try (var sample = pair.reader().take()) {
                    closed.forEach(stale -> assertThatIllegalStateException().isThrownBy(stale::close));
                    closed.forEach(stale -> assertThatIllegalStateException().isThrownBy(stale::view));
                    assertThat(checkedValue(sample.view())).isEqualTo(value);
                    closed.add(sample);
                }
            }
        });
    }

    @Test
    void aLateSecondCloseOrPublishOfALoanTouchesNoOther() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            List<Loan<Reading.Builder>> closed = new ArrayList<>();
            for (long value = 1; value <= USES; value++) {
                try (var loan = pair.writer().loan(100)) {
                    loan.builder().copyFrom(reading(0, value, 10));
                    closed.forEach(stale -> assertThatIllegalStateException().isThrownBy(stale::close));
                    closed.forEach(stale -> assertThatIllegalStateException().isThrownBy(stale::publish));
                    assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
                    closed.add(loan);
                }
                assertThat(take(pair.reader(), 1)).containsExactly(value);
            }
        });
    }

    @Test
    void aBoundedTypeNeedsNoSize() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var topic = participant.topic("pulses", Pulse.TYPE);
            var reader = participant.reader(topic, KEEP_ALL);
            try (var loan = participant.writer(topic, KEEP_ALL).loan()) {
                loan.builder().count(7);
                assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
            }
            try (var sample = reader.take()) {
                assertThat(sample.view().count()).isEqualTo(7);
            }
        });
    }

    @Test
    void anUnboundedTypeHasAQuarterMoreThanItsLongestSample() {
        Pair.run(KEEP_ALL, KEEP_ALL, pair -> {
            assertThatIllegalStateException().isThrownBy(pair.writer()::loan).withMessageContaining("loan(maxBytes)");

            assertThat(pair.writer().write(reading(0, 1, 4000))).isEqualTo(WriteResult.WRITTEN);
            assertThat(pair.writer().write(reading(0, 2, 0))).isEqualTo(WriteResult.WRITTEN);
            publish(pair, reading(0, 3, 5000));
            assertThat(take(pair.reader(), 3)).containsExactly(1L, 2L, 3L);
        });
    }

    @Test
    void anUnboundedTypeHasWhatWasReserved() {
        Pair.run(KEEP_ALL.reserve(2, 3100), KEEP_ALL, pair -> {
            publish(pair, reading(0, 1, 3000));
            assertThat(take(pair.reader(), 1)).containsExactly(1L);
        });
    }

    private static void publish(Pair pair, Reading reading) {
        try (var loan = pair.writer().loan()) {
            loan.builder().copyFrom(reading);
            assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
        }
    }
}
