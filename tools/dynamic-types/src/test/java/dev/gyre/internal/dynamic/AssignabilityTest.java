package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.xtypes.Assignability;
import dev.gyre.internal.xtypes.MatchRules;
import dev.gyre.internal.xtypes.MatchRules.Option;
import dev.gyre.internal.xtypes.TypeCollector;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Each rule of assignability, with the words of its refusal. */
class AssignabilityTest {
    /** A row has the reader's {@code T}, the writer's, the options that are not as by default, and the refusal. */
    @ParameterizedTest
    @CsvFileSource(resources = "/assignability.txt", delimiter = '|', quoteCharacter = '`')
    void aRuleHoldsForCompleteAndMinimalTypes(String reader, String writer, String changed, String refusal) {
        Set<Option> options = EnumSet.of(Option.IGNORE_SEQUENCE_BOUNDS, Option.IGNORE_STRING_BOUNDS);
        for (String name : changed == null ? List.<String>of() : List.of(changed.split(" "))) {
            if (!options.remove(Option.valueOf(name))) {
                options.add(Option.valueOf(name));
            }
        }
        TypeDescriptor requested = Graphs.compile(reader, "T");
        var rules = new MatchRules(
                options, requested.identifiers(TypeDialect.STANDARD).annotatedFinal());
        TypeGraph read = requested.graph(TypeDialect.STANDARD);
        TypeDescriptor written = Graphs.compile(writer, "T");
        TypeGraph minimal =
                TypeCollector.collect(written.identifiers(TypeDialect.STANDARD).minimal(), written.objects());

        assertThat(Assignability.refusal(read, written.graph(TypeDialect.STANDARD), rules))
                .isEqualTo(Optional.ofNullable(refusal));
        assertThat(Assignability.refusal(read, minimal, rules).isPresent()).isEqualTo(refusal != null);
    }

    @Test
    void theDialectsOfOneTypeMatchOnlyWhereTheyAreKnownToBeMixed() {
        TypeDescriptor type = Graphs.compile(
                "union U switch (uint8) { case 1: int8 a; case 2: long b; }; struct T { sequence<U> u; };", "T");
        TypeGraph standard = type.graph(TypeDialect.STANDARD);
        TypeGraph old = type.graph(TypeDialect.CYCLONE_0_10);

        assertThat(Assignability.refusal(standard, old, MatchRules.of()))
                .contains("T.u[].discriminator: the type is octet in the writer and uint8 in the reader");
        assertThat(Assignability.refusal(standard, old, MatchRules.of(Option.MIXED_DIALECTS)))
                .isEmpty();
        assertThat(Assignability.refusal(old, standard, MatchRules.of(Option.MIXED_DIALECTS)))
                .isEmpty();
    }
}
