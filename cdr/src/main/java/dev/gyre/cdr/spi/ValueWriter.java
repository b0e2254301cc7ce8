package dev.gyre.cdr.spi;

import dev.gyre.cdr.ListBuilder;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.ValueListBuilder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Writes one value of a sample. Each method suits one kind of value. The functions passed in must capture nothing,
 * so that passing them allocates nothing.
 */
public interface ValueWriter {
    /** A member of a struct or union, by position. Members that this skips get their defaults. */
    ValueWriter member(int index);

    /** The builder of this struct or union, which {@code constructor} makes at the first call. */
    <B> B asBuilder(Function<ValueWriter, B> constructor);

    <B> ListBuilder<B> asList(Function<ValueWriter, B> element);

    <E> ValueListBuilder<E> asValueList(BiConsumer<ValueWriter, E> element);

    /** This value as one of the {@link dev.gyre.cdr.ArrayBuilder}s. */
    <B> B as(Class<B> builder);

    <E> void putList(List<E> values, BiConsumer<ValueWriter, E> element);

    /** Copies a received value of the same type. */
    void copyFrom(ValueReader value);

    /** Writes a string or a wide string. */
    void putText(CharSequence value);

    void putText(TextView value);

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
