package dev.gyre.internal.cdr;

import java.util.List;

/** Where a value stands in its type: the path that error messages name, and the default declared there. */
record Place(Output out, String path, Shape shape, List<Object> defaults) {
    Place member(Field field) {
        return new Place(out, path + "." + field.name(), field.shape(), field.defaults());
    }

    Place element(Shape.Collection collection) {
        return new Place(out, path + "[]", collection.element(), List.of());
    }
}
