package dev.gyre.internal.typegen.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A struct, with its bases' members first, or a union, whose first member is its discriminator.
 *
 * @param wireName the type name that DDS endpoints announce
 * @param onlyRepresentation the one encoding that its topics may use, if it is so restricted
 */
public record Aggregate(
        Name name,
        String wireName,
        Location location,
        Extensibility extensibility,
        boolean isUnion,
        List<Member> members,
        List<Constant> constants,
        Optional<Representation> onlyRepresentation,
        Extent extent,
        TypeDetail detail)
        implements Type.Declared {

    /** How a type may differ between its writers and its readers. */
    public enum Extensibility {
        FINAL,
        APPENDABLE,
        MUTABLE,

        /** It has no annotation, and is written as final. */
        UNSPECIFIED;

        /** Takes a user's choice of the default. */
        public static Extensibility parse(String word) {
            return Stream.of(FINAL, APPENDABLE, MUTABLE)
                    .filter(kind -> kind.name().equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() ->
                            new SourceException("the default extensibility must be final, appendable or mutable, not "
                                    + SourceText.quote(word)));
        }
    }

    /** The versions of DDS's encoding. */
    public enum Representation {
        XCDR1,
        XCDR2
    }

    public static Aggregate idl(
            Name name,
            Location at,
            Extensibility extensibility,
            boolean isUnion,
            List<Member> members,
            Optional<Representation> onlyRepresentation) {
        Extent extent = check(members, isUnion, at);
        return new Aggregate(
                name,
                name.toString(),
                at,
                extensibility,
                isUnion,
                List.copyOf(members),
                List.of(),
                onlyRepresentation,
                extent,
                TypeDetail.NONE);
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
                Optional.empty(),
                extent,
                TypeDetail.NONE);
    }

    public static String rosWireName(Name name) {
        return String.join("::", name.modules()) + "::dds_::" + name.simple() + "_";
    }

    public boolean isRos() {
        return !wireName.equals(name.toString());
    }

    /** This type as one member uses it: with members that differ only in which of them are keys. */
    public Aggregate withKeysOf(List<Member> rekeyed) {
        return new Aggregate(
                name,
                wireName,
                location,
                extensibility,
                isUnion,
                List.copyOf(rekeyed),
                constants,
                onlyRepresentation,
                extent,
                detail);
    }

    public Aggregate with(TypeDetail other) {
        return new Aggregate(
                name,
                wireName,
                location,
                extensibility,
                isUnion,
                members,
                constants,
                onlyRepresentation,
                extent,
                other);
    }

    /** The members that are marked as keys, such as {@code id} and {@code header.source}. */
    public List<String> keyPaths() {
        List<String> paths = new ArrayList<>();
        for (Member member : members) {
            if (member.is(Member.Trait.KEY)) {
                List<String> within = member.type() instanceof Aggregate nested ? nested.keyPaths() : List.of();
                if (within.isEmpty()) {
                    paths.add(member.name());
                }
                within.forEach(path -> paths.add(member.name() + "." + path));
            }
        }
        return paths;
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
        boolean hasReference =
                members.stream().anyMatch(member -> member.type().extent().hasReference());
        return new Extent(depth, expanded, bytes, hasReference).enclosing(bytes).checked(at);
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
