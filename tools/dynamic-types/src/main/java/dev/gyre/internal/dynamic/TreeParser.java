package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.dynamic.DynamicType.Kind;
import dev.gyre.internal.typegen.model.Values;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tree that a person may have typed into the values that a {@link DynamicBuilder} takes, and names the place of
 * anything in it that does not suit the type.
 */
final class TreeParser {
    private TreeParser() {}

    static Map<String, Object> members(Object value, DynamicType type, String path) {
        if (!(value instanceof Map<?, ?> given)) {
            throw mismatch(path, "a mapping of members", value);
        }
        Map<String, Object> members = new LinkedHashMap<>();
        given.forEach((name, tree) -> {
            DynamicType.Member member = memberOf(type, String.valueOf(name), path);
            String place = path + "." + member.name();
            if (tree != null) {
                members.put(member.name(), parse(tree, member.type(), place));
            } else if (!member.isOptional()) {
                throw new IllegalArgumentException(
                        place + " has no value: give it one, or leave it out to get its default");
            }
        });
        if (type.kind() == Kind.UNION
                && type.members().stream()
                                .skip(1)
                                .filter(branch -> members.containsKey(branch.name()))
                                .count()
                        > 1) {
            throw new IllegalArgumentException(path + " is a union, so it holds only one of " + members.keySet());
        }
        return members;
    }

    static DynamicType.Member memberOf(DynamicType type, String name, String path) {
        for (DynamicType.Member member : type.members()) {
            if (member.name().equals(name)) {
                return member;
            }
        }
        String known = type.members().stream().map(DynamicType.Member::name).collect(Collectors.joining(", "));
        throw new IllegalArgumentException("%s has no member '%s'; it has %s"
                .formatted(path, name, known.equals(Trees.PLACEHOLDER) ? "none" : known));
    }

    static boolean isText(Object value) {
        return value instanceof String || value instanceof PlainScalar;
    }

    private static Object parse(Object value, DynamicType type, String path) {
        return switch (type.kind()) {
            case STRUCTURE, UNION, BITSET -> members(spelledOut(value, type), type, path);
            case SEQUENCE, ARRAY -> elements(value, type, path);
            case MAP -> entries(value, type, path);
            case STRING8, STRING16 -> {
                if (!isText(value)) {
                    throw mismatch(path, "a string", value);
                }
                yield value.toString();
            }
            default -> Scalars.parse(single(value, type, path), type, path);
        };
    }

    /** ROS's tools take a byte as !!binary, or as a list of one number. */
    private static Object single(Object value, DynamicType type, String path) {
        if (type.kind() == Kind.BYTE
                && elementsOf(value, type) instanceof List<?> list
                && list.size() == 1
                && (list.getFirst() instanceof Number || list.getFirst() instanceof PlainScalar)) {
            return list.getFirst();
        }
        if (value instanceof Map<?, ?> || value instanceof List<?> || value instanceof byte[]) {
            throw mismatch(path, "a single value", value);
        }
        return value;
    }

    /** {@code !!binary} stands for a list of one-byte integers. */
    private static Object elementsOf(Object value, DynamicType element) {
        if (value instanceof byte[] bytes
                && Set.of(Kind.BYTE, Kind.INT8, Kind.UINT8).contains(element.kind())) {
            return IntStream.range(0, bytes.length)
                    .mapToObj(i -> element.kind() == Kind.INT8 ? bytes[i] : Byte.toUnsignedInt(bytes[i]))
                    .toList();
        }
        return value;
    }

    /** ROS's tools take {@code now} for a time, and {@code auto} for a header that is stamped with it. */
    private static Object spelledOut(Object value, DynamicType type) {
        if (value.equals("now") && type.name().equals(Time.TYPE.name())) {
            Instant now = Instant.now();
            return Map.of("sec", now.getEpochSecond(), "nanosec", now.getNano());
        }
        return value.equals("auto") && type.name().equals(Header.TYPE.name()) ? Map.of("stamp", "now") : value;
    }

    private static List<Object> elements(Object value, DynamicType type, String path) {
        DynamicType element = type.elementType();
        List<Object> flat = new ArrayList<>();
        flatten(elementsOf(value, element), type.dimensions(), flat, path);
        for (int i = 0; i < flat.size(); i++) {
            flat.set(i, parse(flat.get(i), element, path + "[" + i + "]"));
        }
        return flat;
    }

    private static Map<Object, Object> entries(Object value, DynamicType type, String path) {
        List<Object> listed = new ArrayList<>();
        flatten(value, List.of(), listed, path);
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Object each : listed) {
            String place = path + "[" + entries.size() + "]";
            Map<?, ?> entry = each instanceof Map<?, ?> given ? given : Map.of();
            Object key = entry.get(Trees.KEY);
            Object mapped = entry.get(Trees.VALUE);
            if (key == null || mapped == null || entry.size() > 2) {
                throw mismatch(place, "a mapping of 'key' and 'value'", each);
            }
            Object parsedKey = parse(key, type.keyType(), place + "." + Trees.KEY);
            if (entries.put(parsedKey, parse(mapped, type.elementType(), place + "." + Trees.VALUE)) != null) {
                throw new IllegalArgumentException(place + " repeats an earlier key");
            }
        }
        return entries;
    }

    private static void flatten(Object value, List<Long> dimensions, List<Object> flat, String path) {
        if (value instanceof List<?> list && Abbreviation.wasAppliedTo(list)) {
            throw new IllegalArgumentException(path + " has been abbreviated: print it with --full-length");
        }
        if (!(value instanceof List<?> list) || (!dimensions.isEmpty() && list.size() != dimensions.getFirst())) {
            throw mismatch(path, dimensions.isEmpty() ? "a list" : "a list of " + dimensions.getFirst(), value);
        }
        for (Object element : list) {
            if (element == null) {
                throw mismatch(path, "a value for each element", null);
            } else if (dimensions.size() > 1) {
                flatten(element, dimensions.subList(1, dimensions.size()), flat, path);
            } else {
                flat.add(element);
            }
        }
    }

    static IllegalArgumentException mismatch(String path, String wanted, @Nullable Object found) {
        String described = switch (found) {
            case null -> "null";
            case Map<?, ?> _ -> "a mapping";
            case List<?> list -> "a list of " + list.size();
            case byte[] bytes -> "!!binary of length " + bytes.length;
            case PlainScalar plain -> Values.describe(plain.text());
            default -> Values.describe(found);
        };
        return new IllegalArgumentException(path + " needs " + wanted + ", not " + described);
    }
}
