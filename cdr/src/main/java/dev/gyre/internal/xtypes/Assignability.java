package dev.gyre.internal.xtypes;

import static dev.gyre.internal.xtypes.Comparison.Question.ASSIGNABLE;
import static dev.gyre.internal.xtypes.MatchRules.Option.DISALLOW_COERCION;
import static dev.gyre.internal.xtypes.MatchRules.Option.ENUMS_ARE_APPENDABLE;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_SEQUENCE_BOUNDS;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_STRING_BOUNDS;
import static dev.gyre.internal.xtypes.MatchRules.Option.XCDR1;

import dev.gyre.cdr.spi.Extensibility;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Whether a reader's type is assignable from a writer's, section 7.2.4.4. Throughout, "ours" is the reader's. A value
 * that the reader's type cannot hold does not refuse the match, but is left to {@code @try_construct}.
 */
public final class Assignability {
    private final Comparison walk;
    private final MemberAssignability members;

    private Assignability(Comparison walk) {
        this.walk = walk;
        this.members = new MemberAssignability(walk, this);
    }

    /** Why the reader cannot take the writer's samples, as the member's path and the rule, or nothing if it can. */
    public static Optional<String> refusal(TypeGraph reader, TypeGraph writer, MatchRules rules) {
        var walk = new Comparison(reader, writer, rules);
        try {
            if (rules.has(DISALLOW_COERCION)) {
                new Equivalence(walk, "the reader disallows type coercion").require(reader.root(), writer.root());
            } else {
                new Assignability(walk).require(reader.root(), writer.root(), ASSIGNABLE);
            }
            return Optional.empty();
        } catch (Comparison.Refusal refusal) {
            return Optional.ofNullable(refusal.getMessage());
        }
    }

    void require(Type ourReference, Type theirReference, Comparison.Question question) {
        Type ours = walk.reader.resolve(ourReference);
        Type theirs = walk.writer.resolve(theirReference);
        if (!walk.isNew(question, ours, theirs)) {
            return;
        }
        switch (ours) {
            case Primitive our when theirs instanceof Primitive their && walk.isSamePrimitive(our, their) -> {}
            case Primitive our when isHeldIn(theirs, our) -> {}
            case Type.Enumerated _ when theirs instanceof Primitive their && isHeldIn(ours, their) -> {}
            case Type.Enumerated our
            when theirs instanceof Type.Enumerated their && our.isBitmask() == their.isBitmask() ->
                enumerated(our, their);
            case Type.Text our
            when theirs instanceof Type.Text their && our.isWide() == their.isWide() ->
                bound(our.bound(), their.bound(), IGNORE_STRING_BOUNDS, "string");
            case Type.Sequence our
            when theirs instanceof Type.Sequence their -> {
                bound(our.bound(), their.bound(), IGNORE_SEQUENCE_BOUNDS, "sequence");
                element("[]", our.element(), their.element());
            }
            case Type.Array our
            when theirs instanceof Type.Array their && our.dimensions().equals(their.dimensions()) ->
                element("[]", our.element(), their.element());
            case Type.Dictionary our
            when theirs instanceof Type.Dictionary their -> {
                bound(our.bound(), their.bound(), IGNORE_SEQUENCE_BOUNDS, "sequence");
                element("[key]", our.key(), their.key());
                element("[]", our.element(), their.element());
            }
            case Type.Bitset _ -> new Equivalence(walk, "a bitset cannot change").require(ours, theirs);
            case Type.Struct our when theirs instanceof Type.Struct their -> members.struct(our, their, question);
            case Type.Union our when theirs instanceof Type.Union their -> members.union(our, their, question);
            default -> throw walk.typesDiffer(ours, theirs);
        }
    }

    /** Section 7.2.4.3: where nothing says how long a value is, the reader must know its layout exactly. */
    void requireStrongly(Type ours, Type theirs, Comparison.Question question) {
        require(ours, theirs, question);
        Type innermost = walk.writer.resolve(theirs);
        while (innermost instanceof Type.Collection collection) {
            innermost = walk.writer.resolve(collection.element().type());
        }
        if (innermost instanceof Type.Aggregate aggregate && !isDelimited(aggregate)) {
            String reason = aggregate.extensibility() == Extensibility.FINAL
                    ? "a nested final type must be the same on both sides"
                    : "in XCDR1 a nested appendable type must be the same on both sides";
            new Equivalence(walk, reason).require(walk.reader.resolve(ours), walk.writer.resolve(theirs));
        }
    }

    private boolean isDelimited(Type.Aggregate type) {
        return type.extensibility() == Extensibility.MUTABLE
                || (type.extensibility() == Extensibility.APPENDABLE && !walk.has(XCDR1));
    }

    private void element(String step, Member ours, Member theirs) {
        walk.within(step, () -> requireStrongly(ours.type(), theirs.type(), ASSIGNABLE));
    }

    private boolean isHeldIn(Type type, Primitive integer) {
        return type instanceof Type.Enumerated flags
                && flags.isBitmask()
                && walk.isSamePrimitive(flags.holder(), integer);
    }

    private void bound(long ours, long theirs, MatchRules.Option waiver, String kind) {
        if (ours < theirs && !walk.has(waiver)) {
            throw boundRefusal(ours, theirs, "the reader does not ignore " + kind + " bounds");
        }
    }

    Comparison.Refusal boundRefusal(long ours, long theirs, String rule) {
        return walk.difference("the bound", ours, theirs == Type.UNBOUNDED ? "none" : theirs, rule);
    }

    private void enumerated(Type.Enumerated ours, Type.Enumerated theirs) {
        // Enums of different widths would put all that follows them in another place.
        if (ours.isBitmask() ? ours.bitBound() != theirs.bitBound() : ours.holder() != theirs.holder()) {
            throw walk.difference("the bit bound", ours.bitBound(), theirs.bitBound());
        }
        if (ours.isBitmask()) {
            return;
        }
        if (!walk.has(ENUMS_ARE_APPENDABLE)) {
            walk.requireSameExtensibility(ours, theirs);
        }
        walk.spend(ours.literals().size() + theirs.literals().size());
        Map<Integer, Type.Literal> byValue = new HashMap<>();
        Map<String, Type.Literal> byName = new HashMap<>();
        for (Type.Literal our : ours.literals()) {
            byValue.put(our.value(), our);
            byName.put(walk.comparable(our.name(), walk.reader), our);
        }
        boolean hasNames = !ours.ignoresLiteralNames() && !theirs.ignoresLiteralNames();
        boolean isFinal = ours.extensibility() == Extensibility.FINAL && !walk.has(ENUMS_ARE_APPENDABLE);
        for (Type.Literal their : theirs.literals()) {
            Type.Literal namesake = byName.get(walk.comparable(their.name(), walk.writer));
            Type.Literal our = byValue.remove(their.value());
            if (hasNames && namesake != null && namesake.value() != their.value()) {
                throw walk.difference("the literal " + namesake.name(), namesake.value(), their.value());
            }
            if (hasNames && our != null && namesake == null) {
                throw walk.difference("the name of the value " + our.value(), our.name(), their.name());
            }
            if (our == null && isFinal) {
                throw lacksLiteral("writer", their);
            }
        }
        if (isFinal && !byValue.isEmpty()) {
            throw lacksLiteral("reader", byValue.values().iterator().next());
        }
    }

    private Comparison.Refusal lacksLiteral(String owner, Type.Literal literal) {
        return walk.refusal("only the %s has the literal %s, and the enum is final".formatted(owner, literal.name()));
    }
}
