package dev.gyre.internal.cdr;

import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Serializes samples. The buffers that it is given are not zeroed, and the lengths that it returns are multiples of
 * four. A sample that outgrows its capacity throws {@link IndexOutOfBoundsException}.
 *
 * @param <T> the plain form of a sample
 * @param <B> the builder
 */
public interface SampleEncoder<T, B> {
    int NO_LOAN_SIZE = -1;

    /**
     * The capacity for a loan that is asked for without one, or {@link #NO_LOAN_SIZE}. It holds the type's largest
     * sample, if strings without a bound have at most 255 bytes. There is none if a sequence has no bound, or if the
     * samples' sizes can differ by more than 64 KiB. It never changes.
     */
    default int loanSize() {
        return NO_LOAN_SIZE;
    }

    /**
     * Hashes any sample of this encoder, with no need to ask {@link SingleKey#isIn}. Null if the key is of another
     * kind.
     */
    default @Nullable SingleKey singleKey() {
        return null;
    }

    /** A capacity that is enough for {@link #encode} of this sample, which may still refuse the sample as invalid. */
    int sizeOf(T sample);

    /** Serializes a whole sample and returns its length. */
    int encode(T sample, MutableDirectBuffer buffer, int offset, int capacity);

    /** Binds the builder to a region and returns it. The last sample that was begun must be finished or abandoned. */
    B begin(MutableDirectBuffer buffer, int offset, int capacity);

    /** As {@link #begin}, at the start of a buffer that is known to be off the heap, and to have the capacity. */
    default B beginOffHeap(UnsafeBuffer buffer, int capacity) {
        return begin(buffer, 0, capacity);
    }

    /** Completes the sample that was begun, unbinds the builder and returns the sample's length. */
    int finish();

    /** Unbinds the builder, if it is bound. An unbound builder throws, and so does every buffer that it handed out. */
    void abandon();
}
