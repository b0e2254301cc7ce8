package dev.gyre.internal.dynamic;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Unquoted YAML that ROS's tools take for a boolean or a number. They follow YAML 1.1, as PyYAML does, in which
 * {@code 010} is 8. It keeps its text, which is its value in a string.
 */
record PlainScalar(String text) {
    private static final Pattern TRUE = Pattern.compile("true|True|TRUE|yes|Yes|YES|on|On|ON");
    private static final Pattern FALSE = Pattern.compile("false|False|FALSE|no|No|NO|off|Off|OFF");
    private static final String BASE_60 = "(:[0-5]?\\d){1,20}";
    private static final Pattern INTEGER = Pattern.compile(
            "[-+]?(0b_*[01][01_]*|0x_*\\p{XDigit}[\\p{XDigit}_]*|0[0-7_]*|[1-9][\\d_]*(" + BASE_60 + ")?)");
    private static final Pattern REAL_IN_BASE_60 = Pattern.compile("[-+]?\\d[\\d_]*" + BASE_60 + "\\.[\\d_]*");

    /** Decimal reals are left out, since they mean the same with and without quotes. */
    static final Pattern FORMS = Pattern.compile("%s|%s|%s|%s".formatted(TRUE, FALSE, INTEGER, REAL_IN_BASE_60));

    static Optional<Boolean> truthOf(String text) {
        return TRUE.matcher(text).matches()
                ? Optional.of(true)
                : FALSE.matcher(text).matches() ? Optional.of(false) : Optional.empty();
    }

    /** Its value in decimal digits. A boolean is 1 or 0. */
    String decimal() {
        Optional<Boolean> truth = truthOf(text);
        if (truth.isPresent()) {
            return truth.get() ? "1" : "0";
        }
        String digits = text.replaceAll("[-+_]", "");
        int point = digits.contains(".") ? digits.indexOf('.') : digits.length();
        BigInteger whole = wholeOf(digits.substring(0, point));
        boolean isNegative = text.startsWith("-") && (whole.signum() > 0 || point < digits.length());
        return (isNegative ? "-" : "") + whole + digits.substring(point);
    }

    @Override
    public String toString() {
        return text;
    }

    private static BigInteger wholeOf(String digits) {
        if (digits.contains(":")) {
            int last = digits.lastIndexOf(':');
            String head = digits.substring(0, last);
            return (head.contains(":") ? wholeOf(head) : new BigInteger(head))
                    .multiply(BigInteger.valueOf(60))
                    .add(new BigInteger(digits.substring(last + 1)));
        }
        if (digits.startsWith("0b") || digits.startsWith("0x")) {
            return new BigInteger(digits.substring(2), digits.charAt(1) == 'b' ? 2 : 16);
        }
        return new BigInteger(digits, digits.startsWith("0") ? 8 : 10);
    }
}
