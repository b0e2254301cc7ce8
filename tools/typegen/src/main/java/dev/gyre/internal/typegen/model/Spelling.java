package dev.gyre.internal.typegen.model;

import java.util.List;

/** Where typedefs stand in a {@link Type}, which has resolved them. They change no sample, but count in a TypeObject. */
public sealed interface Spelling {
    /** No typedef at all. */
    static Spelling plain() {
        return new Template(List.of());
    }

    /** A typedef, and the spelling of what it names. {@code depth} counts the typedefs that lead straight to others. */
    record Typedef(Name name, Spelling target, int depth) implements Spelling {}

    /** The first dimensions of an array. Its element has any others. */
    record Array(int dimensions, Spelling element) implements Spelling {}

    /** A sequence or a map, with the spellings of the types between its brackets. */
    record Template(List<Spelling> arguments) implements Spelling {}

    default Spelling argument(int index) {
        return this instanceof Template template && index < template.arguments.size()
                ? template.arguments.get(index)
                : plain();
    }
}
