package dev.gyre.internal.typegen.model;

import java.util.List;
import java.util.Set;

/**
 * A member of a struct or union.
 *
 * @param defaults the declared default as {@link Values} describes it: none, one, or one for each element
 * @param labels the discriminator values that select a branch; a default branch ends with one that no other has
 */
public record Member(
        int id,
        String name,
        Location location,
        Type type,
        Set<Trait> traits,
        List<Object> defaults,
        List<Object> labels) {

    /** What annotations and labels say about a member. */
    public enum Trait {
        KEY,
        OPTIONAL,
        MUST_UNDERSTAND,
        DEFAULT_BRANCH
    }

    public static Member plain(int id, String name, Location location, Type type, List<Object> defaults) {
        return new Member(id, name, location, type, Set.of(), defaults, List.of());
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
