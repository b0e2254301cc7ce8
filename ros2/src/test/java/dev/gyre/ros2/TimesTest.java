package dev.gyre.ros2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0, 0",
        "1700000000123456789, 1700000000, 123456789",
        "-1, -1, 999999999",
        "-1700000000, -2, 300000000",
        "2147483647999999999, 2147483647, 999999999",
        "-2147483648000000000, -2147483648, 0"
    })
    void nanosecondsCountForwardFromSignedSeconds(long ns, int sec, int nanosec) {
        var time = Times.time(Instant.EPOCH.plusNanos(ns));
        var duration = Times.duration(Duration.ofNanos(ns));

        assertThat(new int[] {time.sec, time.nanosec, duration.sec, duration.nanosec})
                .containsExactly(sec, nanosec, sec, nanosec);
        assertThat(Times.toInstant(time)).isEqualTo(Instant.ofEpochSecond(sec, nanosec));
        assertThat(Times.toDuration(duration)).isEqualTo(Duration.ofSeconds(sec, nanosec));
    }

    @Test
    void nanosecondsAreUnsigned() {
        var time = Times.time(0);
        time.nanosec = -1;

        assertThat(Times.toNanos(time)).isEqualTo(0xffff_ffffL);
    }

    @Test
    void whatDoesNotFitIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Times.time(Instant.parse("2038-01-19T03:14:08Z")));
        assertThatIllegalArgumentException().isThrownBy(() -> Times.time(Instant.MAX));
        assertThatIllegalArgumentException().isThrownBy(() -> Times.duration(Long.MIN_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> Times.duration(Duration.ofSeconds(Long.MAX_VALUE)));
    }
}
