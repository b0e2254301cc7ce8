package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a value stands in its type: the path that error messages name, and the default declared there. */
record Place(CdrOutput out, @Nullable Place parent, String name, Shape shape, List<Object> defaults, Nesting nesting)
        implements ValueWriter.Factory {
    private static final String ELEMENT = "[]";

    static Place root(CdrOutput out, Shape.Aggregate shape) {
        return new Place(out, null, shape.name(), shape, List.of(), new Nesting());
    }

    /** The place of the writer that references share. It has many paths, so its type names it. */
    Place target(Shape.Reference reference) {
        return new Place(out, null, reference.name(), reference.resolved(), List.of(), nesting);
    }

    Place member(Field field) {
        return new Place(out, this, field.name(), field.shape(), field.defaults(), nesting.deeper());
    }

    Place element(Shape.Collection collection) {
        return new Place(out, this, ELEMENT, collection.element(), List.of(), nesting.deeper());
    }

    String path() {
        return parent == null ? name : parent.path() + (name.equals(ELEMENT) ? "" : ".") + name;
    }

    @Override
    public Place member(int index) {
        return member(((Shape.Aggregate) shape).fields().get(index));
    }

    @Override
    public ValueWriter newWriter(int index, @Nullable StructCodec<?, ?, ?> elements) {
        Shape.Aggregate struct = (Shape.Aggregate) shape;
        return struct.fields().get(index).isOptional()
                ? Writer.of(new Place(out, parent, name, struct.only(index), List.of(), nesting))
                : Writer.of(member(index), elements);
    }

    @Override
    public char checkLatin1(char value) {
        if (value >>> Byte.SIZE != 0) {
            throw ((Output) out)
                    .refuse(new IllegalArgumentException(
                            "%s holds one Latin-1 character, not U+%04X".formatted(path(), (int) value)));
        }
        return value;
    }
}
