package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceText;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Reads the defaults and constants of a ROS file. */
final class RosValues {
    private static final Pattern INTEGER = Pattern.compile("([+-]?)(?:0([xob]))?(\\p{XDigit}{1,64})");
    private static final Pattern REAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?");

    private RosValues() {}

    /** One value, or one for each element of a collection. */
    static List<Object> read(List<Token> tokens, Type type) {
        if (!(type instanceof Type.Collection collection)) {
            return List.of(single(tokens, type));
        }
        Location at = Location.of(tokens.get(0));
        int last = tokens.size() - 1;
        if (tokens.get(0).getType() != RosLexer.OPEN || tokens.get(last).getType() != RosLexer.CLOSE) {
            throw at.error("the default of an array is written [first, second, ...]");
        }
        List<Object> values = new ArrayList<>();
        for (int start = 1, i = 1; i <= last && start < last; i++) {
            if (i == last || tokens.get(i).getType() == RosLexer.COMMA) {
                if (i == start) {
                    throw Location.of(tokens.get(i)).error("expected a value before the comma");
                }
                values.add(single(tokens.subList(start, i), collection.element()));
                Limits.checkCount(values.size(), "default values", at);
                start = i + 1;
            }
        }
        return checkSize(values, collection, at);
    }

    static List<Object> checkSize(List<Object> values, Type.Collection collection, Location at) {
        if (collection.isArray() ? values.size() != collection.bound() : values.size() > collection.bound()) {
            throw at.error("the default has " + values.size() + " elements, but the array holds "
                    + (collection.isArray() ? "exactly " : "at most ") + collection.bound());
        }
        return List.copyOf(values);
    }

    static int size(Token token) {
        Location at = Location.of(token);
        if (!token.getText().matches("\\d{1,20}")) {
            throw at.error("expected a size but found " + SourceText.describe(token));
        }
        return Values.size(new BigInteger(token.getText()), at);
    }

    private static Object single(List<Token> tokens, Type type) {
        Token first = tokens.get(0);
        Location at = Location.of(first);
        String text = first.getInputStream()
                .getText(Interval.of(
                        first.getStartIndex(), tokens.get(tokens.size() - 1).getStopIndex()));
        if (type instanceof Type.Text) {
            return Values.convert(
                    unquote(
                            Values.checkDecoded(text, at),
                            tokens.size() == 1 && first.getType() == RosLexer.QUOTED,
                            at),
                    type,
                    at);
        }
        if (!(type instanceof Primitive primitive)) {
            throw at.error("a field of type " + type + " cannot have a value");
        }
        return Values.convert(parse(text, primitive), type, at);
    }

    /** Only the enclosing quote can be escaped, as in ROS. */
    private static String unquote(String text, boolean quoted, Location at) {
        String quote = text.substring(0, 1);
        if (quoted) {
            return text.substring(1, text.length() - 1).replace("\\" + quote, quote);
        }
        if ("\"'".contains(quote)) {
            throw at.error("the text must end with its closing " + quote + ", and any other needs a backslash");
        }
        return text;
    }

    /** The value, or else the text itself, which no primitive accepts. */
    private static Object parse(String text, Primitive type) {
        String word = text.toLowerCase(Locale.ROOT);
        if (type == Primitive.BOOLEAN) {
            return word.matches("true|false|1|0") ? (Object) word.matches("true|1") : text;
        }
        if (type.isReal()) {
            if (word.matches("[+-]?(inf|infinity|nan)")) {
                return Double.valueOf(word.replaceFirst("inf.*", "Infinity").replace("nan", "NaN"));
            }
            return REAL.matcher(word).matches() && Double.isFinite(Double.parseDouble(word))
                    ? Double.valueOf(word)
                    : text;
        }
        Matcher integer = INTEGER.matcher(word);
        if (!integer.matches()) {
            return text;
        }
        int radix = integer.group(2) == null
                ? 10
                : switch (integer.group(2)) {
                    case "x" -> 16;
                    case "o" -> 8;
                    default -> 2;
                };
        boolean valid = integer.group(3).chars().allMatch(digit -> Character.digit(digit, radix) >= 0);
        return valid ? new BigInteger(integer.group(1) + integer.group(3), radix) : text;
    }
}
