package dev.gyre.internal.dynamic;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.spi.Samples;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.xtypes.Descriptors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Topic types whose samples are maps from members' names to their values. */
public final class DynamicType {
    private DynamicType() {}

    /** The type of a struct or union that was read from source files. */
    public static DataType<Map<String, Object>, View, Builder> of(Aggregate type) {
        var plain = of(Schemas.of(type));
        List<String> descriptor = Descriptors.of(type);
        return descriptor.isEmpty() ? plain : Samples.described(plain, descriptor.toArray(String[]::new));
    }

    /** The dynamic form of a generated class's {@code SCHEMA}. */
    public static DataType<Map<String, Object>, View, Builder> of(Schema schema) {
        Shape.Aggregate shape = (Shape.Aggregate) schema;
        return Samples.type(
                schema, in -> new View(shape, in), out -> new Builder(shape, out), Builder::copyFrom, View::toMap);
    }

    /** A sample as ROS's tools show it: a message that has no fields is empty, wherever it is. */
    public static Object shown(Object tree) {
        return switch (tree) {
            case Map<?, ?> members -> {
                Map<Object, Object> kept = new LinkedHashMap<>();
                members.forEach((name, value) -> kept.put(name, shown(value)));
                kept.remove(TreeReader.PLACEHOLDER);
                yield kept;
            }
            case List<?> list
            when !list.isEmpty() && list.getFirst() instanceof Map<?, ?> ->
                list.stream().map(DynamicType::shown).toList();
            default -> tree;
        };
    }

    /** A received sample. */
    public record View(Shape.Aggregate shape, ValueReader in) {
        /** The members in their declared order, without absent ones. */
        public Map<String, Object> toMap() {
            return TreeReader.WHOLE.members(shape, in);
        }
    }

    /** A sample in a loan. */
    public record Builder(Shape.Aggregate shape, ValueWriter out) {
        /**
         * Writes the members. Those that are missing get their defaults, and only an optional one may be null.
         *
         * @throws IllegalArgumentException naming a member that the type lacks, or whose value does not suit it
         */
        public void copyFrom(Map<String, Object> sample) {
            TreeWriter.write(sample, shape, out, shape.name());
        }
    }
}
