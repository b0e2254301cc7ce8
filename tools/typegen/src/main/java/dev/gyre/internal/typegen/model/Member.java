package dev.gyre.internal.typegen.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
        List<Object> labels,
        MemberDetail detail) {

    /** What annotations and labels say about a member. */
    public enum Trait {
        KEY,
        OPTIONAL,
        MUST_UNDERSTAND,
        DEFAULT_BRANCH,

        /** What {@code @try_construct} does with a received value that does not fit. With neither, the sample is dropped. */
        USE_DEFAULT,
        TRIM
    }

    public Member(
            int id,
            String name,
            Location location,
            Type type,
            Set<Trait> traits,
            List<Object> defaults,
            List<Object> labels) {
        this(id, name, location, type, traits, defaults, labels, MemberDetail.NONE);
    }

    public Member with(MemberDetail other) {
        return new Member(id, name, location, type, traits, defaults, labels, other);
    }

    public static Member plain(int id, String name, Location location, Type type, List<Object> defaults) {
        return new Member(id, name, location, type, Set.of(), defaults, List.of());
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public Member with(Trait trait, boolean isSet) {
        Set<Trait> changed = EnumSet.noneOf(Trait.class);
        changed.addAll(traits);
        changed.remove(trait);
        if (isSet) {
            changed.add(trait);
        }
        return new Member(id, name, location, type, Set.copyOf(changed), defaults, labels, detail);
    }

    public Member with(Optional<Trait> trait) {
        return trait.map(present -> with(present, true)).orElse(this);
    }

    /** Nothing stands for DISCARD. */
    public Optional<Trait> tryConstruct() {
        return Stream.of(Trait.USE_DEFAULT, Trait.TRIM).filter(this::is).findFirst();
    }

    public Member withType(Type other) {
        return new Member(id, name, location, other, traits, defaults, labels, detail);
    }
}
