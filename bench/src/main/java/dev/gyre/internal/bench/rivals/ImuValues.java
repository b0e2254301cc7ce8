package dev.gyre.internal.bench.rivals;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** What every {@code Imu} sample holds, besides its number in the stamp's seconds. imu.hpp has the same values. */
public final class ImuValues {
    /** In XCDR1, with the encapsulation header. */
    public static final int LENGTH = 324;

    static final int NANOSEC = 500_000_000;
    static final String FRAME_ID = "imu_link";
    static final double X = 0.1;
    static final double Y = 0.2;
    static final double Z = 0.3;
    static final double W = 0.9;
    static final int COVARIANCE_LENGTH = 9;
    static final double[] COVARIANCE = {1, 0.1, 0.2, 0.1, 2, 0.3, 0.2, 0.3, 3};

    private static final long SUM = NANOSEC
            + bits(W)
            + 3
                    * DoubleStream.concat(DoubleStream.of(X, Y, Z), Arrays.stream(COVARIANCE))
                            .mapToLong(ImuValues::bits)
                            .sum();

    private ImuValues() {}

    /** Readers add up bits, since a chain of floating-point additions would add to both sides of a ratio. */
    static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    /** The sum is of the nanoseconds and all 37 doubles, so no member can be left unwritten or unread. */
    static void check(boolean hasFrameId, long sum) {
        if (!hasFrameId || sum != SUM) {
            throw new IllegalStateException("An Imu sample has other values than were written");
        }
    }
}
