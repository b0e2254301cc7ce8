package dev.gyre.internal.cli.top;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Numbers to three digits, for narrow columns. */
final class Figures {
    private static final MathContext DIGITS = new MathContext(3);

    private Figures() {}

    /** Exact below 10,000. */
    static String count(long count) {
        return count < 10_000 ? Long.toString(count) : scaled((double) count, List.of("", "k", "M", "G", "T"));
    }

    static String rate(double perSecond) {
        return perSecond < 100 ? scaled(perSecond, List.of("")) : count(Math.round(perSecond));
    }

    static String bitRate(long bytesPerSecond) {
        return scaled((double) bytesPerSecond * Byte.SIZE, List.of("", "k", "M", "G")) + "bit/s";
    }

    static String time(long nanos) {
        return scaled((double) nanos, List.of("ns", "us", "ms", "s"));
    }

    /** Each unit is a thousand of the one before. */
    private static String scaled(double value, List<String> units) {
        BigDecimal number = BigDecimal.valueOf(value).round(DIGITS);
        int unit = Math.clamp((number.precision() - number.scale() - 1) / 3, 0, units.size() - 1);
        return number.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + units.get(unit);
    }
}
