package dev.gyre.internal.ros2.names;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Numbers as C's {@code strtoll} and {@code strtod} read them, which is how ROS does: {@code 010} is 8. */
final class CLiterals {
    private static final Pattern INTEGER = Pattern.compile("[-+]?(0[xX]\\p{XDigit}+|0[0-7]*|[1-9]\\d*)");
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d++\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("[-+]?0x(\\p{XDigit}++\\.?\\p{XDigit}*|\\.\\p{XDigit}+)(p[-+]?\\d+)?");

    private CLiterals() {}

    /** Empty unless the whole text is an integer of 64 bits. */
    static OptionalLong integer(String text) {
        try {
            return INTEGER.matcher(text).matches() ? OptionalLong.of(Long.decode(text)) : OptionalLong.empty();
        } catch (NumberFormatException outOfRange) {
            return OptionalLong.empty();
        }
    }

    /** Empty unless the whole text is a number that does not overflow. */
    static OptionalDouble real(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.matches("[-+]?nan")) {
            return OptionalDouble.of(Double.NaN);
        }
        if (lower.matches("[-+]?inf(inity)?")) {
            return OptionalDouble.of(lower.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        boolean hexadecimal = HEXADECIMAL.matcher(lower).matches();
        if (!hexadecimal && !DECIMAL.matcher(lower).matches()) {
            return OptionalDouble.empty();
        }
        double value = Double.parseDouble(hexadecimal && !lower.contains("p") ? lower + "p0" : lower);
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
