package dev.gyre.internal.xtypes;

import static dev.gyre.internal.xtypes.Comparison.Question.ASSIGNABLE;
import static dev.gyre.internal.xtypes.Comparison.Question.ASSIGNABLE_AS_KEYS;
import static dev.gyre.internal.xtypes.Comparison.Question.ASSIGNABLE_WITHOUT_KEYS;
import static dev.gyre.internal.xtypes.MatchRules.Option.AS_CYCLONE;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_MEMBER_NAMES;
import static dev.gyre.internal.xtypes.MatchRules.Option.PREVENT_WIDENING;
import static dev.gyre.internal.xtypes.MatchRules.Option.XCDR1;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.TryConstruct;
import dev.gyre.internal.xtypes.Comparison.Question;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of {@link Assignability} for structs and unions, section 7.2.4.4.8. */
final class MemberAssignability {
    private static final String WIDENING = "the reader prevents type widening";

    private final Comparison walk;
    private final Assignability types;

    MemberAssignability(Comparison walk, Assignability types) {
        this.walk = walk;
        this.types = types;
    }

    void struct(Type.Struct ourType, Type.Struct theirType, Question question) {
        walk.requireSameExtensibility(ourType, theirType);
        // They differ only if the reader's has no annotation, and is read as the writer took it.
        Extensibility extensibility = theirType.extensibility();
        List<Member> ours = asAsked(walk.reader.members(ourType), question);
        List<Member> theirs = asAsked(walk.writer.members(theirType), question);
        walk.spend(ours.size() + theirs.size());
        requireSameNames(ours, theirs);
        Map<Integer, Member> unpaired = byId(theirs);
        for (int i = 0; i < ours.size(); i++) {
            Member our = ours.get(i);
            Member their = unpaired.remove(our.id());
            if (extensibility != Extensibility.MUTABLE
                    && i < theirs.size()
                    && theirs.get(i).id() != our.id()) {
                throw walk.refusal(
                        our,
                        "the writer has %s in its place, and only a mutable struct's members can move"
                                .formatted(theirs.get(i).name()));
            }
            if (their == null) {
                requireDispensable(our, "reader", extensibility);
                if (walk.has(PREVENT_WIDENING) && !our.isOptional()) {
                    throw walk.refusal(our, "only the reader has it, and " + WIDENING);
                }
            } else {
                walk.within(our, () -> pair(our, their, extensibility));
            }
        }
        unpaired.values().forEach(their -> requireDispensable(their, "writer", extensibility));
        if (unpaired.size() == theirs.size() && !(ours.isEmpty() && theirs.isEmpty())) {
            throw walk.refusal("the structs have no member in common");
        }
    }

    /** KeyErased and KeyHolder, sections 7.2.2.4.6 and 7.2.2.4.7. */
    private static List<Member> asAsked(List<Member> members, Question question) {
        boolean isKeyed = members.stream().anyMatch(Member::isKey);
        return switch (question) {
            case ASSIGNABLE_WITHOUT_KEYS ->
                members.stream()
                        .map(member -> member.isKey()
                                ? member.withFlags(member.flags() & ~(Member.IS_KEY | Member.IS_MUST_UNDERSTAND))
                                : member)
                        .toList();
            case ASSIGNABLE_AS_KEYS ->
                members.stream()
                        .filter(member -> member.isKey() || !isKeyed)
                        .map(member -> member.withFlags(member.flags() | Member.IS_KEY))
                        .toList();
            default -> members;
        };
    }

    private void requireDispensable(Member member, String owner, Extensibility extensibility) {
        String rule;
        if (member.isKey()) {
            rule = "it is a key";
        } else if (extensibility == Extensibility.FINAL) {
            rule = "the struct is final";
        } else if (member.isMustUnderstand() && !member.isOptional()) {
            rule = "it must be understood";
        } else {
            return;
        }
        throw walk.refusal(member, "only the %s has it, and %s".formatted(owner, rule));
    }

    private void pair(Member ours, Member theirs, Extensibility extensibility) {
        requireSame("@key", ours.isKey(), theirs.isKey());
        if (extensibility == Extensibility.MUTABLE) {
            types.require(ours.type(), theirs.type(), ASSIGNABLE_WITHOUT_KEYS);
        } else {
            requireSame("@optional", ours.isOptional(), theirs.isOptional());
            types.requireStrongly(ours.type(), theirs.type(), ASSIGNABLE);
        }
        if (theirs.isKey()) {
            key(ours.type(), theirs.type());
        }
    }

    /**
     * No part of a key may be lost, since two instances would become one. Bounds that the policy ignores do not count
     * (section 7.6.3.4.1), and a sample whose key is over the reader's bound is dropped.
     */
    private void key(Type ourReference, Type theirReference) {
        Type ours = walk.reader.resolve(ourReference);
        Type theirs = walk.writer.resolve(theirReference);
        if (walk.has(AS_CYCLONE) && boundOf(ours) < boundOf(theirs)) {
            throw types.boundRefusal(boundOf(ours), boundOf(theirs), "Cyclone DDS does not ignore a key's");
        }
        if (ours instanceof Type.Enumerated our && theirs instanceof Type.Enumerated their && !our.isBitmask()) {
            walk.spend(our.literals().size() + their.literals().size());
            List<Type.Literal> unknown = their.beyond(our);
            if (!unknown.isEmpty()) {
                throw walk.refusal("only the writer has the literal %s, and the reader must hold every key"
                        .formatted(unknown.getFirst().name()));
            }
        }
        if (ours instanceof Type.Collection our && theirs instanceof Type.Collection their && !walk.has(AS_CYCLONE)) {
            walk.within("[]", () -> key(our.element().type(), their.element().type()));
        }
        if (theirs instanceof Type.Aggregate) {
            types.require(ours, theirs, ASSIGNABLE_AS_KEYS);
        }
    }

    private static long boundOf(Type type) {
        return switch (type) {
            case Type.Text text -> text.bound();
            case Type.Sequence sequence -> sequence.bound();
            case Type.Dictionary map -> map.bound();
            default -> 0;
        };
    }

    void union(Type.Union ours, Type.Union theirs, Question question) {
        walk.requireSameExtensibility(ours, theirs);
        walk.within(".discriminator", () -> {
            if (question != ASSIGNABLE_WITHOUT_KEYS) {
                requireSame(
                        "@key",
                        ours.discriminator().isKey(),
                        theirs.discriminator().isKey());
            }
            types.require(ours.discriminator().type(), theirs.discriminator().type(), ASSIGNABLE);
        });
        if (question == ASSIGNABLE_AS_KEYS && theirs.discriminator().isKey()) {
            return;
        }
        if (walk.hasComparableIds(ours)) {
            requireSameNames(ours.members(), theirs.members());
        }
        Map<Long, Member> ourCases = byLabel(ours, walk.reader);
        Map<Long, Member> theirCases = byLabel(theirs, walk.writer);
        Member ourDefault = defaultOf(ours);
        Member theirDefault = defaultOf(theirs);
        walk.spend(ourCases.size() + theirCases.size());
        boolean isFinal = theirs.extensibility() == Extensibility.FINAL;
        if (isFinal || walk.has(PREVENT_WIDENING)) {
            String rule = isFinal ? "the union is final" : WIDENING;
            requireLabels(ourCases, theirCases, "reader", rule);
            if (isFinal || ourDefault == null) {
                requireLabels(theirCases, ourCases, "writer", rule);
            }
            if (isFinal && (ourDefault == null) != (theirDefault == null)) {
                throw walk.refusal("only one side has a default member, and " + rule);
            }
        }
        theirCases.forEach((label, their) -> branch(ours, ourCases.getOrDefault(label, ourDefault), their, question));
        ourCases.forEach((label, our) -> branch(ours, our, theirCases.getOrDefault(label, theirDefault), question));
        branch(ours, ourDefault, theirDefault, question);
        for (Type.Literal replaced : replacedLiterals(ours, theirs)) {
            int byDefault = ((Type.Enumerated)
                            walk.reader.resolve(ours.discriminator().type()))
                    .byDefault()
                    .value();
            Member our = ourCases.getOrDefault((long) byDefault, ourDefault);
            Member their = theirCases.getOrDefault((long) replaced.value(), theirDefault);
            if (our != null && their == null) {
                throw walk.refusal(
                        our,
                        "the reader takes the discriminator %s for its default, and the writer sends no member with it"
                                .formatted(replaced.name()));
            }
            branch(ours, our, their, question);
        }
        Set<Long> common = new HashSet<>(ourCases.keySet());
        common.retainAll(theirCases.keySet());
        if (common.isEmpty() && !(ourCases.isEmpty() && theirCases.isEmpty())) {
            throw walk.refusal("the unions have no label in common");
        }
        if (walk.hasComparableIds(ours) && !walk.has(AS_CYCLONE)) {
            ourCases.forEach((label, our) -> requireSameId(our, theirCases.get(label)));
        }
    }

    /** The writer's values of a discriminator that the reader's {@code @try_construct} turns into its default. */
    private List<Type.Literal> replacedLiterals(Type.Union ours, Type.Union theirs) {
        Member discriminator = ours.discriminator();
        if (discriminator.tryConstruct() == TryConstruct.USE_DEFAULT
                && !discriminator.isKey()
                && walk.reader.resolve(discriminator.type()) instanceof Type.Enumerated our
                && walk.writer.resolve(theirs.discriminator().type()) instanceof Type.Enumerated their
                && !our.isBitmask()) {
            walk.spend(our.literals().size() + their.literals().size());
            return their.beyond(our);
        }
        return List.of();
    }

    /** Ignoring names lets a member be renamed. One that keeps its name and its label must keep its id. */
    private void requireSameId(Member ours, @Nullable Member theirs) {
        if (theirs != null && ours.id() != theirs.id() && walk.isSameName(ours.name(), theirs.name())) {
            throw idsDiffer(ours, theirs);
        }
    }

    private Comparison.Refusal idsDiffer(Member ours, Member theirs) {
        return walk.refusal(ours, "the id is %d in the writer and %d in the reader".formatted(theirs.id(), ours.id()));
    }

    private void requireLabels(Map<Long, Member> wanted, Map<Long, Member> others, String owner, String rule) {
        wanted.forEach((label, member) -> {
            if (!others.containsKey(label)) {
                throw walk.refusal(member, "only the %s has its label %d, and %s".formatted(owner, label, rule));
            }
        });
    }

    /** The members that one value of the discriminator selects on each side, if any. */
    private void branch(Type.Union union, @Nullable Member ours, @Nullable Member theirs, Question question) {
        if (ours == null || theirs == null) {
            if (ours == null && theirs != null && question == ASSIGNABLE_AS_KEYS) {
                throw walk.refusal(theirs, "only the writer has it, and the reader must hold every key");
            }
            return;
        }
        walk.within(ours, () -> {
            // In XCDR1 nothing but a member's header could make up for an appendable member's missing length.
            boolean isUndelimited = walk.has(XCDR1)
                    && union.extensibility() != Extensibility.MUTABLE
                    && walk.writer.resolve(theirs.type()) instanceof Type.Aggregate member
                    && member.extensibility() == Extensibility.APPENDABLE;
            if (isUndelimited) {
                types.requireStrongly(ours.type(), theirs.type(), ASSIGNABLE);
            } else {
                types.require(ours.type(), theirs.type(), ASSIGNABLE);
            }
            if (question == ASSIGNABLE_AS_KEYS) {
                key(ours.type(), theirs.type());
            }
        });
    }

    private void requireSameNames(List<Member> ours, List<Member> theirs) {
        if (walk.has(IGNORE_MEMBER_NAMES)) {
            return;
        }
        Map<Integer, Member> byId = byId(theirs);
        Map<String, Member> byName = new HashMap<>();
        theirs.forEach(their -> byName.put(walk.comparable(their.name(), walk.writer), their));
        for (Member our : ours) {
            Member namesake = byName.get(walk.comparable(our.name(), walk.reader));
            Member their = byId.get(our.id());
            if (namesake != null && namesake.id() != our.id()) {
                throw idsDiffer(our, namesake);
            }
            if (their != null && namesake == null) {
                throw walk.refusal(
                        our,
                        "the writer's member with its id is named %s, and the reader does not ignore member names"
                                .formatted(their.name()));
            }
        }
    }

    private void requireSame(String annotation, boolean ours, boolean theirs) {
        if (ours != theirs) {
            throw walk.refusal("it is %s only in the %s".formatted(annotation, ours ? "reader" : "writer"));
        }
    }

    private static Map<Integer, Member> byId(List<Member> members) {
        Map<Integer, Member> byId = new LinkedHashMap<>();
        members.forEach(member -> byId.put(member.id(), member));
        return byId;
    }

    private static Map<Long, Member> byLabel(Type.Union union, TypeGraph graph) {
        Map<Long, Member> byLabel = new LinkedHashMap<>();
        for (Member member : union.members()) {
            member.labels().forEach(label -> byLabel.put(graph.valueOf(union, label), member));
        }
        return byLabel;
    }

    private static @Nullable Member defaultOf(Type.Union union) {
        return union.members().stream().filter(Member::isDefault).findFirst().orElse(null);
    }
}
