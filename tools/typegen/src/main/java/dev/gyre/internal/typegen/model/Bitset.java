package dev.gyre.internal.typegen.model;

import java.util.List;

/**
 * Small numbers that are packed into one integer, the first in its lowest bits.
 *
 * @param bits how many it uses, with those of the fields that have no name
 */
public record Bitset(Name name, Location location, int bits, List<Field> fields) implements Type.Declared {
    /** A bitfield, whose values are of {@code type} outside the bitset. */
    public record Field(String name, int position, int width, Primitive type) {}

    public Primitive holder() {
        return Primitive.holding(bits);
    }

    @Override
    public Extent extent() {
        return holder().extent();
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
