package dev.gyre.internal.dynamic;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.xtypes.Descriptors;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.List;
import java.util.Map;

/**
 * A {@link DynamicType}'s data type, with the trees of {@link Notation} as its plain form. Samples are still read as
 * {@link DynamicData} and written by a {@link DynamicBuilder}: {@link Trees} and {@link TreeParser} only convert values.
 */
public final class TreeType {
    private TreeType() {}

    /** The type of a struct or union that was read from source files. */
    public static DataType<Map<String, Object>, DynamicData, DynamicBuilder> of(Aggregate type) {
        List<String> pieces = Descriptors.of(type);
        TypeDescriptor descriptor = pieces.isEmpty() ? null : new TypeDescriptor(pieces.toArray(String[]::new));
        return of(GraphType.of((Shape.Aggregate) Schemas.of(type), descriptor));
    }

    /** It announces no type information. */
    public static DataType<Map<String, Object>, DynamicData, DynamicBuilder> of(Schema schema) {
        return of(GraphType.of((Shape.Aggregate) schema, null));
    }

    /** Throws {@link UnsupportedOperationException} if Gyre cannot read the type. */
    public static DataType<Map<String, Object>, DynamicData, DynamicBuilder> of(DynamicType type) {
        var plain = (CdrType<Map<String, Object>, DynamicData, DynamicBuilder>) type.dataType();
        return new CdrType<Map<String, Object>, DynamicData, DynamicBuilder>(
                        plain.shape(),
                        plain.newView(),
                        plain.newBuilder(),
                        (builder, tree) -> builder.copyFrom(TreeParser.members(tree, type, plain.name())),
                        Trees::of,
                        null)
                .describedBy(plain.descriptor());
    }
}
