package dev.gyre.internal.typegen.model;

import java.util.List;
import java.util.stream.Stream;

/** An enum, or a bitmask, whose literals are its flags' masks. */
public record Enumeration(
        Name name,
        Location location,
        boolean isBitmask,
        Primitive holder,
        List<Literal> literals,
        Literal byDefault,
        int bitBound,
        Aggregate.Extensibility extensibility,
        boolean ignoresLiteralNames)
        implements Type.Declared {

    /** One of the values of the enum that is named {@code owner}. */
    public record Literal(Name owner, String name, long value) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** The literals in the order that the runtime wants. */
    public List<Literal> defaultFirst() {
        return Stream.concat(Stream.of(byDefault), literals.stream()).distinct().toList();
    }

    @Override
    public Extent extent() {
        return holder.extent();
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
