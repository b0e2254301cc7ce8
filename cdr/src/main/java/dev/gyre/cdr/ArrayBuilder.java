package dev.gyre.cdr;

import java.lang.foreign.MemorySegment;
import org.agrona.MutableDirectBuffer;

/**
 * Writes a sequence or array of primitives. Dimensions are flattened, the last varying fastest.
 *
 * <p>{@code add} appends an element, {@code set} writes one and gives defaults to any that it skips, and
 * {@code copyFrom} replaces them all. An array's missing elements get their defaults.
 */
public interface ArrayBuilder {
    /**
     * The elements' place in the loan, to be filled directly, little-endian. It is not zeroed. For an array it is the
     * whole array. For a sequence it is all the room that is left, and {@link #size} must follow.
     */
    MutableDirectBuffer buffer();

    /**
     * The same memory as {@link #buffer}, for native code. Unlike the buffer it costs an allocation, and a pause when
     * the loan ends and the segment is closed.
     */
    MemorySegment segment();

    /** Says how many elements were written to the buffer or segment. */
    void size(int elements);

    /** Elements that Java holds as {@code boolean}. */
    interface OfBoolean extends ArrayBuilder {
        OfBoolean add(boolean value);

        OfBoolean set(int index, boolean value);

        void copyFrom(boolean[] values);
    }

    /** Elements that Java holds as {@code byte}. */
    interface OfByte extends ArrayBuilder {
        OfByte add(byte value);

        OfByte set(int index, byte value);

        void copyFrom(byte[] values);
    }

    /** Elements that Java holds as {@code short}. */
    interface OfShort extends ArrayBuilder {
        OfShort add(short value);

        OfShort set(int index, short value);

        void copyFrom(short[] values);
    }

    /** Elements that Java holds as {@code int}. */
    interface OfInt extends ArrayBuilder {
        OfInt add(int value);

        OfInt set(int index, int value);

        void copyFrom(int[] values);
    }

    /** Elements that Java holds as {@code long}. */
    interface OfLong extends ArrayBuilder {
        OfLong add(long value);

        OfLong set(int index, long value);

        void copyFrom(long[] values);
    }

    /** Elements that Java holds as {@code float}. */
    interface OfFloat extends ArrayBuilder {
        OfFloat add(float value);

        OfFloat set(int index, float value);

        void copyFrom(float[] values);
    }

    /** Elements that Java holds as {@code double}. */
    interface OfDouble extends ArrayBuilder {
        OfDouble add(double value);

        OfDouble set(int index, double value);

        void copyFrom(double[] values);
    }
}
