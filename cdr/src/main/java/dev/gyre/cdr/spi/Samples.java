package dev.gyre.cdr.spi;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.xtypes.TypeDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the plain classes of all generated types have in common. */
public final class Samples {
    private Samples() {}

    /** The topic type of a struct or union that is interpreted. */
    public static <T, V, B> DataType<T, V, B> type(
            Schema schema,
            Function<ValueReader, V> view,
            Function<ValueWriter, B> builder,
            BiConsumer<B, T> copy,
            Function<V, T> toPlain) {
        return new CdrType<>((Shape.Aggregate) schema, view, builder, copy, toPlain, null);
    }

    /** The topic type of a struct that is compiled. */
    public static <T, V, B> DataType<T, V, B> type(
            Schema schema,
            Function<ValueReader, V> view,
            Function<ValueWriter, B> builder,
            BiConsumer<B, T> copy,
            Function<V, T> toPlain,
            StructCodec<T, V, B> codec) {
        return new CdrType<>((Shape.Aggregate) schema, view, builder, copy, toPlain, codec);
    }

    /** Gives a type that {@link #type} has just made its TypeObjects, as the compiler has packed them. */
    public static <T, V, B> DataType<T, V, B> described(DataType<T, V, B> type, String... descriptor) {
        return ((CdrType<T, V, B>) type).describedBy(new TypeDescriptor(descriptor));
    }

    /** The text as a string, which is {@code reusable} if that is equal to it. */
    public static String copy(TextView text, @Nullable String reusable) {
        return reusable != null && text.contentEquals(reusable) ? reusable : text.toString();
    }

    /** The elements as a list. {@code element} copies one, and is offered the one that it replaces for reuse. */
    public static <V, E> List<E> copy(
            ListView<V> elements, @Nullable List<E> reusable, BiFunction<V, @Nullable E, E> element) {
        int size = elements.size();
        List<E> list = reusable instanceof ArrayList<E> ? reusable : new ArrayList<>();
        while (list.size() > size) {
            list.removeLast();
        }
        for (int i = 0; i < size; i++) {
            if (i < list.size()) {
                list.set(i, element.apply(elements.get(i), list.get(i)));
            } else {
                list.add(element.apply(elements.get(i), null));
            }
        }
        return list;
    }

    /** The entries as a map, in their order. Of entries with equal keys it has the last. */
    public static <E, K, V> Map<K, V> copyMap(
            ListView<E> entries, @Nullable Map<K, V> reusable, Function<E, K> key, Function<E, V> value) {
        Map<K, V> map = reusable instanceof LinkedHashMap<K, V> ? reusable : new LinkedHashMap<>();
        map.clear();
        for (int i = 0; i < entries.size(); i++) {
            E entry = entries.get(i);
            map.put(key.apply(entry), value.apply(entry));
        }
        return map;
    }

    /** A modifiable list of new elements. */
    public static <E> List<E> filled(int size, Supplier<E> element) {
        List<E> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(element.get());
        }
        return list;
    }

    /** Equality that looks into arrays, also inside lists and maps. */
    public static boolean equal(@Nullable Object[] left, @Nullable Object[] right) {
        return Objects.deepEquals(asArrays(Arrays.asList(left)), asArrays(Arrays.asList(right)));
    }

    public static int hash(@Nullable Object[] values) {
        return Arrays.deepHashCode(Arrays.stream(values).map(Samples::asArrays).toArray());
    }

    /** Formats a sample as a record would be. {@code names} has the members' names, with spaces between them. */
    public static String describe(String type, String names, @Nullable Object[] values) {
        StringJoiner text = new StringJoiner(", ", type + "[", "]");
        String[] members = names.split(" ", -1);
        for (int i = 0; i < values.length; i++) {
            text.add(members[i] + "=" + new Deep(values[i]));
        }
        return text.toString();
    }

    private static @Nullable Object asArrays(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, Deep> deep = new LinkedHashMap<>();
            map.forEach((key, each) -> deep.put(key, new Deep(each)));
            return deep;
        }
        return value instanceof List<?> list
                ? list.stream().map(Samples::asArrays).toArray()
                : value;
    }

    /** A value that is compared and printed by its contents, even if it is an array. */
    private record Deep(@Nullable Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Deep deep && Objects.deepEquals(asArrays(value), asArrays(deep.value));
        }

        @Override
        public int hashCode() {
            return hash(new @Nullable Object[] {value});
        }

        @Override
        public String toString() {
            String bracketed = Arrays.deepToString(new @Nullable Object[] {asArrays(value)});
            return bracketed.substring(1, bracketed.length() - 1);
        }
    }
}
