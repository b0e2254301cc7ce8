package dev.gyre.cdr;

import java.io.Serial;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * IDL's {@code long double}, which is IEEE 754's binary128. It keeps every bit, and has no arithmetic: use {@link
 * #doubleValue}. Two are equal if their bits are.
 */
public final class Float128 extends Number {
    public static final Float128 ZERO = new Float128(0, 0);

    @Serial
    private static final long serialVersionUID = 1;

    private static final int BIAS = 16383;
    private static final int NOT_FINITE = 0x7fff;
    private static final int FRACTION_BITS = 112;
    private static final int HIGH_FRACTION_BITS = FRACTION_BITS - Long.SIZE;
    private static final long HIGH_FRACTION = (1L << HIGH_FRACTION_BITS) - 1;
    private static final int DOUBLE_FRACTION_BITS = Double.PRECISION - 1;

    /** The bits of a double's fraction that do not fit the high half. */
    private static final int SPILLED_BITS = DOUBLE_FRACTION_BITS - HIGH_FRACTION_BITS;

    /** Enough to tell any two values apart. */
    private static final MathContext DIGITS = new MathContext(36);

    /** The sign, the exponent and the first 48 bits of the fraction. */
    private final long high;

    /** The rest of the fraction. */
    private final long low;

    private Float128(long high, long low) {
        this.high = high;
        this.low = low;
    }

    /** The value that has these 128 bits, of which the sign is the first. */
    public static Float128 ofBits(long high, long low) {
        return new Float128(high, low);
    }

    /** Exactly this value. */
    public static Float128 of(double value) {
        long sign = Double.doubleToRawLongBits(value) & Long.MIN_VALUE;
        if (value == 0) {
            return new Float128(sign, 0);
        }
        int scale = Math.abs(value) < Double.MIN_NORMAL ? Double.PRECISION : 0;
        double normal = scale == 0 ? value : Math.scalb(value, scale);
        long exponent = Double.isFinite(value) ? Math.getExponent(normal) - scale + BIAS : NOT_FINITE;
        long bits = Double.doubleToRawLongBits(normal);
        return new Float128(
                sign | exponent << HIGH_FRACTION_BITS | (bits >>> SPILLED_BITS & HIGH_FRACTION),
                bits << (Long.SIZE - SPILLED_BITS));
    }

    /** The {@link #doubleValue} of these bits, with no object made. */
    public static double toDouble(long high, long low) {
        // The fraction is cut to 60 bits, of which the last tells whether anything is lost.
        int kept = 60;
        int fromLow = kept - HIGH_FRACTION_BITS;
        long fraction =
                (high & HIGH_FRACTION) << fromLow | low >>> (Long.SIZE - fromLow) | (low << fromLow != 0 ? 1 : 0);
        int exponent = biasedExponent(high) - BIAS;
        // Rounding is done here, since converting and then scaling would round a subnormal twice.
        int dropped = kept - DOUBLE_FRACTION_BITS + Math.max(0, Double.MIN_EXPONENT - exponent);
        double magnitude = 0;
        if (biasedExponent(high) == NOT_FINITE) {
            magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else if (dropped <= kept + 1) {
            long significand = 1L << kept | fraction;
            long toNearestEven = (1L << (dropped - 1)) - 1 + (significand >>> dropped & 1);
            magnitude = Math.scalb((double) ((significand + toNearestEven) >>> dropped), exponent - kept + dropped);
        }
        return high < 0 ? -magnitude : magnitude;
    }

    public long highBits() {
        return high;
    }

    public long lowBits() {
        return low;
    }

    /** The nearest double. */
    @Override
    public double doubleValue() {
        return toDouble(high, low);
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public long longValue() {
        return (long) doubleValue();
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Float128 that && high == that.high && low == that.low;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(high) + Long.hashCode(low);
    }

    /** As a double is printed if it is one, and else with up to 36 digits. */
    @Override
    public String toString() {
        int biased = biasedExponent(high);
        if (biased == NOT_FINITE || equals(of(doubleValue()))) {
            return Double.toString(doubleValue());
        }
        BigInteger fraction = BigInteger.valueOf(high & HIGH_FRACTION)
                .shiftLeft(Long.SIZE)
                .or(new BigInteger(Long.toUnsignedString(low)));
        var significand = new BigDecimal(biased == 0 ? fraction : fraction.setBit(FRACTION_BITS));
        int exponent = Math.max(biased, 1) - BIAS - FRACTION_BITS;
        BigDecimal power = BigDecimal.TWO.pow(Math.abs(exponent));
        BigDecimal magnitude = exponent < 0 ? significand.divide(power, DIGITS) : significand.multiply(power, DIGITS);
        return (high < 0 ? "-" : "") + magnitude.stripTrailingZeros();
    }

    private static int biasedExponent(long high) {
        return (int) (high >>> HIGH_FRACTION_BITS) & NOT_FINITE;
    }
}
