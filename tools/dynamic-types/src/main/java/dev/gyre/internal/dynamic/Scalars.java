package dev.gyre.internal.dynamic;

import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Converts between a scalar's bits and its value in a tree. A value may also be given as the text that spells it. */
final class Scalars {
    private static final Pattern HEX = Pattern.compile("0x\\p{XDigit}{1,40}");
    private static final Pattern REAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[+-]?\\.?(inf|infinity|nan)");
    private static final Pattern DIGIT_SEPARATORS = Pattern.compile("(?<=[\\d.])_+");

    /** It bounds the work that a number's digits and exponent can cause. */
    private static final Pattern MODEST = Pattern.compile("[^e]{1,60}(e[+-]?\\d{1,3})?");

    private Scalars() {}

    static Object value(long raw, Scalar type) {
        long bits = type.widen(raw);
        return switch (type.kind()) {
            case BOOLEAN -> bits != 0;
            case CHAR -> String.valueOf((char) bits);
            case SIGNED -> bits;
            case BITSET -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                type.bitfields()
                        .forEach(field -> fields.put(field.name(), value(field.get(bits), (Scalar) field.type())));
                yield fields;
            }
            case UNSIGNED, OCTET, BITMASK -> bits >= 0 ? (Object) bits : new BigInteger(Long.toUnsignedString(bits));
            case FLOAT ->
                type.size() == Float.BYTES
                        ? (Object) Float.intBitsToFloat((int) bits)
                        : (Object) Double.longBitsToDouble(bits);
            case ENUM ->
                type.literals().stream()
                        .filter(literal -> literal.value() == bits)
                        .findFirst()
                        .orElseThrow()
                        .name();
        };
    }

    /** Each is boxed only when it is asked for, since an image has millions. */
    static List<Object> values(long[] raw, Scalar type) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return value(raw[index], type);
            }

            @Override
            public int size() {
                return raw.length;
            }
        };
    }

    static long bits(Object value, Scalar type, String path) {
        String text = value.toString();
        return switch (type.kind()) {
            case BOOLEAN -> isTrue(value, path) ? 1 : 0;
            case CHAR -> {
                if (!TreeWriter.isText(value) || text.length() != 1 || type.widen(text.charAt(0)) != text.charAt(0)) {
                    throw TreeWriter.mismatch(
                            path, type.size() == 1 ? "one Latin-1 character" : "one UTF-16 unit", value);
                }
                yield text.charAt(0);
            }
            // ROS's tools print a byte as the character with that code.
            case OCTET ->
                value instanceof String && text.length() == 1 && text.charAt(0) <= 0xff
                        ? text.charAt(0)
                        : integer(value, type, path);
            case SIGNED, UNSIGNED, BITMASK, BITSET -> integer(value, type, path);
            case FLOAT -> real(value, type, path);
            case ENUM ->
                type.literals().stream()
                        .filter(literal -> literal.name().equals(text)
                                || String.valueOf(literal.value()).equals(text))
                        .findFirst()
                        .orElseThrow(() -> TreeWriter.mismatch(
                                path,
                                "one of "
                                        + type.literals().stream()
                                                .map(Schema.Literal::name)
                                                .toList(),
                                value))
                        .value();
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
                .orElseThrow(() -> TreeWriter.mismatch(path, "true or false", value));
    }

    private static long integer(Object value, Scalar type, String path) {
        boolean signed = type.kind() == Scalar.Kind.SIGNED;
        int magnitudeBits = type.size() * Byte.SIZE - (signed ? 1 : 0);
        Optional<BigInteger> fitting = exact(spelling(value))
                .filter(number ->
                        number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0)
                .map(BigDecimal::toBigInteger)
                .filter(number -> number.bitLength() <= magnitudeBits && (signed || number.signum() >= 0));
        if (fitting.isPresent()) {
            return fitting.get().longValue();
        }
        BigInteger max = BigInteger.ONE.shiftLeft(magnitudeBits).subtract(BigInteger.ONE);
        throw TreeWriter.mismatch(path, "an integer from " + (signed ? max.not() : 0) + " to " + max, value);
    }

    private static long real(Object given, Scalar type, String path) {
        String word = spelling(given);
        boolean single = type.size() == Float.BYTES;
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
                throw TreeWriter.mismatch(path, "a number that fits " + type.size() * Byte.SIZE + " bits", given);
            }
        }
        return single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }
}
