package dev.gyre.internal.typegen.model;

/**
 * How large a type is once all the types that it uses are expanded.
 *
 * @param minBytes at most the size of its smallest value
 * @param hasReference whether a {@link Reference} lies within it, which is not expanded
 */
public record Extent(int depth, long members, long minBytes, boolean hasReference) {
    static Extent leaf(int minBytes) {
        return new Extent(0, 1, minBytes, false);
    }

    Extent enclosing(long bytes) {
        return new Extent(depth + 1, members + 1, bytes, hasReference);
    }

    Extent checked(Location at) {
        Limits.checkNesting(depth, "types", at);
        if (members > Limits.EXPANDED_MEMBERS) {
            throw at.error("the type expands to more than " + Limits.EXPANDED_MEMBERS + " members");
        }
        if (minBytes > Limits.SAMPLE_BYTES) {
            throw at.error("a value of this type takes more than " + Limits.SAMPLE_BYTES + " bytes");
        }
        return this;
    }
}
