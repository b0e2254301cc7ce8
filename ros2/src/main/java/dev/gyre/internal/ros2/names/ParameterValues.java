package dev.gyre.internal.ros2.names;

import static dev.gyre.internal.ros2.names.YamlTree.refusalAt;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Gives a YAML value the type that ROS gives it: the first that fits of boolean, integer, double and string. */
final class ParameterValues {
    private static final Pattern TRUE = Pattern.compile("y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON");
    private static final Pattern FALSE = Pattern.compile("n|N|no|No|NO|false|False|FALSE|off|Off|OFF");
    private static final Pattern YAML_NON_FINITE = Pattern.compile("\\.(nan|NaN|NAN)|[-+]?\\.(inf|Inf|INF)");

    private static final Map<Class<?>, Class<?>> ELEMENT_TYPES = Map.of(
            Boolean.class,
            boolean.class,
            Long.class,
            long.class,
            Double.class,
            double.class,
            String.class,
            String.class);

    private ParameterValues() {}

    /** Null for an empty list, which has no type. */
    static @Nullable Object of(Node node) {
        if (node instanceof SequenceNode list) {
            return list.getValue().isEmpty() ? null : array(list.getValue());
        }
        return isBinary(node) ? bytes((ScalarNode) node) : scalar(node);
    }

    private static boolean isBinary(Node node) {
        return node instanceof ScalarNode && node.getTag().equals(Tag.BINARY);
    }

    private static byte[] bytes(ScalarNode scalar) {
        try {
            return Base64.getDecoder().decode(scalar.getValue().replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw refusalAt(scalar, "a !!binary value must be Base64");
        }
    }

    private static Object array(List<Node> items) {
        if (items.stream().allMatch(ParameterValues::isBinary)) { // As ros2 param dump writes an array of bytes.
            var joined = new ByteArrayOutputStream();
            items.forEach(item -> joined.writeBytes(bytes((ScalarNode) item)));
            return joined.toByteArray();
        }
        Object first = scalar(items.getFirst());
        Object array = Array.newInstance(ELEMENT_TYPES.get(first.getClass()), items.size());
        for (int i = 0; i < items.size(); i++) {
            Object item = scalar(items.get(i));
            if (item.getClass() != first.getClass()) {
                throw refusalAt(
                        items.get(i),
                        "the items of a list must have one type, but %s is %s and %s is %s"
                                .formatted(first, typeOf(first), item, typeOf(item)));
            }
            Array.set(array, i, item);
        }
        return array;
    }

    private static String typeOf(Object scalar) {
        return switch (scalar) {
            case Boolean _ -> "a boolean";
            case Long _ -> "an integer";
            case Double _ -> "a double";
            default -> "a string";
        };
    }

    private static Object scalar(Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw refusalAt(node, "expected a boolean, a number or a string; quote it if it is a string");
        }
        String text = scalar.getValue();
        if (scalar.getScalarStyle() == ScalarStyle.SINGLE_QUOTED
                || scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED
                || scalar.getTag().equals(Tag.STR)) {
            return text;
        }
        if (text.isEmpty()) {
            throw refusalAt(node, "a value is missing; write '' for an empty string");
        }
        return ofPlain(text);
    }

    static Object ofPlain(String text) {
        if (TRUE.matcher(text).matches()) {
            return true;
        }
        if (FALSE.matcher(text).matches()) {
            return false;
        }
        OptionalLong integer = CLiterals.integer(text);
        if (integer.isPresent()) {
            return integer.getAsLong();
        }
        OptionalDouble real = CLiterals.real(YAML_NON_FINITE.matcher(text).matches() ? text.replace(".", "") : text);
        return real.isPresent() ? (Object) real.getAsDouble() : text;
    }
}
