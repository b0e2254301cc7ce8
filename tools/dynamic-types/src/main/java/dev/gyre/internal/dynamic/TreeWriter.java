package dev.gyre.internal.dynamic;

import dev.gyre.cdr.spi.Bitfield;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.cdr.ArrayWriter;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.typegen.model.Values;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a tree that a person may have typed, and names the place of anything in it that does not suit the type. */
final class TreeWriter {
    private TreeWriter() {}

    static void write(Object value, Shape shape, ValueWriter out, String path) {
        switch (shape) {
            case Scalar scalar -> out.putLong(bits(value, scalar, path));
            case Shape.Text _ -> {
                if (!isText(value)) {
                    throw mismatch(path, "a string", value);
                }
                out.putText(value.toString());
            }
            case Shape.Reference reference -> members(value, reference.resolved(), out, path);
            case Shape.Aggregate aggregate -> members(spelledOut(value, aggregate), aggregate, out, path);
            case Shape.Collection collection -> elements(value, collection, out, path);
        }
    }

    static boolean isText(Object value) {
        return value instanceof String || value instanceof PlainScalar;
    }

    /** {@code !!binary} stands for a list of one-byte integers. */
    private static Object elementsOf(Object value, Shape element) {
        if (value instanceof byte[] bytes && element instanceof Scalar scalar && scalar.size() == 1) {
            return switch (scalar.kind()) {
                case SIGNED, UNSIGNED, OCTET ->
                    Scalars.values(
                            IntStream.range(0, bytes.length)
                                    .mapToLong(i -> Byte.toUnsignedLong(bytes[i]))
                                    .toArray(),
                            scalar);
                default -> value;
            };
        }
        return value;
    }

    private static long bits(Object value, Scalar shape, String path) {
        if (shape.kind() == Scalar.Kind.BITSET && value instanceof Map<?, ?> fields) {
            return bitset(fields, shape, path);
        }
        // ROS's tools take a byte as !!binary, or as a list of one number.
        if (shape.kind() == Scalar.Kind.OCTET && elementsOf(value, shape) instanceof List<?> list && list.size() == 1) {
            if (list.getFirst() instanceof Number || list.getFirst() instanceof PlainScalar) {
                return Scalars.bits(list.getFirst(), shape, path);
            }
        }
        if (value instanceof Map<?, ?> || value instanceof List<?> || value instanceof byte[]) {
            throw mismatch(path, "a single value", value);
        }
        return Scalars.bits(value, shape, path);
    }

    private static long bitset(Map<?, ?> given, Scalar shape, String path) {
        List<String> names = shape.bitfields().stream().map(Bitfield::name).toList();
        long bits = 0;
        for (Map.Entry<?, ?> entry : given.entrySet()) {
            Bitfield field = shape.bitfields().get(positionOf(String.valueOf(entry.getKey()), names, path));
            String place = path + "." + field.name();
            if (entry.getValue() == null) {
                throw mismatch(place, "a value", null);
            }
            long value = bits(entry.getValue(), (Scalar) field.type(), place);
            try {
                bits = field.with(bits, value);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(path + "." + e.getMessage(), e);
            }
        }
        return bits;
    }

    /** ROS's tools take {@code now} for a time, and {@code auto} for a header that is stamped with it. */
    private static Object spelledOut(Object value, Shape.Aggregate shape) {
        if (value.equals("now") && shape.name().equals(Time.TYPE.name())) {
            Instant now = Instant.now();
            return Map.of("sec", now.getEpochSecond(), "nanosec", now.getNano());
        }
        return value.equals("auto") && shape.name().equals(Header.TYPE.name()) ? Map.of("stamp", "now") : value;
    }

    static int positionOf(String member, Shape.Aggregate shape, String path) {
        return positionOf(member, shape.fields().stream().map(Field::name).toList(), path);
    }

    private static int positionOf(String member, List<String> names, String path) {
        if (!names.contains(member)) {
            String known = names.equals(List.of(TreeReader.PLACEHOLDER)) ? "none" : String.join(", ", names);
            throw new IllegalArgumentException(path + " has no member '" + member + "'; it has " + known);
        }
        return names.indexOf(member);
    }

    private static void members(Object value, Shape.Aggregate shape, ValueWriter out, String path) {
        if (!(value instanceof Map<?, ?> given)) {
            throw mismatch(path, "a mapping of members", value);
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        given.forEach((name, member) -> members.put(String.valueOf(name), member));
        List<String> names = shape.fields().stream().map(Field::name).toList();
        members.keySet().forEach(name -> positionOf(name, shape, path));
        if (shape.isUnion()
                && names.stream()
                                .skip(1)
                                .filter(name -> members.get(name) != null)
                                .count()
                        > 1) {
            throw new IllegalArgumentException(path + " is a union, so it holds only one of " + members.keySet());
        }
        for (int i = 0; i < names.size(); i++) {
            Object member = members.get(names.get(i));
            if (member != null) {
                write(member, shape.fields().get(i).shape(), out.member(i), path + "." + names.get(i));
            } else if (members.containsKey(names.get(i))
                    && !shape.fields().get(i).isOptional()) {
                throw new IllegalArgumentException(
                        path + "." + names.get(i) + " has no value: give it one, or leave it out to get its default");
            }
        }
    }

    private static void elements(Object value, Shape.Collection shape, ValueWriter out, String path) {
        List<Object> flat = new ArrayList<>();
        flatten(elementsOf(value, shape.element()), shape.dimensions(), flat, path);
        if (out instanceof ArrayWriter array) {
            for (int i = 0; i < flat.size(); i++) {
                array.setBits(i, bits(flat.get(i), (Scalar) shape.element(), path + "[" + i + "]"));
            }
        } else {
            out.putList(
                    IntStream.range(0, flat.size()).boxed().toList(),
                    (element, i) -> write(flat.get(i), shape.element(), element, path + "[" + i + "]"));
        }
    }

    private static void flatten(Object value, List<Integer> dimensions, List<Object> flat, String path) {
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
