package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a scalar of a tree, which may be the text that spells it, as the value that a builder takes. */
final class Scalars {
    private static final Pattern HEX = Pattern.compile("0x\\p{XDigit}{1,40}");
    private static final Pattern REAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[+-]?\\.?(inf|infinity|nan)");
    private static final Pattern DIGIT_SEPARATORS = Pattern.compile("(?<=[\\d.])_+");

    /** It bounds the work that a number's digits and exponent can cause. */
    private static final Pattern MODEST = Pattern.compile("[^e]{1,60}(e[+-]?\\d{1,3})?");

    private Scalars() {}

    static Object parse(Object value, DynamicType type, String path) {
        String text = value.toString();
        return switch (type.kind()) {
            case BOOLEAN -> isTrue(value, path);
            case CHAR8, CHAR16 -> {
                boolean isNarrow = type.kind() == DynamicType.Kind.CHAR8;
                if (!TreeParser.isText(value) || text.length() != 1 || (isNarrow && text.charAt(0) > 0xff)) {
                    throw TreeParser.mismatch(path, isNarrow ? "one Latin-1 character" : "one UTF-16 unit", value);
                }
                yield text.charAt(0);
            }
            // ROS's tools print a byte as the character with that code.
            case BYTE ->
                value instanceof String && text.length() == 1 && text.charAt(0) <= 0xff
                        ? (long) text.charAt(0)
                        : integer(value, Byte.SIZE, false, path);
            case INT8 -> integer(value, Byte.SIZE, true, path);
            case INT16 -> integer(value, Short.SIZE, true, path);
            case INT32 -> integer(value, Integer.SIZE, true, path);
            case INT64 -> integer(value, Long.SIZE, true, path);
            case UINT8 -> integer(value, Byte.SIZE, false, path);
            case UINT16 -> integer(value, Short.SIZE, false, path);
            case UINT32 -> integer(value, Integer.SIZE, false, path);
            case UINT64, BITMASK -> integer(value, Long.SIZE, false, path);
            case FLOAT32 -> real(value, Float.SIZE, path);
            case FLOAT64, FLOAT128 -> real(value, Double.SIZE, path);
            case ENUM ->
                type.literals().entrySet().stream()
                        .filter(literal -> literal.getKey().equals(text)
                                || literal.getValue().toString().equals(text))
                        .findFirst()
                        .orElseThrow(() -> TreeParser.mismatch(
                                path, "one of " + type.literals().keySet(), value))
                        .getKey();
            case STRING8, STRING16, BITSET, SEQUENCE, ARRAY, MAP, STRUCTURE, UNION ->
                throw new AssertionError(type + " is not a scalar");
        };
    }

    /** A number as lower-case text. As in ROS's tools, a boolean is 1 or 0, and digits in quotes are decimal. */
    private static String spelling(Object value) {
        return switch (value) {
            case PlainScalar plain -> plain.decimal();
            case Boolean truth -> truth ? "1" : "0";
            default ->
                DIGIT_SEPARATORS
                        .matcher(value.toString().strip())
                        .replaceAll("")
                        .toLowerCase(Locale.ROOT);
        };
    }

    private static Optional<BigDecimal> exact(String word) {
        if (HEX.matcher(word).matches()) {
            return Optional.of(new BigDecimal(new BigInteger(word.substring(2), 16)));
        }
        return REAL.matcher(word).matches() && MODEST.matcher(word).matches()
                ? Optional.of(new BigDecimal(word))
                : Optional.empty();
    }

    private static boolean isTrue(Object value, String path) {
        String word = spelling(value);
        return PlainScalar.truthOf(word)
                .or(() -> exact(word).map(number -> number.signum() != 0))
                .orElseThrow(() -> TreeParser.mismatch(path, "true or false", value));
    }

    private static long integer(Object value, int bits, boolean signed, String path) {
        int magnitudeBits = bits - (signed ? 1 : 0);
        Optional<BigInteger> fitting = exact(spelling(value))
                .filter(number ->
                        number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0)
                .map(BigDecimal::toBigInteger)
                .filter(number -> number.bitLength() <= magnitudeBits && (signed || number.signum() >= 0));
        if (fitting.isPresent()) {
            return fitting.get().longValue();
        }
        BigInteger max = BigInteger.ONE.shiftLeft(magnitudeBits).subtract(BigInteger.ONE);
        throw TreeParser.mismatch(path, "an integer from " + (signed ? max.not() : 0) + " to " + max, value);
    }

    private static double real(Object given, int bits, String path) {
        String word = spelling(given);
        boolean single = bits == Float.SIZE;
        double value;
        if (NOT_FINITE.matcher(word).matches()) {
            value = word.endsWith("nan")
                    ? Double.NaN
                    : word.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else {
            value = !REAL.matcher(word).matches()
                    ? Double.NaN
                    : single ? Float.parseFloat(word) : Double.parseDouble(word);
            if (!Double.isFinite(value)) {
                throw TreeParser.mismatch(path, "a number that fits " + bits + " bits", given);
            }
        }
        return value;
    }
}
