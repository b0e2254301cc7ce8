package dev.gyre.internal.cdr;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.PlainCodec;
import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.xtypes.TypeDescriptor;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The topic type of a struct or union, whether it was generated or loaded at run time. */
public final class CdrType<T, V, B> implements WireType<T, V, B> {
    private final Shape.Aggregate shape;
    private final Function<ValueReader, V> newView;
    private final Function<ValueWriter, B> newBuilder;
    private final BiConsumer<B, T> copy;
    private final Function<V, T> toPlain;
    private final @Nullable StructCodec<T, V, B> codec;

    /** Most generated types are only parts of others, and never need it. Threads that race make equal ones. */
    private @Nullable Encodings lazyEncodings;

    private @Nullable KeyTraits lazyKeyTraits;
    private @Nullable TypeDescriptor descriptor;

    /** What all the type's coders share. */
    private record Encodings(List<DataRepresentation> representations, Dialects dialects) {}

    /** A type without a {@code codec} is interpreted. */
    public CdrType(
            Shape.Aggregate shape,
            Function<ValueReader, V> newView,
            Function<ValueWriter, B> newBuilder,
            BiConsumer<B, T> copy,
            Function<V, T> toPlain,
            @Nullable StructCodec<T, V, B> codec) {
        this.shape = shape;
        this.newView = newView;
        this.newBuilder = newBuilder;
        this.copy = copy;
        this.toPlain = toPlain;
        this.codec = codec;
    }

    /** Call it before the type is shared. */
    public CdrType<T, V, B> describedBy(@Nullable TypeDescriptor description) {
        descriptor = description;
        return this;
    }

    @Override
    public @Nullable TypeDescriptor descriptor() {
        return descriptor;
    }

    public Shape.Aggregate shape() {
        return shape;
    }

    /** Makes a view that reads from the interpreter. */
    public Function<ValueReader, V> newView() {
        return newView;
    }

    /** Makes a builder that writes through the interpreter. */
    public Function<ValueWriter, B> newBuilder() {
        return newBuilder;
    }

    public BiConsumer<B, T> copy() {
        return copy;
    }

    public @Nullable StructCodec<T, V, B> codec() {
        return codec;
    }

    Dialects dialects() {
        return encodings().dialects;
    }

    KeyTraits keyTraits() {
        KeyTraits traits = lazyKeyTraits;
        if (traits == null) {
            traits = KeyTraits.of(this);
            lazyKeyTraits = traits;
        }
        return traits;
    }

    private Encodings encodings() {
        Encodings encodings = lazyEncodings;
        if (encodings == null) {
            DataRepresentation only = shape.onlyRepresentation();
            List<DataRepresentation> representations = only != null
                    ? List.of(only)
                    : Dialects.agreeOnXcdr1(shape) ? List.of(XCDR1, XCDR2) : List.of(XCDR2, XCDR1);
            encodings = new Encodings(representations, new Dialects(shape));
            lazyEncodings = encodings;
        }
        return encodings;
    }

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
        return encodings().representations;
    }

    @Override
    public int sizeOf(T sample, DataRepresentation representation) {
        int size = codec instanceof PlainCodec<T, V, B> plain
                ? CdrEncoder.sizeOf(plain, representation == XCDR2, sample)
                : -1;
        return size >= 0 ? size : newEncoder(representation).sizeOf(sample);
    }

    @Override
    public SampleEncoder<T, B> newEncoder(DataRepresentation representation) {
        return newEncoder(representation, ByteOrder.LITTLE_ENDIAN);
    }

    public SampleEncoder<T, B> newEncoder(DataRepresentation representation, ByteOrder order) {
        return new CdrEncoder<>(this, representation, order);
    }

    @Override
    public SampleDecoder<V> newDecoder() {
        return codec == null ? new CdrDecoder<>(this, newView) : new CdrDecoder<>(this, codec);
    }

    @Override
    public T copyOf(V view) {
        return toPlain.apply(view);
    }

    @Override
    public boolean dependsOnVendor() {
        return dialects().dependOnVendor();
    }

    @Override
    public KeyHasher newKeyHasher() {
        return new CdrKeyHasher(this);
    }

    /** A decoder whose view is the interpreter's own root. */
    public SampleDecoder<ValueReader> newInterpreter() {
        return new CdrDecoder<>(this, Function.identity());
    }

    @Override
    public String toString() {
        return name();
    }
}
