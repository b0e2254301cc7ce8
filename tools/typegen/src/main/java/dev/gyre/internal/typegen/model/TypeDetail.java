package dev.gyre.internal.typegen.model;

import java.util.Optional;

/** What the TypeObject of a struct or union says, beyond what its encoding depends on. */
public record TypeDetail(Optional<Aggregate> base, Spelling baseSpelling, boolean isNested, boolean hashesIds) {
    public static final TypeDetail NONE = new TypeDetail(Optional.empty(), Spelling.plain(), false, false);
}
