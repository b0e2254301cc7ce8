package dev.gyre.cdr.spi;

import dev.gyre.internal.cdr.Scalar;

/**
 * One field of a bitset.
 *
 * @param position that of its lowest bit
 * @param type the integer or boolean that holds its value outside the bitset
 */
public record Bitfield(String name, int position, int width, Schema type) {
    /** The field's value, with its sign if its type has one. */
    public long get(long bits) {
        long highest = bits << (Long.SIZE - position - width);
        return ((Scalar) type).kind() == Scalar.Kind.SIGNED
                ? highest >> (Long.SIZE - width)
                : highest >>> (Long.SIZE - width);
    }

    /**
     * The bitset with this field changed.
     *
     * @throws IllegalArgumentException if the value does not fit the field
     */
    public long with(long bits, long value) {
        long wanted = ((Scalar) type).widen(value);
        long mask = -1L >>> (Long.SIZE - width) << position;
        long changed = (bits & ~mask) | (wanted << position & mask);
        if (get(changed) != wanted) {
            throw new IllegalArgumentException(name + " has " + width + " bits, which cannot hold " + wanted);
        }
        return changed;
    }
}
