package dev.gyre.cdr.spi;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** A modifiable list of new elements. */
    public static <E> List<E> filled(int size, Supplier<E> element) {
        List<E> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(element.get());
        }
        return list;
    }

    /** Equality that looks into arrays, also inside lists. */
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
            String bracketed = Arrays.deepToString(new @Nullable Object[] {asArrays(values[i])});
            text.add(members[i] + "=" + bracketed.substring(1, bracketed.length() - 1));
        }
        return text.toString();
    }

    private static @Nullable Object asArrays(@Nullable Object value) {
        return value instanceof List<?> list
                ? list.stream().map(Samples::asArrays).toArray()
                : value;
    }
}
