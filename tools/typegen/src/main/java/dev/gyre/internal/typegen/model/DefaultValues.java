package dev.gyre.internal.typegen.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that the default value of each type that has a {@link Reference} ends, and keeps to the limits. */
public final class DefaultValues {
    private final Map<Name, Extent> known = new HashMap<>();
    private final Set<Name> expanding = new HashSet<>();

    private DefaultValues() {}

    /** Every reference must have its definition. */
    public static void check(List<Type.Declared> types) {
        DefaultValues values = new DefaultValues();
        for (Type.Declared type : types) {
            if (type instanceof Aggregate aggregate && aggregate.extent().hasReference()) {
                values.extentOf(aggregate, aggregate.location());
                aggregate.members().forEach(member -> values.extentOf(member.type(), member.location()));
            }
        }
    }

    private Extent extentOf(Type type, Location at) {
        if (!type.extent().hasReference()) {
            return type.extent();
        }
        if (type instanceof Reference reference) {
            return extentOf(reference.target(), at);
        }
        if (type instanceof Type.Collection array) {
            if (!array.isArray()) {
                return Extent.leaf(Integer.BYTES);
            }
            Extent element = extentOf(array.element(), at);
            return element.enclosing(element.minBytes() * array.bound()).checked(at);
        }
        Aggregate aggregate = (Aggregate) type;
        Extent extent = known.get(aggregate.name());
        if (extent == null) {
            extent = expand(aggregate, at);
            known.put(aggregate.name(), extent);
        }
        return extent;
    }

    private Extent expand(Aggregate aggregate, Location at) {
        if (!expanding.add(aggregate.name())) {
            throw at.error(
                    "the default value of " + aggregate
                            + " holds another without end: put it in a sequence, an @optional member, or a branch that is not selected by default");
        }
        Limits.checkNesting(expanding.size(), "types", at);
        int depth = 0;
        long members = 0;
        long bytes = 0;
        for (Member member : presentByDefault(aggregate)) {
            Extent part = extentOf(member.type(), member.location());
            depth = Math.max(depth, part.depth());
            members += part.members();
            bytes += part.minBytes();
        }
        expanding.remove(aggregate.name());
        return new Extent(depth, members, bytes, false).enclosing(bytes).checked(aggregate.location());
    }

    /** A default branch has the discriminator's default among its labels, unless another branch does. */
    private static List<Member> presentByDefault(Aggregate aggregate) {
        if (!aggregate.isUnion()) {
            return aggregate.members().stream()
                    .filter(member -> !member.is(Member.Trait.OPTIONAL))
                    .toList();
        }
        long selector = aggregate.members().get(0).type() instanceof Enumeration values && !values.isBitmask()
                ? values.byDefault().value()
                : 0;
        return aggregate.members().stream()
                .filter(member -> member.labels().isEmpty()
                        || member.labels().stream().anyMatch(label -> Values.number(label) == selector))
                .toList();
    }
}
