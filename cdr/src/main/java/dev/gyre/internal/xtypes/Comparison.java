package dev.gyre.internal.xtypes;

import static dev.gyre.internal.xtypes.MatchRules.Option.FINAL_READS_APPENDABLE;
import static dev.gyre.internal.xtypes.MatchRules.Option.MIXED_DIALECTS;
import static dev.gyre.internal.xtypes.MatchRules.Option.XCDR1;

import dev.gyre.cdr.spi.Extensibility;
import java.io.Serial;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One walk over a reader's type and a writer's: where it is, where it has been, and how it ends in a refusal. */
final class Comparison {
    /** Ends the walk. Its message names the member and the rule. */
    static final class Refusal extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        private Refusal(String message) {
            super(message, null, false, false);
        }
    }

    /** What can be asked about two types. */
    enum Question {
        ASSIGNABLE,
        ASSIGNABLE_WITHOUT_KEYS,
        ASSIGNABLE_AS_KEYS,
        EQUIVALENT
    }

    final TypeGraph reader;
    final TypeGraph writer;

    private final MatchRules rules;
    private final Deque<String> path = new ArrayDeque<>();
    private final Map<Question, IdentityHashMap<Type, Set<Type>>> asked = new HashMap<>();
    private int compared;

    /** What the writer has for the reader's structs and unions that lack an annotation, once one has been met. */
    private @Nullable Extensibility unannotatedAsWritten;

    Comparison(TypeGraph reader, TypeGraph writer, MatchRules rules) {
        this.reader = reader;
        this.writer = writer;
        this.rules = rules;
    }

    boolean has(MatchRules.Option option) {
        return rules.has(option);
    }

    /** A second time the answer is yes: the first was, or the walk would have ended, or is a recursive type's own. */
    boolean isNew(Question question, Type ours, Type theirs) {
        return asked.computeIfAbsent(question, _ -> new IdentityHashMap<>())
                .computeIfAbsent(ours, _ -> Collections.newSetFromMap(new IdentityHashMap<>(2)))
                .add(theirs);
    }

    /** Two recursive types can be paired in more ways than either has parts. */
    void spend(int steps) {
        compared += steps;
        if (compared > TypeLimits.COMPARED || path.size() > 2 * TypeLimits.DEPTH) {
            path.clear();
            throw refusal("the types are too large to compare");
        }
    }

    void within(Member member, Runnable check) {
        within("." + member.name(), check);
    }

    void within(String step, Runnable check) {
        path.addLast(step);
        spend(1);
        check.run();
        path.removeLast();
    }

    Refusal refusal(String rule) {
        String root = reader.root().name().isEmpty()
                ? writer.root().name()
                : reader.root().name();
        return new Refusal(root + String.join("", path) + ": " + rule);
    }

    Refusal refusal(Member member, String rule) {
        path.addLast("." + member.name());
        return refusal(rule);
    }

    /** Refuses because a property, such as "the bound", is not the same on both sides. */
    Refusal difference(String what, Object ours, Object theirs) {
        return refusal("%s is %s in the writer and %s in the reader".formatted(what, theirs, ours));
    }

    /** As above, with the rule that forbids the difference. */
    Refusal difference(String what, Object ours, Object theirs, String rule) {
        return refusal("%s is %s in the writer and %s in the reader, and %s".formatted(what, theirs, ours, rule));
    }

    Refusal typesDiffer(Type ours, Type theirs) {
        return difference("the type", reader.describe(ours), writer.describe(theirs));
    }

    /** A name in the form in which the other side's can equal it. */
    String comparable(String name, TypeGraph owner) {
        boolean areComplete =
                reader.identifier().isComplete() && writer.identifier().isComplete();
        return areComplete || !owner.identifier().isComplete() ? name : Hashes.ofName(name);
    }

    boolean isSameName(String ours, String theirs) {
        return comparable(ours, reader).equals(comparable(theirs, writer));
    }

    boolean isSamePrimitive(Primitive ours, Primitive theirs) {
        return has(MIXED_DIALECTS) ? inOldCyclone(ours) == inOldCyclone(theirs) : ours == theirs;
    }

    /** Whether the members of two unions can be told apart by their ids. Only a mutable union sends those. */
    boolean hasComparableIds(Type.Aggregate type) {
        return type instanceof Type.Struct || !has(MIXED_DIALECTS) || type.extensibility() == Extensibility.MUTABLE;
    }

    void requireSameExtensibility(Type.Declared ours, Type.Declared theirs) {
        Extensibility written = theirs.extensibility();
        boolean isUnannotated = has(FINAL_READS_APPENDABLE)
                && ours.extensibility() == Extensibility.FINAL
                && !rules.annotatedFinal().contains(Hashes.ofName(ours.name()));
        if (ours.extensibility() != written && !(isUnannotated && written == Extensibility.APPENDABLE)) {
            throw difference("the extensibility", describe(ours.extensibility()), describe(written));
        }
        // XCDR1 lays both kinds out alike.
        if (isUnannotated && ours instanceof Type.Aggregate && !has(XCDR1)) {
            if (unannotatedAsWritten != null && unannotatedAsWritten != written) {
                throw refusal(
                        "it is %s in the writer and has no annotation in the reader, as has another type that is %s in the writer"
                                .formatted(describe(written), describe(unannotatedAsWritten)));
            }
            unannotatedAsWritten = written;
        }
    }

    static String describe(Extensibility extensibility) {
        return extensibility.name().toLowerCase(Locale.ROOT);
    }

    private static Primitive inOldCyclone(Primitive primitive) {
        return switch (primitive) {
            case INT8 -> Primitive.CHAR8;
            case UINT8 -> Primitive.BYTE;
            default -> primitive;
        };
    }
}
