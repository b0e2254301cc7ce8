package dev.gyre.cdr.spi;

import dev.gyre.cdr.Float128;
import dev.gyre.cdr.ListView;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one value of a validated sample. Each method suits one kind of value. The functions passed in must capture
 * nothing, so that passing them allocates nothing.
 */
public interface ValueReader {
    /** Makes the parts of compiled views. */
    interface Factory {
        CdrInput in();

        /**
         * A reader of a struct's member. An optional member's is that of a struct with no other member.
         *
         * @param elements the code of a collection's innermost elements, if they are compiled structs
         */
        ValueReader newReader(Schema struct, int index, @Nullable StructCodec<?, ?, ?> elements);

        /** A reader of a struct's member that is an array of primitives, at an offset in a run. */
        ValueReader newReader(Schema struct, int index, CdrRun run, int offset);
    }

    /** Validates and locates the value at a position. Returns where it ends, or a negative number. */
    int locate(CdrInput in, int position, int limit);

    /** A quicker {@link #locate} of a sequence of primitives, whose size and bound are constants to the caller. */
    int locateSequence(CdrInput in, int position, int limit, int size, int maxElements);

    boolean isBound();

    /** Whether an optional member is present, or a union's branch is selected. */
    boolean has(int index);

    /** A member of a struct or union, by position. It throws unless the sample {@link #has} it. */
    ValueReader member(int index);

    /** The view of this struct or union, which {@code constructor} makes at the first call. */
    <V> V asView(Function<ValueReader, V> constructor);

    <E> ListView<E> asList(Function<ValueReader, E> element);

    /** This value as a {@link dev.gyre.cdr.TextView} or one of the {@link dev.gyre.cdr.ArrayView}s. */
    <V> V as(Class<V> view);

    String asWideString();

    Float128 asFloat128();

    long asLong();

    default boolean asBoolean() {
        return asLong() != 0;
    }

    default char asChar() {
        return (char) asLong();
    }

    default char asWchar() {
        return asChar();
    }

    default byte asByte() {
        return (byte) asLong();
    }

    default short asShort() {
        return (short) asLong();
    }

    default int asInt() {
        return (int) asLong();
    }

    default float asFloat() {
        return Float.intBitsToFloat(asInt());
    }

    default double asDouble() {
        return Double.longBitsToDouble(asLong());
    }
}
