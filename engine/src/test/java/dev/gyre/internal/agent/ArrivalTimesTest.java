package dev.gyre.internal.agent;

import static dev.gyre.internal.transport.DatagramHandler.NO_STAMP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.runtime.Clock;
import org.junit.jupiter.api.Test;

class ArrivalTimesTest {
    private static final long MS = 1_000_000;
    private static final long EPOCH_NS = 1_000_000 * MS;

    private boolean isSteady = true;

    private final ArrivalTimes arrivals = new ArrivalTimes(new Clock() {
        @Override
        public long nowNs() {
            return 100 * MS;
        }

        @Override
        public long epochNs(long monotonicNs) {
            return EPOCH_NS + monotonicNs;
        }

        @Override
        public boolean isSteadySince(long monotonicNs) {
            return isSteady;
        }
    });

    @Test
    void aStampIsBelievedAsFarAsItIsPossible() {
        assertThat(arrivals.of(EPOCH_NS + 150 * MS, 200 * MS)).isEqualTo(150 * MS);
        assertThat(arrivals.of(EPOCH_NS + 50 * MS, 200 * MS)).isEqualTo(100 * MS);
        assertThat(arrivals.of(EPOCH_NS + 250 * MS, 200 * MS)).isEqualTo(200 * MS);
    }

    @Test
    void onlyAPollThatIsKnownToHaveCaughtUpMakesLaterDatagramsYounger() {
        arrivals.onPolled(1, 16, 200 * MS);
        assertThat(arrivals.of(NO_STAMP, 300 * MS)).isEqualTo(100 * MS);
        arrivals.onPolled(16, 16, 300 * MS);
        assertThat(arrivals.of(NO_STAMP, 400 * MS)).isEqualTo(100 * MS);
        arrivals.onPolled(1, 16, 400 * MS);
        assertThat(arrivals.of(NO_STAMP, 500 * MS)).isEqualTo(400 * MS);
        assertThat(arrivals.of(EPOCH_NS + 150 * MS, 500 * MS)).isEqualTo(150 * MS);
    }

    @Test
    void acrossAStepOfTheClockADatagramIsAsOldAsItCanBe() {
        isSteady = false;
        assertThat(arrivals.of(EPOCH_NS + 199 * MS, 200 * MS)).isEqualTo(100 * MS);
        arrivals.onWoken(180 * MS);
        assertThat(arrivals.of(EPOCH_NS + 199 * MS, 200 * MS)).isEqualTo(180 * MS);
    }
}
