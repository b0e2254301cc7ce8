package dev.gyre.internal.xtypes;

import static dev.gyre.internal.xtypes.MatchRules.Option.COMPARE_DECLARATIONS;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Requires that two types be equivalent by the MINIMAL relation, section 7.3.4.7, and says where they are not. */
final class Equivalence {
    private final Comparison walk;
    private final String reason;

    /** The {@code reason} says why no difference is allowed. */
    Equivalence(Comparison walk, String reason) {
        this.walk = walk;
        this.reason = reason;
    }

    void require(Type ourReference, Type theirReference) {
        boolean isLiteral = walk.has(COMPARE_DECLARATIONS);
        Type ours = isLiteral ? walk.reader.lookUp(ourReference) : walk.reader.resolve(ourReference);
        Type theirs = isLiteral ? walk.writer.lookUp(theirReference) : walk.writer.resolve(theirReference);
        if (!walk.isNew(Comparison.Question.EQUIVALENT, ours, theirs)) {
            return;
        }
        if (ours instanceof Type.Alias != theirs instanceof Type.Alias) {
            throw walk.refusal("only one side names the type by a typedef, and " + reason);
        }
        switch (ours) {
            case Primitive our when theirs instanceof Primitive their && walk.isSamePrimitive(our, their) -> {}
            case Type.Text our when our.equals(theirs) -> {}
            case Type.Alias our
            when theirs instanceof Type.Alias their -> walk.within("", () -> require(our.type(), their.type()));
            case Type.Sequence our
            when theirs instanceof Type.Sequence their && our.bound() == their.bound() ->
                element("[]", our.element(), their.element());
            case Type.Array our
            when theirs instanceof Type.Array their && our.dimensions().equals(their.dimensions()) ->
                element("[]", our.element(), their.element());
            case Type.Dictionary our
            when theirs instanceof Type.Dictionary their && our.bound() == their.bound() -> {
                element("[key]", our.key(), their.key());
                element("[]", our.element(), their.element());
            }
            case Type.Enumerated our
            when theirs instanceof Type.Enumerated their && our.isBitmask() == their.isBitmask() ->
                enumerated(our, their);
            case Type.Bitset our
            when theirs instanceof Type.Bitset their ->
                same("the list of bitfields", fields(our, walk.reader), fields(their, walk.writer));
            case Type.Struct our when theirs instanceof Type.Struct their -> struct(our, their);
            case Type.Union our
            when theirs instanceof Type.Union their -> {
                flags(our, their);
                element(".discriminator", our.discriminator(), their.discriminator());
                members(our, our.members(), their.members());
            }
            default -> throw difference("the type", walk.reader.describe(ours), walk.writer.describe(theirs));
        }
    }

    private void struct(Type.Struct ours, Type.Struct theirs) {
        flags(ours, theirs);
        if (!walk.has(COMPARE_DECLARATIONS)) {
            members(ours, walk.reader.members(ours), walk.writer.members(theirs));
            return;
        }
        Type ourBase = ours.base();
        Type theirBase = theirs.base();
        if (ourBase != null && theirBase != null) {
            walk.within("", () -> require(ourBase, theirBase));
        } else if (ourBase != null || theirBase != null) {
            throw walk.refusal("only one side has a base, and " + reason);
        }
        members(ours, ours.members(), theirs.members());
    }

    private void members(Type.Aggregate owner, List<Member> ours, List<Member> theirs) {
        int common = Math.min(ours.size(), theirs.size());
        for (int i = 0; i < common; i++) {
            Member our = ours.get(i);
            Member their = theirs.get(i);
            walk.spend(our.labels().size());
            walk.within(our, () -> {
                if (!walk.isSameName(our.name(), their.name())) {
                    throw difference("the name", our.name(), their.name());
                }
                if (walk.hasComparableIds(owner)) {
                    same("the id", our.id(), their.id());
                }
                same("the list of labels", sorted(our.labels()), sorted(their.labels()));
                element("", our, their);
            });
        }
        if (ours.size() != theirs.size()) {
            boolean isOurs = ours.size() > common;
            throw walk.refusal(
                    (isOurs ? ours : theirs).get(common),
                    "only the %s has it, and %s".formatted(isOurs ? "reader" : "writer", reason));
        }
    }

    private void element(String step, Member ours, Member theirs) {
        walk.within(step, () -> {
            annotation("@key", Member::isKey, ours, theirs);
            annotation("@optional", Member::isOptional, ours, theirs);
            annotation("being the default", Member::isDefault, ours, theirs);
            if (walk.has(COMPARE_DECLARATIONS)) {
                annotation("@must_understand", Member::isMustUnderstand, ours, theirs);
                annotation("@external", Member::isExternal, ours, theirs);
                annotation("@try_construct", Member::tryConstruct, ours, theirs);
            }
            require(ours.type(), theirs.type());
        });
    }

    private void enumerated(Type.Enumerated ours, Type.Enumerated theirs) {
        if (!walk.has(MatchRules.Option.ENUMS_ARE_APPENDABLE)) {
            flags(ours, theirs);
        }
        same("the bit bound", ours.bitBound(), theirs.bitBound());
        same("the number of literals", ours.literals().size(), theirs.literals().size());
        walk.spend(ours.literals().size());
        boolean hasNames = walk.has(MatchRules.Option.DISALLOW_COERCION)
                || !(ours.ignoresLiteralNames() || theirs.ignoresLiteralNames());
        for (int i = 0; i < ours.literals().size(); i++) {
            Type.Literal our = ours.literals().get(i);
            Type.Literal their = theirs.literals().get(i);
            if (our.value() != their.value() || (hasNames && !walk.isSameName(our.name(), their.name()))) {
                throw difference("a literal", our.name() + " = " + our.value(), their.name() + " = " + their.value());
            }
            if (walk.has(COMPARE_DECLARATIONS)) {
                same("@default_literal of " + our.name(), our.isDefault(), their.isDefault());
            }
        }
    }

    private List<String> fields(Type.Bitset bitset, TypeGraph owner) {
        walk.spend(bitset.fields().size());
        return bitset.fields().stream()
                .map(field -> "%s (%d bits from %d)"
                        .formatted(walk.comparable(field.name(), owner), field.bits(), field.position()))
                .toList();
    }

    private void flags(Type.Declared ours, Type.Declared theirs) {
        walk.requireSameExtensibility(ours, theirs);
        if (walk.has(COMPARE_DECLARATIONS)) {
            annotation("@nested", type -> (type.flags() & Type.Declared.IS_NESTED) != 0, ours, theirs);
            annotation("@autoid(HASH)", type -> (type.flags() & Type.Declared.IS_AUTOID_HASH) != 0, ours, theirs);
        }
    }

    private <T> void annotation(String name, Function<T, Object> value, T ours, T theirs) {
        same(name, value.apply(ours), value.apply(theirs));
    }

    private void same(String what, Object ours, Object theirs) {
        if (!Objects.equals(ours, theirs)) {
            throw difference(what, ours, theirs);
        }
    }

    private Comparison.Refusal difference(String what, Object ours, Object theirs) {
        return walk.difference(what, ours, theirs, reason);
    }

    private static List<Integer> sorted(List<Integer> labels) {
        return labels.stream().sorted().toList();
    }
}
