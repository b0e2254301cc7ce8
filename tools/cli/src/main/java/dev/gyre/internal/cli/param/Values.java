package dev.gyre.internal.cli.param;

import dev.gyre.internal.dynamic.Notation;
import dev.gyre.internal.ros2.names.ParameterText;
import dev.gyre.internal.ros2.parameter.Parameters;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterType;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;

/** Parameters' values and types, as the commands show them. */
final class Values {
    /** In the order of their numbers, and in the words of {@code ros2 param}. */
    private static final List<String> TYPE_NAMES = List.of(
            "not set",
            "boolean",
            "integer",
            "double",
            "string",
            "byte array",
            "boolean array",
            "integer array",
            "double array",
            "string array");

    private Values() {}

    static String typeName(byte type) {
        return type >= 0 && type < TYPE_NAMES.size() ? TYPE_NAMES.get(type) : "unknown";
    }

    static String typeNameOf(Object value) {
        return typeName(Parameters.typeOf(value));
    }

    /** For a parameter that is no array, it is of the type that {@code ros2 param} would send. */
    static Object emptyArray(byte type) {
        return switch (type) {
            case ParameterType.PARAMETER_BYTE_ARRAY -> new byte[0];
            case ParameterType.PARAMETER_INTEGER_ARRAY -> new long[0];
            case ParameterType.PARAMETER_DOUBLE_ARRAY -> new double[0];
            case ParameterType.PARAMETER_STRING_ARRAY -> new String[0];
            default -> new boolean[0];
        };
    }

    /** An array becomes a list, and its bytes unsigned. */
    static Object tree(Object value) {
        return value.getClass().isArray() ? items(value) : value;
    }

    static List<Object> items(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> array instanceof byte[] bytes ? Byte.toUnsignedInt(bytes[i]) : Array.get(array, i))
                .toList();
    }

    /** A scalar that YAML's readers, and ROS's own, all read back as it is. */
    static String yaml(Object scalar) {
        String text = Notation.YAML.format(scalar).strip();
        return scalar instanceof String && ParameterText.needsQuotes(text) ? "'" + text + "'" : text;
    }
}
