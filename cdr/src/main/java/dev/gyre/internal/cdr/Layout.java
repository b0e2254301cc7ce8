package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import java.util.List;

/** Which members of a struct or union a payload holds, in what order, and behind what headers. */
final class Layout {
    /** What a payload holds. */
    enum Form {
        SAMPLE,
        KEY,
        /** Cyclone DDS 0.10 sends the key of an appendable or mutable type as if the type were final. */
        FLAT_KEY
    }

    final Extensibility extensibility;

    /** The positions of the members in the type, in the order that they have in the payload. */
    final int[] order;

    private final boolean[] held;

    Layout(Shape.Aggregate shape, Form form) {
        List<Field> fields = form == Form.SAMPLE ? shape.fields() : KeyShapes.members(shape, form == Form.FLAT_KEY);
        this.extensibility = form == Form.FLAT_KEY ? Extensibility.FINAL : shape.extensibility();
        this.order = new int[fields.size()];
        this.held = new boolean[shape.fields().size()];
        for (int i = 0; i < order.length; i++) {
            order[i] = shape.indexOf(fields.get(i).id(), i);
            held[order[i]] = true;
        }
    }

    /** Whether the payload has a place for the member at this position, which may be {@code NONE}. */
    boolean holds(int index) {
        return index != Shape.Aggregate.NONE && held[index];
    }
}
