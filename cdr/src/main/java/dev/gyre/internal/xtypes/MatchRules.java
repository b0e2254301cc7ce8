package dev.gyre.internal.xtypes;

import java.util.Set;

/**
 * What a comparison of a reader's type with a writer's demands, and what it lets pass.
 *
 * @param annotatedFinal the reader's {@link TypeInformation#annotatedFinal}
 */
public record MatchRules(Set<Option> options, Set<String> annotatedFinal) {
    /** The first five are TYPE_CONSISTENCY_ENFORCEMENT's, section 7.6.3.4. */
    public enum Option {
        DISALLOW_COERCION,
        IGNORE_SEQUENCE_BOUNDS,
        IGNORE_STRING_BOUNDS,
        IGNORE_MEMBER_NAMES,
        PREVENT_WIDENING,

        /** The writer's samples do not say where a nested appendable type ends. */
        XCDR1,

        /** Some of the reader's types lack an annotation. Gyre reads a sample with all of those final, or all appendable. */
        FINAL_READS_APPENDABLE,

        /** The reader's enums may only lack an annotation, and the specification's default is appendable. */
        ENUMS_ARE_APPENDABLE,

        /** The peer is Cyclone DDS, which comes to its own verdict. It counts a key's bounds, whatever the policy. */
        AS_CYCLONE,
        /** Typedefs, and annotations that leave samples as they are, count: the peer compares minimal identifiers. */
        COMPARE_DECLARATIONS,

        /** Only one of the types is in the {@link TypeDialect#CYCLONE_0_10} dialect. */
        MIXED_DIALECTS
    }

    public MatchRules {
        options = Set.copyOf(options);
    }

    public MatchRules(Set<Option> options) {
        this(options, Set.of());
    }

    public static MatchRules of(Option... options) {
        return new MatchRules(Set.of(options));
    }

    boolean has(Option option) {
        return options.contains(option);
    }
}
