package dev.gyre.internal.cdr;

import dev.gyre.cdr.ListBuilder;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.ValueListBuilder;
import dev.gyre.cdr.spi.ValueWriter;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a collection whose elements are not primitives, by opening one writer for each in turn. */
@SuppressWarnings("unchecked") // A node has one generated accessor, which always passes the same function.
final class ListWriter extends CollectionWriter {
    private final Writer element;
    private @Nullable Object builder;

    ListWriter(Place place, Writer element) {
        super(place);
        this.element = element;
    }

    private Writer add() {
        checkOpen();
        checkBound(count + 1);
        closeElements();
        count++;
        element.open();
        return element;
    }

    @Override
    void closeElements() {
        if (count > 0) {
            element.close();
        }
    }

    @Override
    void fillTo(int elements) {
        while (count < elements) {
            int index = count;
            Writer next = add();
            if (index < defaults.size()) {
                next.putText((String) defaults.get(index));
            }
        }
    }

    private void beginWhole(int elements) {
        checkOpen();
        checkWhole(elements);
        if (count > 0) {
            throw out.refuse(new IllegalStateException(path() + " already has elements"));
        }
    }

    @Override
    public <E> void putList(List<E> values, BiConsumer<ValueWriter, E> write) {
        beginWhole(values.size());
        for (int i = 0; i < values.size(); i++) {
            write.accept(add(), values.get(i));
        }
    }

    @Override
    public <E> void putList(ListView<E> values, BiConsumer<ValueWriter, E> write) {
        beginWhole(values.size());
        for (int i = 0; i < values.size(); i++) {
            write.accept(add(), values.get(i));
        }
    }

    @Override
    public <K, V> void putMap(Map<K, V> values, BiConsumer<ValueWriter, Map.Entry<K, V>> write) {
        beginWhole(values.size());
        for (Map.Entry<K, V> entry : values.entrySet()) {
            write.accept(add(), entry);
        }
    }

    @Override
    void copy(Reader value) {
        ListReader source = (ListReader) value;
        beginWhole(source.size());
        for (int i = 0; i < source.size(); i++) {
            add().copy(source.element(i));
        }
    }

    @Override
    public <B> ListBuilder<B> asList(Function<ValueWriter, B> elementBuilder) {
        if (builder == null) {
            builder = new Builders<>(this, elementBuilder);
        }
        return (ListBuilder<B>) builder;
    }

    @Override
    public <E> ValueListBuilder<E> asValueList(BiConsumer<ValueWriter, E> write) {
        if (builder == null) {
            builder = new Values<>(this, write);
        }
        return (ValueListBuilder<E>) builder;
    }

    @Override
    public ValueListBuilder<CharSequence> asTextList() {
        if (builder == null) {
            builder = new Texts((TextWriter) element);
        }
        return (ValueListBuilder<CharSequence>) builder;
    }

    /** Knows its element's class, so that adding one takes no call to an unknown writer. */
    private final class Texts implements ValueListBuilder<CharSequence> {
        private final TextWriter text;

        Texts(TextWriter text) {
            this.text = text;
        }

        @Override
        public ValueListBuilder<CharSequence> add(CharSequence value) {
            checkOpen();
            checkBound(count + 1);
            text.append(value);
            count++;
            return this;
        }
    }

    private record Builders<B>(ListWriter list, Function<ValueWriter, B> builder) implements ListBuilder<B> {
        @Override
        public B add() {
            return builder.apply(list.add());
        }
    }

    private record Values<E>(ListWriter list, BiConsumer<ValueWriter, E> write) implements ValueListBuilder<E> {
        @Override
        public ValueListBuilder<E> add(E value) {
            write.accept(list.add(), value);
            return this;
        }
    }
}
