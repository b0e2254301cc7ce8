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
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Copies a received value into a tree.
 *
 * @param maxElements how much of each list is read. The rest becomes an {@link Abbreviation}.
 * @param isForShowing whether to leave out what ROS's tools do
 */
record TreeReader(int maxElements, boolean isForShowing) {
    static final TreeReader WHOLE = new TreeReader(Integer.MAX_VALUE, false);

    /** ROS gives it to messages that have no fields, and never shows it. */
    static final String PLACEHOLDER = "structure_needs_at_least_one_member";

    Map<String, Object> members(Shape.Aggregate shape, ValueReader in) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < shape.fields().size(); i++) {
            Field field = shape.fields().get(i);
            if (in.has(i) && !(isForShowing && field.name().equals(PLACEHOLDER))) {
                members.put(field.name(), read(field.shape(), in.member(i)));
            }
        }
        return members;
    }

    Object read(Shape shape, ValueReader in) {
        return switch (shape) {
            case Scalar scalar -> Scalars.value(in.asLong(), scalar);
            case Shape.Text text ->
                text.wide() ? in.asWideString() : in.as(TextView.class).toString();
            case Shape.Reference reference -> members(reference.resolved(), in);
            case Shape.Aggregate aggregate -> members(aggregate, in);
            case Shape.Collection collection -> elements(collection, in);
        };
    }

    private List<Object> elements(Shape.Collection shape, ValueReader in) {
        if (in instanceof ArrayReader array) {
            if (shape.dimensions().size() < 2 && array.size() <= maxElements) {
                return Scalars.values(
                        IntStream.range(0, array.size()).mapToLong(array::bits).toArray(), (Scalar) shape.element());
            }
            return nest(
                    0, array.size(), shape.dimensions(), i -> Scalars.value(array.bits(i), (Scalar) shape.element()));
        }
        ListView<ValueReader> list = in.asList(Function.identity());
        return nest(0, list.size(), shape.dimensions(), i -> read(shape.element(), list.get(i)));
    }

    private List<Object> nest(int first, int length, List<Integer> dimensions, IntFunction<Object> element) {
        boolean isFlat = dimensions.size() < 2;
        int size = isFlat ? length : dimensions.getFirst();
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
