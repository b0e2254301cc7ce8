package dev.gyre.internal.dynamic;

import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.ArrayReader;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Copies a received value into a tree. */
final class TreeReader {
    private TreeReader() {}

    static Map<String, Object> members(Shape.Aggregate shape, ValueReader in) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < shape.fields().size(); i++) {
            Field field = shape.fields().get(i);
            if (in.has(i)) {
                members.put(field.name(), read(field.shape(), in.member(i)));
            }
        }
        return members;
    }

    private static Object read(Shape shape, ValueReader in) {
        return switch (shape) {
            case Scalar scalar -> Scalars.value(in.asLong(), scalar);
            case Shape.Text text ->
                text.wide() ? in.asWideString() : in.as(TextView.class).toString();
            case Shape.Aggregate aggregate -> members(aggregate, in);
            case Shape.Collection collection -> nest(elements(collection.element(), in), collection.dimensions());
        };
    }

    private static List<Object> elements(Shape element, ValueReader in) {
        if (in instanceof ArrayReader array) {
            return IntStream.range(0, array.size())
                    .mapToObj(i -> Scalars.value(array.bits(i), (Scalar) element))
                    .toList();
        }
        ListView<ValueReader> list = in.asList(Function.identity());
        return IntStream.range(0, list.size())
                .mapToObj(i -> read(element, list.get(i)))
                .toList();
    }

    private static List<Object> nest(List<Object> flat, List<Integer> dimensions) {
        List<Object> rows = new ArrayList<>();
        if (dimensions.size() < 2) {
            rows.addAll(flat); // YAML would write a second use of the one empty list as an alias.
            return rows;
        }
        int rowLength = flat.size() / dimensions.getFirst();
        for (int start = 0; start < flat.size(); start += rowLength) {
            rows.add(nest(flat.subList(start, start + rowLength), dimensions.subList(1, dimensions.size())));
        }
        return rows;
    }
}
