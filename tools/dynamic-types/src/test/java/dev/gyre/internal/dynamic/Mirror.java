package dev.gyre.internal.dynamic;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Walks a plain object or a view through its public members, as an application would, and returns what it saw. */
final class Mirror {
    private static final Pattern WORD = Pattern.compile("_(.)");

    private Mirror() {}

    static Object tree(Object value, Shape shape) throws ReflectiveOperationException {
        return switch (shape) {
            case Scalar scalar -> scalar(value, scalar);
            case Shape.Text _ ->
                value instanceof TextView text
                        ? text.appendTo(new StringBuilder()).toString()
                        : value;
            case Shape.Reference reference -> members(value, reference.resolved());
            case Shape.Collection map
            when value instanceof Map<?, ?> plain -> entries(plain, (Shape.Aggregate) map.element());
            case Shape.Collection collection -> elements(value, collection);
            case Shape.Aggregate aggregate -> members(value, aggregate);
        };
    }

    private static Object scalar(Object value, Scalar type) {
        return switch (type.kind()) {
            case BOOLEAN, FLOAT -> value;
            case ENUM -> value.toString();
            case CHAR ->
                String.valueOf(value instanceof Number unit ? (char) type.widen(unit.longValue()) : (char) value);
            case BITSET -> ScalarTrees.of(((Number) value).longValue(), type);
            case SIGNED -> ((Number) value).longValue();
            case UNSIGNED, OCTET, BITMASK -> {
                BigInteger unsigned =
                        BigInteger.valueOf(((Number) value).longValue()).mod(BigInteger.TWO.pow(type.size() * 8));
                yield unsigned.bitLength() < Long.SIZE ? (Object) unsigned.longValue() : unsigned;
            }
        };
    }

    private static Object entries(Map<?, ?> map, Shape.Aggregate entry) throws ReflectiveOperationException {
        List<Object> entries = new ArrayList<>();
        for (Map.Entry<?, ?> each : map.entrySet()) {
            entries.add(Map.of(
                    "key",
                    tree(each.getKey(), entry.fields().getFirst().shape()),
                    "value",
                    tree(each.getValue(), entry.fields().getLast().shape())));
        }
        return entries;
    }

    private static Object elements(Object value, Shape.Collection shape) throws ReflectiveOperationException {
        int size = switch (value) {
            case List<?> list -> list.size();
            case ListView<?> list -> list.size();
            case ArrayView array -> array.size();
            default -> Array.getLength(value);
        };
        Object[] elements = new Object[size];
        for (int i = size - 1; i >= 0; i--) { // Backwards, because copyTo already goes forwards.
            Object element = switch (value) {
                case List<?> list -> list.get(i);
                case ListView<?> list -> list.get(i);
                case ArrayView array ->
                    array.getClass()
                            .getInterfaces()[0]
                            .getMethod("get", int.class)
                            .invoke(array, i);
                default -> Array.get(value, i);
            };
            elements[i] = tree(element, shape.element());
        }
        List<Object> rows = Arrays.asList(elements);
        for (int d = shape.dimensions().size() - 1; d > 0; d--) {
            int width = shape.dimensions().get(d);
            List<Object> outer = new ArrayList<>();
            for (int i = 0; i < rows.size(); i += width) {
                outer.add(rows.subList(i, i + width));
            }
            rows = outer;
        }
        return rows;
    }

    private static Object members(Object value, Shape.Aggregate shape) throws ReflectiveOperationException {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Field field : shape.fields()) {
            Optional<Method> has = method(value, camel("has_" + field.name()));
            if (has.isEmpty() || (boolean) has.get().invoke(value)) {
                String name = camel(field.name());
                Optional<Method> getter = method(value, name);
                Object member = getter.isPresent()
                        ? getter.get().invoke(value)
                        : value.getClass().getField(name).get(value);
                if (member != null) {
                    members.put(field.name(), tree(member, field.shape()));
                }
            }
        }
        return members;
    }

    static String camel(String name) {
        return WORD.matcher(name)
                .replaceAll(match ->
                        String.valueOf(Character.toUpperCase(match.group(1).charAt(0))));
    }

    private static Optional<Method> method(Object value, String name) {
        return Arrays.stream(value.getClass().getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == 0)
                .findFirst();
    }
}
