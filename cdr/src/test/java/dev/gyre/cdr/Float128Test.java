package dev.gyre.cdr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Float128Test {
    @ParameterizedTest
    @CsvSource({
        "3fff000000000000, 0, 1.0",
        "c000400000000000, 0, -2.5",
        "8000000000000000, 0, -0.0",
        "3ffb999999999999, a000000000000000, 0.1",
        "3bcd000000000000, 0, 4.9E-324",
        "7fff000000000000, 0, Infinity",
        "7fff800000000000, 0, NaN"
    })
    void aDoubleIsHeldExactly(String high, String low, double value) {
        assertThat(Float128.of(value)).isEqualTo(ofBits(high, low)).hasToString(String.valueOf(value));
    }

    @ParameterizedTest
    @CsvSource({
        "3fff000000000000, 0800000000000000, 1.0",
        "3fff000000000000, 0800000000000001, 1.0000000000000002",
        "3fff000000000000, 1800000000000000, 1.0000000000000004",
        "3bcc000000000000, 0, 0.0",
        "3bcc000000000000, 1, 4.9E-324",
        "43feffffffffffff, f800000000000000, Infinity",
        "7ffe000000000000, 0, Infinity",
        "0, 1, 0.0"
    })
    void aTieIsRoundedToEven(String high, String low, double nearest) {
        assertThat(ofBits(high, low).doubleValue()).isEqualTo(nearest);
    }

    @Test
    void roundingAgreesWithTheJdksOfTheDigits() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < 1000; i++) {
            long exponent = 16383L + (i % 2 == 0 ? random.nextInt(-1080, -1020) : random.nextInt(-1020, 1026));
            var value =
                    Float128.ofBits((random.nextLong() & 0x8000_ffff_ffff_ffffL) | exponent << 48, random.nextLong());
            assertThat(value.doubleValue()).isEqualTo(Double.parseDouble(value.toString()));
            assertThat(Float128.of(value.doubleValue()).doubleValue()).isEqualTo(value.doubleValue());
        }
    }

    private static Float128 ofBits(String high, String low) {
        return Float128.ofBits(Long.parseUnsignedLong(high, 16), Long.parseUnsignedLong(low, 16));
    }
}
