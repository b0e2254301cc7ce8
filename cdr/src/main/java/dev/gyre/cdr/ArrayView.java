package dev.gyre.cdr;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A sequence or array of primitives in a received sample. Dimensions are flattened, the last varying fastest.
 *
 * <p>{@code toArray} fills and returns the array that it is given if that has the right length, or else a new one.
 */
public interface ArrayView {
    int size();

    /** The elements where they lie, in the sender's {@link #order}. */
    DirectBuffer buffer();

    /**
     * The same memory as {@link #buffer}, read-only, for native code. Unlike the buffer it costs an allocation, and a
     * pause when the sample is released and the segment is closed.
     */
    MemorySegment segment();

    ByteOrder order();

    /** Elements that Java holds as {@code boolean}. */
    interface OfBoolean extends ArrayView {
        boolean get(int index);

        boolean[] toArray(boolean @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code byte}. */
    interface OfByte extends ArrayView {
        byte get(int index);

        byte[] toArray(byte @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code short}. */
    interface OfShort extends ArrayView {
        short get(int index);

        short[] toArray(short @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code int}. */
    interface OfInt extends ArrayView {
        int get(int index);

        int[] toArray(int @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code long}. */
    interface OfLong extends ArrayView {
        long get(int index);

        long[] toArray(long @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code float}. */
    interface OfFloat extends ArrayView {
        float get(int index);

        float[] toArray(float @Nullable [] reusable);
    }

    /** Elements that Java holds as {@code double}. */
    interface OfDouble extends ArrayView {
        double get(int index);

        double[] toArray(double @Nullable [] reusable);
    }
}
