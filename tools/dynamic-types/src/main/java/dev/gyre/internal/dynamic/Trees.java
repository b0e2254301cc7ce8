package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Turns received values into trees for people to read. Unlike in {@link DynamicData#toObject}, integers keep their sign,
 * bytes are numbers, a {@code long double} is a double, an array has a list for each dimension, a map is a list of its
 * entries, and a list can be cut short.
 */
public final class Trees {
    /** ROS gives it to messages that have no fields, and never shows it. */
    static final String PLACEHOLDER = "structure_needs_at_least_one_member";

    static final String KEY = "key";
    static final String VALUE = "value";

    /** How much of each list is read. The rest becomes an {@link Abbreviation}. */
    private final int maxElements;

    Trees(int maxElements) {
        this.maxElements = maxElements;
    }

    /** The members in their declared order, without absent ones. */
    public static Map<String, Object> of(DynamicData sample) {
        return new Trees(Integer.MAX_VALUE).members(sample);
    }

    /** A tree as ROS's tools show it: a message that has no fields is empty, wherever it is. */
    public static Object shown(Object tree) {
        return switch (tree) {
            case Map<?, ?> members -> {
                Map<Object, Object> kept = new LinkedHashMap<>();
                members.forEach((name, value) -> kept.put(name, shown(value)));
                kept.remove(PLACEHOLDER);
                yield kept;
            }
            case List<?> list
            when !list.isEmpty() && (list.getFirst() instanceof Map<?, ?> || list.getFirst() instanceof List<?>) ->
                list.stream().map(Trees::shown).toList();
            default -> tree;
        };
    }

    Object read(DynamicData value) {
        DynamicType type = value.type();
        return switch (type.kind()) {
            case STRUCTURE, UNION, BITSET -> members(value);
            case SEQUENCE, ARRAY -> elements(value);
            case MAP -> nest(0, value.size(), List.of(), i -> entry(value, i));
            case UINT64, BITMASK -> unsigned(value.asLong());
            case CHAR8, CHAR16 -> value.asString();
            case FLOAT128 -> value.asDouble();
            default -> value.toObject();
        };
    }

    private Map<String, Object> members(DynamicData value) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (DynamicType.Member member : value.type().members()) {
            if (value.has(member.name())) {
                members.put(member.name(), read(value.get(member.name())));
            }
        }
        return members;
    }

    private Map<String, Object> entry(DynamicData map, int index) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put(KEY, read(map.key(index)));
        entry.put(VALUE, read(map.get(index)));
        return entry;
    }

    private List<Object> elements(DynamicData list) {
        DynamicType.Kind kind = list.type().elementType().kind();
        List<Long> dimensions = list.type().dimensions();
        boolean isOfBytes = kind == DynamicType.Kind.BYTE || kind == DynamicType.Kind.UINT8;
        return isOfBytes && dimensions.size() < 2 && list.size() <= maxElements
                ? numbers((byte[]) list.toObject())
                : nest(0, list.size(), dimensions, i -> read(list.get(i)));
    }

    /** Each is boxed only when it is asked for, since an image has millions. */
    private static List<Object> numbers(byte[] bytes) {
        return new AbstractList<>() {
            @Override
            public Object get(int index) {
                return Byte.toUnsignedLong(bytes[index]);
            }

            @Override
            public int size() {
                return bytes.length;
            }
        };
    }

    private static Object unsigned(long bits) {
        return bits >= 0 ? (Object) bits : new BigInteger(Long.toUnsignedString(bits));
    }

    private List<Object> nest(int first, int length, List<Long> dimensions, IntFunction<Object> element) {
        boolean isFlat = dimensions.size() < 2;
        int size = isFlat ? length : dimensions.getFirst().intValue();
        List<Object> rows = new ArrayList<>();
        for (int i = 0; i < Math.min(size, maxElements); i++) {
            rows.add(
                    isFlat
                            ? element.apply(first + i)
                            : nest(
                                    first + i * (length / size),
                                    length / size,
                                    dimensions.subList(1, dimensions.size()),
                                    element));
        }
        if (size > maxElements) {
            rows.add(Abbreviation.of(size - maxElements));
        }
        return rows;
    }
}
