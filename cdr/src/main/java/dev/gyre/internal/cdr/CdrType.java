package dev.gyre.internal.cdr;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.filter.CdrFilter;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The topic type of a struct or union, whether it was generated or loaded at run time. */
public record CdrType<T, V, B>(
        Shape.Aggregate shape,
        Function<ValueReader, V> newView,
        Function<ValueWriter, B> newBuilder,
        BiConsumer<B, T> copy,
        Function<V, T> toPlain)
        implements WireType<T, V, B> {
    @Override
    public String name() {
        return shape.name();
    }

    @Override
    public boolean isKeyed() {
        return shape.isKeyed();
    }

    @Override
    public List<DataRepresentation> representations() {
        return Dialects.agreeOnXcdr1(shape) ? List.of(XCDR1, XCDR2) : List.of(XCDR2, XCDR1);
    }

    @Override
    public SampleEncoder<T, B> newEncoder(DataRepresentation representation) {
        return newEncoder(representation, ByteOrder.LITTLE_ENDIAN);
    }

    public SampleEncoder<T, B> newEncoder(DataRepresentation representation, ByteOrder order) {
        return new Encoder<>(this, representation, order);
    }

    @Override
    public SampleDecoder<V> newDecoder() {
        PayloadReader reader = new PayloadReader(shape);
        return new Decoder<>(reader, newView.apply(reader.root));
    }

    @Override
    public T copyOf(V view) {
        return toPlain.apply(view);
    }

    @Override
    public boolean dependsOnVendor() {
        return new Dialects(shape).dependOnVendor();
    }

    @Override
    public KeyHasher newKeyHasher() {
        return new CdrKeyHasher(shape);
    }

    @Override
    public SampleFilter newFilter(String expression, List<?> parameters) {
        PayloadReader reader = new PayloadReader(shape);
        return new CdrFilter(shape, new Decoder<>(reader, reader.root), expression, parameters);
    }

    @Override
    public String toString() {
        return name();
    }

    private record Decoder<V>(PayloadReader reader, V view) implements SampleDecoder<V> {
        @Override
        public boolean bind(DirectBuffer buffer, int offset, int length) {
            return reader.bind(buffer, offset, length);
        }

        @Override
        public boolean bindKey(DirectBuffer buffer, int offset, int length) {
            return reader.bindKey(buffer, offset, length);
        }

        @Override
        public String cause() {
            return reader.cause();
        }

        @Override
        public void unbind() {
            reader.unbind();
        }
    }

    private static final class Encoder<T, B> implements SampleEncoder<T, B> {
        private final BiConsumer<B, T> copy;
        private final PayloadWriter loans;
        private final B loanBuilder;

        // Plain samples have writers of their own, so that they may be encoded while a loan is being built.
        private final PayloadWriter plain;
        private final B plainBuilder;

        private final boolean fixed;
        private final int loanSize;
        private int lastSize;

        Encoder(CdrType<T, ?, B> type, DataRepresentation representation, ByteOrder order) {
            this.copy = type.copy();
            boolean marks =
                    new Dialects(type.shape()).dependOnVendor(type.shape().format(representation == XCDR2));
            this.loans = new PayloadWriter(type.shape(), representation, order, marks);
            this.loanBuilder = type.newBuilder().apply(loans.root);
            this.plain = new PayloadWriter(type.shape(), representation, order, marks);
            this.plainBuilder = type.newBuilder().apply(plain.root);
            this.fixed = type.shape().isFixed();
            this.loanSize = LoanSize.of(type.shape(), representation == XCDR2);
        }

        @Override
        public int loanSize() {
            return loanSize;
        }

        @Override
        public int sizeOf(T sample) {
            if (!fixed || lastSize == 0) {
                plain.beginMeasuring();
                lastSize = write(sample);
            }
            return lastSize;
        }

        @Override
        public int encode(T sample, MutableDirectBuffer buffer, int offset, int capacity) {
            plain.begin(buffer, offset, capacity);
            return write(sample);
        }

        private int write(T sample) {
            copy.accept(plainBuilder, sample);
            return plain.finish();
        }

        @Override
        public B begin(MutableDirectBuffer buffer, int offset, int capacity) {
            loans.begin(buffer, offset, capacity);
            return loanBuilder;
        }

        @Override
        public int finish() {
            return loans.finish();
        }

        @Override
        public void abandon() {
            loans.abandon();
        }
    }
}
