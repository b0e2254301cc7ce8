package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.CdrRun;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled view, as the element of a {@link ListReader}. */
final class CompiledReader<V> extends Reader {
    private final StructCodec<?, V, ?> codec;
    private final V view;

    CompiledReader(StructCodec<?, V, ?> codec, Parts parts) {
        super(parts.lease());
        this.codec = codec;
        this.view = codec.newView(parts);
    }

    @Override
    int scan(Stream in, int position, int limit) {
        return codec.scan(view, position, limit);
    }

    @Override
    boolean hasValueOf(Reader other) {
        throw new UnsupportedOperationException("only the interpreter compares dialects");
    }

    @Override
    @SuppressWarnings("unchecked") // The constructor is that of the codec's view.
    public <W> W asView(Function<ValueReader, W> constructor) {
        return (W) view;
    }

    /** Makes the parts of the compiled views of one decoder. */
    record Parts(CdrInput in, Lease lease) implements ValueReader.Factory {
        @Override
        public ValueReader newReader(Schema struct, int index, @Nullable StructCodec<?, ?, ?> elements) {
            Shape.Aggregate shape = (Shape.Aggregate) struct;
            Field field = shape.fields().get(index);
            Reader reader = elements != null
                    ? around(field.shape(), elements)
                    : Reader.of(field.isOptional() ? shape.only(index) : field.shape(), lease, false, new Nesting());
            reader.attach(in);
            return reader;
        }

        @Override
        public ValueReader newReader(Schema struct, int index, CdrRun run, int offset) {
            ArrayReader array = (ArrayReader) newReader(struct, index, null);
            array.placeIn(run, offset);
            return array;
        }

        private Reader around(Shape shape, StructCodec<?, ?, ?> elements) {
            return shape instanceof Shape.Collection collection
                    ? new ListReader(collection, around(collection.element(), elements))
                    : new CompiledReader<>(elements, this);
        }
    }
}
