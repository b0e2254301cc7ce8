package dev.gyre.cdr.spi;

import dev.gyre.cdr.Float128;
import dev.gyre.cdr.ListBuilder;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.ValueListBuilder;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes one value of a sample. Each method suits one kind of value. The functions passed in must capture nothing,
 * so that passing them allocates nothing.
 */
public interface ValueWriter {
    /** A place in a type, which makes the parts of the compiled builder that stands there. */
    interface Factory {
        CdrOutput out();

        Factory member(int index);

        /**
         * A writer of a member. An optional member's is that of a struct with no other member.
         *
         * @param elements the code of a collection's innermost elements, if they are compiled structs
         */
        ValueWriter newWriter(int index, @Nullable StructCodec<?, ?, ?> elements);

        /** Returns the value of a {@code char} at this place, or throws if it does not fit a byte. */
        char checkLatin1(char value);
    }

    /** Begins the value at the end of the output. */
    void open();

    /** Completes the value, with defaults for whatever was not written. */
    void close();

    /** Writes the value of a member that was skipped. */
    void writeDefault();

    /**
     * Points the writer at an array of primitives that already has its place and its elements, and returns it.
     *
     * @param isUnset whether those are only defaults, so that {@code add} begins with the first
     */
    ValueWriter place(int position, boolean isUnset);

    /** Opens a sequence of primitives of {@code size} bytes. The caller stores them all at the position returned. */
    int appendSequence(int elements, int size);

    /** A member of a struct or union, by position. Members that this skips get their defaults. */
    ValueWriter member(int index);

    /** The builder of this struct or union, which {@code constructor} makes at the first call. */
    <B> B asBuilder(Function<ValueWriter, B> constructor);

    <B> ListBuilder<B> asList(Function<ValueWriter, B> element);

    <E> ValueListBuilder<E> asValueList(BiConsumer<ValueWriter, E> element);

    ValueListBuilder<CharSequence> asTextList();

    /** This value as one of the {@link dev.gyre.cdr.ArrayBuilder}s. */
    <B> B as(Class<B> builder);

    <E> void putList(List<E> values, BiConsumer<ValueWriter, E> element);

    <E> void putList(ListView<E> values, BiConsumer<ValueWriter, E> element);

    <K, V> void putMap(Map<K, V> values, BiConsumer<ValueWriter, Map.Entry<K, V>> entry);

    /** Copies a received value of the same type. Neither may hold a compiled struct. */
    void copyFrom(ValueReader value);

    /** Writes a string or a wide string. */
    void putText(CharSequence value);

    void putText(TextView value);

    void putFloat128(Float128 value);

    /** Writes an integer of any width, a character, an enum's number or a bitmask. */
    void putLong(long value);

    default void putBoolean(boolean value) {
        putLong(value ? 1 : 0);
    }

    default void putFloat(float value) {
        putLong(Float.floatToRawIntBits(value));
    }

    default void putDouble(double value) {
        putLong(Double.doubleToRawLongBits(value));
    }
}
