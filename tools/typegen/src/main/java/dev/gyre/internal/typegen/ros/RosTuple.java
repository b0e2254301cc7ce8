package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;

/** The default of a collection in the IDL that ROS generates: a Python tuple in a string, such as "(1, 2)". */
public final class RosTuple {
    private static final Pattern STRING =
            Pattern.compile("\\G\\s*+(?:'((?:[^'\\\\]|\\\\.)*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\")\\s*+(?:,\\s*+|$)");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|.)");

    private RosTuple() {}

    /** Whether ROS has such a collection and can give it a default. */
    public static boolean suits(Type.Collection type) {
        return type.dimensions().size() <= 1
                && ((type.element() instanceof Primitive primitive
                                && !primitive.isCharacter()
                                && primitive != Primitive.FLOAT128)
                        || type.element() instanceof Type.Text);
    }

    /** The elements of the tuple whose string starts at {@code at}. */
    public static List<Object> read(String tuple, Type.Collection type, Location at) {
        if (!tuple.startsWith("(") || !tuple.endsWith(")")) {
            throw at.error("the default of a collection is written \"(first, second, ...)\"");
        }
        if (type.element() instanceof Type.Text) {
            return RosValues.checkSize(strings(tuple, type.element(), at), type, at);
        }
        if (tuple.contains("\n")) {
            throw at.error("the default of a collection must be one line");
        }
        String list = "[" + tuple.substring(1, tuple.length() - 1).replaceFirst(",$", "") + "]";
        RosLexer lexer = new RosLexer(CharStreams.fromString(list, at.file()));
        lexer.setLine(at.line());
        lexer.setCharPositionInLine(at.column());
        return RosValues.read(List.copyOf(lexer.getAllTokens()), type);
    }

    /** Python's strings, whose escapes are not those of a .msg file. */
    private static List<Object> strings(String tuple, Type element, Location at) {
        String body = tuple.substring(1, tuple.length() - 1).strip();
        List<Object> values = new ArrayList<>();
        Matcher string = STRING.matcher(body);
        for (int end = 0; end < body.length(); end = string.end()) {
            if (!string.find()) {
                throw at.error("expected strings in quotes, with commas between them");
            }
            String text = ESCAPE.matcher(string.group(string.group(1) != null ? 1 : 2))
                    .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape.group(1))));
            values.add(Values.convert(text, element, at));
            Limits.checkCount(values.size(), "default values", at);
        }
        return values;
    }

    private static String unescape(String escape) {
        return switch (escape) {
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "\\", "'", "\"" -> escape;
            default ->
                escape.codePointCount(0, escape.length()) > 1
                        ? Character.toString(Integer.parseInt(escape.substring(1), 16))
                        : "\\" + escape;
        };
    }
}
