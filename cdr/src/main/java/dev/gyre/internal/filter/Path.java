package dev.gyre.internal.filter;

import static java.util.stream.Collectors.joining;

import dev.gyre.cdr.ListView;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.ArrayReader;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way from a sample to one of its values, whose type is {@code shape}. The sample itself has no parent. */
record Path(@Nullable Path parent, int index, String text, Shape shape) {
    private static final int BEYOND_ANY_ARRAY = Integer.MAX_VALUE;

    static Path of(Shape.Aggregate root) {
        return new Path(null, 0, "", root);
    }

    Path member(Token name) {
        if (!(shape instanceof Shape.Aggregate aggregate)) {
            throw name.error(text + " has no members");
        }
        List<Field> fields = aggregate.fields();
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name.text())) {
                return new Path(
                        this,
                        i,
                        parent == null ? name.text() : text + "." + name.text(),
                        fields.get(i).shape().resolved());
            }
        }
        throw unknownMember(name, aggregate);
    }

    /** An element of this collection, given an index for each of its dimensions. */
    Path element(Shape.Collection collection, int[] indices) {
        int flat = collection.isArray() ? flatten(indices, collection.dimensions()) : indices[0];
        String brackets = Arrays.stream(indices).mapToObj(i -> "[" + i + "]").collect(joining());
        return new Path(this, flat, text + brackets, collection.element().resolved());
    }

    private static int flatten(int[] indices, List<Integer> dimensions) {
        int flat = 0;
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] >= dimensions.get(i)) {
                return BEYOND_ANY_ARRAY;
            }
            flat = flat * dimensions.get(i) + indices[i];
        }
        return flat;
    }

    static IllegalArgumentException unknownMember(Token name, Shape.Aggregate owner) {
        return name.error(owner.name() + " has no member '" + name.text() + "'; it has " + names(owner));
    }

    static String names(Shape.Aggregate aggregate) {
        return aggregate.fields().isEmpty()
                ? "no members"
                : aggregate.fields().stream().map(Field::name).collect(joining(", "));
    }

    /**
     * The value's reader, or null if the sample lacks it. A number in an array has no reader, and gives the array's. The
     * elements of a list share one, so it must be read before the next search.
     */
    @Nullable
    ValueReader find(ValueReader sample) {
        if (parent == null) {
            return sample;
        }
        ValueReader owner = parent.find(sample);
        if (owner == null) {
            return null;
        }
        if (parent.shape instanceof Shape.Aggregate) {
            return owner.has(index) ? owner.member(index) : null;
        }
        if (owner instanceof ArrayReader array) {
            return index < array.size() ? array : null;
        }
        ListView<ValueReader> list = owner.asList(Function.identity());
        return index < list.size() ? list.get(index) : null;
    }

    /** The scalar that {@link #find} found. */
    long bits(ValueReader found) {
        return found instanceof ArrayReader array ? ((Scalar) shape).widen(array.bits(index)) : found.asLong();
    }

    boolean is(Scalar.Kind kind) {
        return shape instanceof Scalar scalar && scalar.kind() == kind;
    }
}
