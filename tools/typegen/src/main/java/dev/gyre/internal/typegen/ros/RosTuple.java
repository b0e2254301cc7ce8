package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;

/** The default of a collection in the IDL that ROS generates: a Python tuple in a string, such as "(1, 2)". */
public final class RosTuple {
    private RosTuple() {}

    /** Whether ROS has such a collection and can give it a default. */
    public static boolean suits(Type.Collection type) {
        return type.dimensions().size() <= 1
                && type.element() != Primitive.CHAR
                && (type.element() instanceof Primitive || type.element() instanceof Type.Text);
    }

    /** The elements of the tuple whose string starts at {@code at}. */
    public static List<Object> read(String tuple, Type.Collection type, Location at) {
        if (!tuple.startsWith("(") || !tuple.endsWith(")")) {
            throw at.error("the default of a collection is written \"(first, second, ...)\"");
        }
        // Python's escapes are not those of a .msg file.
        if (tuple.contains("\\") || tuple.contains("\n")) {
            throw at.error("escapes are not supported in the default of a collection");
        }
        String list = "[" + tuple.substring(1, tuple.length() - 1).replaceFirst(",$", "") + "]";
        RosLexer lexer = new RosLexer(CharStreams.fromString(list, at.file()));
        lexer.setLine(at.line());
        lexer.setCharPositionInLine(at.column());
        return RosValues.read(List.copyOf(lexer.getAllTokens()), type);
    }
}
