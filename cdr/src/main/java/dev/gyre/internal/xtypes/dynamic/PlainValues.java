package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Copies a received value into the objects that {@link DynamicData#toObject} lists. */
final class PlainValues {
    private PlainValues() {}

    static Object of(DynamicData value) {
        return switch (value.type().kind()) {
            case BOOLEAN -> value.asBoolean();
            case BYTE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BITMASK -> value.asLong();
            case FLOAT32 -> (float) value.asDouble();
            case FLOAT64 -> value.asDouble();
            case FLOAT128 -> ((DataNode) value).asFloat128();
            case CHAR8, CHAR16 -> (char) value.asLong();
            case STRING8, STRING16, ENUM -> value.asString();
            case SEQUENCE, ARRAY -> isOfBytes(value.type()) ? bytes(value) : elements(value);
            case MAP -> entries(value);
            case STRUCTURE, UNION, BITSET -> members(value);
        };
    }

    static Map<String, Object> members(DynamicData value) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (DynamicType.Member member : value.type().members()) {
            if (value.has(member.name())) {
                members.put(member.name(), of(value.get(member.name())));
            }
        }
        return members;
    }

    static boolean isOfBytes(DynamicType collection) {
        return switch (collection.elementType().kind()) {
            case BYTE, INT8, UINT8 -> true;
            default -> false;
        };
    }

    /** As {@code toString}, but it looks into arrays. */
    static String describe(Object value) {
        return switch (value) {
            case byte[] bytes -> Arrays.toString(bytes);
            case List<?> list -> list.stream().map(PlainValues::describe).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + describe(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static byte[] bytes(DynamicData value) {
        byte[] bytes = new byte[value.size()];
        value.asArray().buffer().getBytes(0, bytes);
        return bytes;
    }

    private static List<Object> elements(DynamicData value) {
        List<Object> elements = new ArrayList<>(value.size());
        for (int i = 0; i < value.size(); i++) {
            elements.add(of(value.get(i)));
        }
        return elements;
    }

    private static Map<Object, Object> entries(DynamicData value) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < value.size(); i++) {
            entries.put(of(value.key(i)), of(value.get(i)));
        }
        return entries;
    }
}
