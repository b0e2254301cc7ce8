package dev.gyre.internal.cli.common;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Numbers to three digits, for narrow columns. */
public final class Figures {
    private static final MathContext DIGITS = new MathContext(3);

    private Figures() {}

    /** Exact below 10,000. */
    public static String count(long count) {
        return count < 10_000 ? Long.toString(count) : scaled((double) count, List.of("", "k", "M", "G", "T"));
    }

    public static String rate(double perSecond) {
        return perSecond < 100 ? scaled(perSecond, List.of("")) : count(Math.round(perSecond));
    }

    public static String bitRate(long bytesPerSecond) {
        return scaled((double) bytesPerSecond * Byte.SIZE, List.of("", "k", "M", "G")) + "bit/s";
    }

    public static String time(long nanos) {
        return scaled((double) nanos, List.of("ns", "us", "ms", "s"));
    }

    /** As {@link #time}, and in larger units from ten minutes on. */
    public static String span(long nanos) {
        double seconds = nanos / 1e9;
        if (Math.abs(seconds) < 600) {
            return time(nanos);
        } else if (Math.abs(seconds) < 3 * 3600) {
            return scaled(seconds / 60, List.of("min"));
        }
        return Math.abs(seconds) < 3 * 86_400
                ? scaled(seconds / 3600, List.of("h"))
                : scaled(seconds / 86_400, List.of("d"));
    }

    /** Each unit is a thousand of the one before. */
    private static String scaled(double value, List<String> units) {
        BigDecimal number = BigDecimal.valueOf(value).round(DIGITS);
        int unit = Math.clamp((number.precision() - number.scale() - 1) / 3, 0, units.size() - 1);
        return number.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + units.get(unit);
    }
}
