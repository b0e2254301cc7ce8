package dev.gyre.internal.typegen.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A struct, with its bases' members first, or a union, whose first member is its discriminator.
 *
 * @param wireName the type name that DDS endpoints announce
 */
public record Aggregate(
        Name name,
        String wireName,
        Location location,
        Extensibility extensibility,
        boolean isUnion,
        List<Member> members,
        List<Constant> constants,
        Extent extent)
        implements Type.Declared {

    /** How a type may differ between its writers and its readers. */
    public enum Extensibility {
        FINAL,
        APPENDABLE,
        MUTABLE,

        /** It has no annotation, and is written as final. */
        UNSPECIFIED
    }

    public static Aggregate idl(
            Name name, Location at, Extensibility extensibility, boolean isUnion, List<Member> members) {
        Extent extent = check(members, isUnion, at);
        return new Aggregate(
                name, name.toString(), at, extensibility, isUnion, List.copyOf(members), List.of(), extent);
    }

    public static Aggregate ros(Name name, Location at, List<Member> members, List<Constant> constants) {
        Limits.checkCount(constants.size(), "constants", at);
        Extent extent = check(members, false, at);
        return new Aggregate(
                name,
                rosWireName(name),
                at,
                Extensibility.FINAL,
                false,
                List.copyOf(members),
                List.copyOf(constants),
                extent);
    }

    public static String rosWireName(Name name) {
        return String.join("::", name.modules()) + "::dds_::" + name.simple() + "_";
    }

    private static Extent check(List<Member> members, boolean isUnion, Location at) {
        Limits.checkCount(members.size(), "members", at);
        Limits.checkCount(members.stream().mapToInt(m -> m.defaults().size()).sum(), "default values in a type", at);
        Set<String> names = new HashSet<>();
        Map<Integer, Member> ids = new HashMap<>();
        int depth = 0;
        long expanded = 0;
        long bytes = 0;
        for (Member member : members) {
            if (!names.add(member.name())) {
                throw member.location().error("there is already a member named '" + member.name() + "'");
            }
            Member other = ids.put(member.id(), member);
            if (other != null) {
                throw member.location().error("the id " + member.id() + " already belongs to '" + other.name() + "'");
            }
            Extent extent = member.type().extent();
            long size = member.is(Member.Trait.OPTIONAL) ? 1 : extent.minBytes();
            depth = Math.max(depth, extent.depth());
            expanded += extent.members();
            bytes = isUnion ? Math.max(bytes, size) : bytes + size;
        }
        return new Extent(depth, expanded, bytes).enclosing(bytes).checked(at);
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
