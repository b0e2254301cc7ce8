package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks the rules of section 7.2.2 that the rest of Gyre relies on, in time that the type's size bounds. */
final class TypeValidator {
    private static final int MAX_MEMBER_ID = 0x0fff_ffff;
    private static final int OPEN = -1;

    private final TypeGraph graph;

    private TypeValidator(TypeGraph graph) {
        this.graph = graph;
    }

    static void check(TypeGraph graph) {
        var validator = new TypeValidator(graph);
        Set<Type> all = validator.measure();
        validator.refuseCycles(all, TypeValidator::partsWithoutMembers, "a typedef, a base or a collection is its own");
        validator.refuseCycles(all, TypeValidator::partsInEveryValue, "every value of a type contains another");
        all.forEach(validator::check);
        require(graph.resolve(graph.identifier()) instanceof Type.Aggregate, "it is neither a struct nor a union");
    }

    /** Returns every type that the root uses. */
    private Set<Type> measure() {
        IdentityHashMap<Type, Integer> heights = new IdentityHashMap<>();
        height(graph.identifier(), Type::parts, heights, 0, null);
        return Collections.unmodifiableSet(heights.keySet());
    }

    private void refuseCycles(Set<Type> all, Function<Type, List<Type>> parts, String complaint) {
        IdentityHashMap<Type, Integer> heights = new IdentityHashMap<>();
        for (Type type : all) {
            height(type, parts, heights, 0, complaint);
        }
    }

    /** The levels within a type, by some of its parts. A cycle is refused if there is a complaint for it. */
    private int height(
            Type reference,
            Function<Type, List<Type>> parts,
            IdentityHashMap<Type, Integer> heights,
            int depth,
            @Nullable String onCycle) {
        TypeLimits.check(depth, TypeLimits.DEPTH, "levels");
        Type type = graph.lookUp(reference);
        Integer known = heights.putIfAbsent(type, OPEN);
        if (known != null) {
            if (known == OPEN && onCycle != null) {
                throw new InvalidTypeException(onCycle);
            }
            return Math.max(known, 0);
        }
        int height = 0;
        for (Type part : parts.apply(type)) {
            height = Math.max(height, 1 + height(part, parts, heights, depth + 1, onCycle));
        }
        TypeLimits.check(height, TypeLimits.DEPTH, "levels");
        heights.put(type, height);
        return height;
    }

    private static List<Type> partsWithoutMembers(Type type) {
        return switch (type) {
            case Type.Struct struct -> struct.base() == null ? List.of() : List.of(struct.base());
            case Type.Union union -> List.of(union.discriminator().type());
            default -> type.parts();
        };
    }

    private static List<Type> partsInEveryValue(Type type) {
        return switch (type) {
            case Type.Struct struct -> {
                List<Type> parts = new ArrayList<>(partsWithoutMembers(struct));
                struct.members().stream()
                        .filter(member -> !member.isOptional())
                        .forEach(member -> parts.add(member.type()));
                yield parts;
            }
            case Type.Alias _, Type.Array _ -> type.parts();
            default -> List.of();
        };
    }

    private void check(Type type) {
        switch (type) {
            case Type.Struct struct -> check(struct);
            case Type.Union union -> check(union);
            case Type.Enumerated enumerated -> check(enumerated);
            case Type.Bitset bitset -> check(bitset);
            case Type.Dictionary map ->
                require(
                        isDiscrete(map.key().type()) || graph.resolve(map.key().type()) instanceof Type.Text,
                        "a map's key is neither an integer nor a string");
            default -> {}
        }
    }

    private void check(Type.Struct struct) {
        for (Type.Struct derived = struct; derived.base() != null; ) {
            if (!(graph.resolve(derived.base()) instanceof Type.Struct base)) {
                throw new InvalidTypeException("a struct's base is not a struct");
            }
            derived = base;
        }
        List<Member> members = graph.members(struct);
        checkMembers(members);
        require(members.stream().noneMatch(member -> member.isKey() && member.isOptional()), "a key is optional");
    }

    private void check(Type.Union union) {
        require(isDiscrete(union.discriminator().type()), "a union's discriminator is not an integer");
        require(!union.members().isEmpty(), "a union has no members");
        checkMembers(union.members());
        require(union.members().stream().filter(Member::isDefault).count() <= 1, "a union has two default members");
        Set<Long> values = new HashSet<>();
        for (Member member : union.members()) {
            require(member.isDefault() || !member.labels().isEmpty(), "a union's member has no label");
            for (int label : member.labels()) {
                require(values.add(graph.valueOf(union, label)), "a union has a label twice");
                TypeLimits.check(values.size(), TypeLimits.MEMBERS, "labels");
            }
        }
    }

    private static void checkMembers(List<Member> members) {
        TypeLimits.check(members.size(), TypeLimits.MEMBERS, "members");
        Set<Integer> ids = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (Member member : members) {
            require(member.id() >= 0 && member.id() <= MAX_MEMBER_ID, "a member's id has more than 28 bits");
            require(ids.add(member.id()), "two members have one id");
            require(names.add(member.name()), "two members have one name");
        }
    }

    private static void check(Type.Enumerated type) {
        int bits = type.bitBound();
        require(bits >= 1 && bits <= (type.isBitmask() ? Long.SIZE : Integer.SIZE), "a bit bound is out of range");
        require(!type.literals().isEmpty(), "an enum or a bitmask is empty");
        Set<Integer> values = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (Type.Literal literal : type.literals()) {
            require(values.add(literal.value()) && names.add(literal.name()), "two literals have one value or name");
            require(!type.isBitmask() || literal.value() < bits, "a flag is beyond its bit bound");
        }
    }

    private static void check(Type.Bitset bitset) {
        require(!bitset.fields().isEmpty() && bitset.bits() <= Long.SIZE, "a bitset has not from 1 to 64 bits");
        List<Type.Bitfield> named = bitset.namedFields();
        require(
                named.stream().map(Type.Bitfield::name).distinct().count() == named.size(),
                "two bitfields have one name");
        long used = 0;
        for (Type.Bitfield field : bitset.fields()) {
            long mask = -1L >>> (Long.SIZE - field.bits()) << field.position();
            require(field.bits() > 0 && (used & mask) == 0, "a bitfield is empty, or overlaps another");
            require(
                    field.bits()
                            <= (field.holder().isInteger()
                                    ? field.holder().size() * Byte.SIZE
                                    : field.holder() == Primitive.BOOLEAN ? 1 : 0),
                    "a bitfield does not fit its type");
            used |= mask;
        }
    }

    private boolean isDiscrete(Type type) {
        Type resolved = graph.resolve(type);
        return resolved instanceof Type.Enumerated || (resolved instanceof Primitive primitive && !primitive.isReal());
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new InvalidTypeException(complaint);
        }
    }
}
