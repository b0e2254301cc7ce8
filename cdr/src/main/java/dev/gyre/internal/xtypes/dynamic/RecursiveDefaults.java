package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.xtypes.TypeLimits;
import java.util.IdentityHashMap;
import java.util.List;

/** Checks that the default value of each part of a recursive type ends, as that of a union which selects itself would not. */
final class RecursiveDefaults {
    private final IdentityHashMap<Shape, Long> sizes = new IdentityHashMap<>();
    private final long maxBytes;

    private RecursiveDefaults(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    static void check(List<Shape> parts, long maxBytes) {
        var defaults = new RecursiveDefaults(maxBytes);
        parts.forEach(part -> defaults.sizeOf(part, 0));
    }

    /** Every value counts as a byte at least. */
    private long sizeOf(Shape reference, int depth) {
        TypeLimits.check(depth, TypeLimits.DEPTH, "levels in a default value");
        Shape shape = reference.resolved();
        Long known = sizes.get(shape);
        if (known != null) {
            return known;
        }
        long size = shape instanceof Scalar scalar ? scalar.size() : 1;
        if (shape instanceof Shape.Collection array && array.isArray()) {
            size = array.bound() * sizeOf(array.element(), depth + 1);
        } else if (shape instanceof Shape.Aggregate aggregate) {
            for (Field field : aggregate.fields()) {
                size += isPresent(aggregate, field) ? sizeOf(field.shape(), depth + 1) : 0;
            }
        }
        TypeLimits.check(size, maxBytes, "bytes in a default value");
        sizes.put(shape, size);
        return size;
    }

    /** A default branch has the discriminator's default among its labels, unless another branch does. */
    private static boolean isPresent(Shape.Aggregate owner, Field field) {
        return field.labels().isEmpty()
                ? !field.isOptional()
                : field.labels().contains(((Scalar) owner.fields().getFirst().shape()).defaultBits(List.of(), 0));
    }
}
