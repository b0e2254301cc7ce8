package dev.gyre.internal.cdr;

import dev.gyre.cdr.Float128;
import dev.gyre.cdr.ListBuilder;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.ValueListBuilder;
import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A node in a tree that mirrors a type. A sample is written front to back: a parent opens each child in turn, and
 * closes it when it moves on. An open value is at the end of the output and may grow. A closed one may still be
 * overwritten where that moves nothing.
 */
abstract class Writer implements ValueWriter {
    final Output out;
    final Place place;
    private long epoch;
    private boolean open;

    Writer(Place place) {
        this.out = place.out();
        this.place = place;
    }

    static Writer of(Place place) {
        return of(place, null);
    }

    /** Makes a tree. With a {@code codec}, the value or else its innermost elements are that struct, compiled. */
    static Writer of(Place place, @Nullable StructCodec<?, ?, ?> codec) {
        return switch (place.shape()) {
            case Scalar scalar ->
                scalar.isFloat128() ? new Float128Writer(place, scalar) : new ScalarWriter(place, scalar);
            case Shape.Reference reference -> new ReferenceWriter(place, reference);
            case Shape.Text text -> new TextWriter(place, text);
            case Shape.Aggregate aggregate ->
                codec == null ? new AggregateWriter(place, aggregate) : new CompiledWriter<>(codec, place);
            case Shape.Collection collection ->
                collection.element() instanceof Scalar element && element.isArrayElement()
                        ? ArrayWriters.of(place, element)
                        : new ListWriter(place, of(place.element(collection), codec));
        };
    }

    /** A stream that holds nothing but a member's default value. */
    static Stream encodeDefault(Field field) {
        Writer writer = of(new Place(
                new CdrOutput(true, false), null, field.name(), field.shape(), field.defaults(), new Nesting()));
        Output out = writer.out;
        out.beginMeasuring();
        writer.writeDefault();
        out.begin(new byte[out.position]);
        writer.writeDefault();
        return out;
    }

    @Override
    public final void open() {
        markOpen();
        onOpen();
    }

    final void markOpen() {
        epoch = out.epoch;
        open = true;
    }

    @Override
    public final void close() {
        onClose();
        open = false;
    }

    @Override
    public void writeDefault() {
        open();
        close();
    }

    abstract void onOpen();

    /** Completes the value, with defaults for whatever was not written. */
    abstract void onClose();

    final boolean isOpen() {
        checkCurrent();
        return open;
    }

    final boolean isCurrent() {
        return epoch == out.epoch;
    }

    final void checkCurrent() {
        if (!isCurrent()) {
            throw stale();
        }
    }

    private IllegalStateException stale() {
        return new IllegalStateException("the builder of " + path() + " belongs to a loan that has ended");
    }

    final String path() {
        return place.path();
    }

    final void checkOpen() {
        if (!isOpen()) {
            throw tooLate(path());
        }
    }

    final IllegalStateException tooLate(String what) {
        return out.refuse(new IllegalStateException(
                what + " changes the sample's length, so it must be written before the members declared after it"));
    }

    final IllegalArgumentException invalid(String cause) {
        return out.refuse(new IllegalArgumentException(path() + " " + cause));
    }

    @Override
    public final void copyFrom(ValueReader value) {
        copy((Reader) value);
    }

    abstract void copy(Reader value);

    @Override
    public final <B> B as(Class<B> builder) {
        return builder.cast(this);
    }

    @Override
    public ValueWriter place(int position, boolean isUnset) {
        throw notA("primitive array");
    }

    @Override
    public int appendSequence(int elements, int size) {
        throw notA("sequence of primitives");
    }

    @Override
    public Writer member(int index) {
        throw notA("struct or union");
    }

    @Override
    public <B> B asBuilder(Function<ValueWriter, B> constructor) {
        throw notA("struct or union");
    }

    @Override
    public <B> ListBuilder<B> asList(Function<ValueWriter, B> element) {
        throw notA("collection");
    }

    @Override
    public <E> ValueListBuilder<E> asValueList(BiConsumer<ValueWriter, E> element) {
        throw notA("collection");
    }

    @Override
    public <E> void putList(List<E> values, BiConsumer<ValueWriter, E> element) {
        throw notA("collection");
    }

    @Override
    public <E> void putList(ListView<E> values, BiConsumer<ValueWriter, E> element) {
        throw notA("collection");
    }

    @Override
    public <K, V> void putMap(Map<K, V> values, BiConsumer<ValueWriter, Map.Entry<K, V>> entry) {
        throw notA("map");
    }

    @Override
    public ValueListBuilder<CharSequence> asTextList() {
        throw notA("collection of strings");
    }

    @Override
    public void putText(CharSequence value) {
        throw notA("string");
    }

    @Override
    public void putText(TextView value) {
        throw notA("string");
    }

    @Override
    public void putFloat128(Float128 value) {
        throw notA("long double");
    }

    @Override
    public void putLong(long value) {
        throw notA("scalar");
    }

    private UnsupportedOperationException notA(String kind) {
        return new UnsupportedOperationException(path() + " is not a " + kind);
    }
}
