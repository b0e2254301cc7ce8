package dev.gyre.internal.typegen.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;

/**
 * Constants, defaults and labels. Each is a {@link Boolean}, a {@link Character}, a {@link BigInteger} (for integers
 * and bitmasks), a {@link Double}, a {@link String} or an {@link Enumeration.Literal}.
 */
public final class Values {
    private Values() {}

    /** The value as one of the given type, or an error if it is of another kind or out of range. */
    public static Object convert(Object value, Type type, Location at) {
        if (type instanceof Enumeration enumeration) {
            if (enumeration.isBitmask()) {
                return convert(value, enumeration.holder(), at);
            }
            if (value instanceof Enumeration.Literal literal && literal.owner().equals(enumeration.name())) {
                return value;
            }
        } else if (type instanceof Type.Text text && value instanceof String string) {
            return checkText(string, text, at);
        } else if (type instanceof Primitive primitive) {
            if (primitive.isInteger() && value instanceof BigInteger integer) {
                return checkRange(integer, primitive.min(), primitive.max(), primitive.toString(), at);
            }
            if (primitive.isReal() && value instanceof Number number) {
                if (primitive == Primitive.FLOAT32
                        && Float.isInfinite(number.floatValue())
                        && Double.isFinite(number.doubleValue())) {
                    throw at.error(value + " is out of range for float");
                }
                return number.doubleValue();
            }
            if ((primitive == Primitive.BOOLEAN && value instanceof Boolean)
                    || (primitive == Primitive.CHAR && value instanceof Character c && c <= 0xff)
                    || (primitive == Primitive.WCHAR && value instanceof Character)) {
                return value;
            }
        }
        throw at.error(describe(value) + " is not a value of type " + type);
    }

    public static BigInteger checkRange(BigInteger value, BigInteger min, BigInteger max, String what, Location at) {
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw at.error(value + " is out of range for " + what + ", which is " + min + " to " + max);
        }
        return value;
    }

    /** A bound or an array's dimension. */
    public static int size(BigInteger value, Location at) {
        return checkRange(value, BigInteger.ONE, BigInteger.valueOf(Integer.MAX_VALUE), "a size", at)
                .intValue();
    }

    /** The number that stands for anything but a real or a string on the wire. */
    public static long number(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        if (value instanceof Character character) {
            return character.charValue();
        }
        return value instanceof Enumeration.Literal literal ? literal.value() : ((BigInteger) value).longValue();
    }

    public static String describe(Object value) {
        return value instanceof String || value instanceof Character
                ? SourceText.quote(value.toString().replace("\n", "\\n"))
                : value.toString();
    }

    private static String checkText(String text, Type.Text type, Location at) {
        int length = type.wide() ? text.length() : text.getBytes(UTF_8).length;
        int bound = Math.min(type.bound(), Limits.TEXT_LENGTH);
        if (length > bound) {
            throw at.error("the text has length " + length + ", but at most " + bound + " is allowed");
        }
        return text;
    }

    /** Refuses a literal in which bytes that were not UTF-8 have been replaced. */
    public static String checkDecoded(String literal, Location at) {
        if (literal.indexOf('\uFFFD') >= 0) {
            throw at.error("the text is not valid UTF-8: save the file as UTF-8");
        }
        return literal;
    }
}
