package dev.gyre.internal.codec;

import java.util.Arrays;

/** A reusable SequenceNumberSet or FragmentNumberSet: up to 256 numbers from a base, section 9.4.2.6. */
public final class NumberSet {
    public static final int MAX_BITS = 256;
    public static final long NONE = -1;

    private final int[] bitmap = new int[MAX_BITS / Integer.SIZE];
    private long base = 1;
    private int numBits;

    /** Empties the set. */
    public NumberSet reset(long base) {
        this.base = base;
        numBits = 0;
        Arrays.fill(bitmap, 0);
        return this;
    }

    /** Adds a number that is from 0 to 255 above the base. */
    public NumberSet add(long number) {
        int bit = (int) (number - base);
        bitmap[bit >> 5] |= Integer.MIN_VALUE >>> bit;
        numBits = Math.max(numBits, bit + 1);
        return this;
    }

    /** Lengthens the bitmap to reach a number, or as far as it can. It adds no member. */
    public void extendTo(long number) {
        numBits = Math.clamp(number - base + 1, numBits, MAX_BITS);
    }

    /** The last number that the bitmap reaches, member or not. If it has no bits, that is the one before the base. */
    public long end() {
        return base + numBits - 1;
    }

    public void copyFrom(NumberSet other) {
        base = other.base;
        numBits = other.numBits;
        System.arraycopy(other.bitmap, 0, bitmap, 0, bitmap.length);
    }

    public long base() {
        return base;
    }

    public boolean isEmpty() {
        return ceiling(base) == NONE;
    }

    public boolean contains(long number) {
        long bit = number - base;
        return bit >= 0 && bit < numBits && bitmap[(int) bit >> 5] << (int) bit < 0;
    }

    /** The lowest member that is not below a number, or {@link #NONE}. */
    public long ceiling(long number) {
        for (long candidate = Math.max(number, base); candidate < base + numBits; candidate++) {
            if (contains(candidate)) {
                return candidate;
            }
        }
        return NONE;
    }

    int numBits() {
        return numBits;
    }

    int words() {
        return Math.ceilDiv(numBits, Integer.SIZE);
    }

    int word(int index) {
        return bitmap[index];
    }

    /** Reads the bitmap that follows a set's fixed fields, and returns whether it is valid. */
    boolean read(long base, long numBits, SubmessageCursor cursor) {
        if (numBits > MAX_BITS) {
            return false;
        }
        reset(base).numBits = (int) numBits;
        if (!cursor.has((long) words() * Integer.BYTES)) {
            return false;
        }
        for (int i = 0; i < words(); i++) {
            bitmap[i] = cursor.nextInt();
        }
        return true;
    }
}
