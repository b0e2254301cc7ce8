package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint announces of its type, section 7.6.3.2. It has at least one identifier.
 *
 * @param dependencies those that are listed for the {@link #best} identifier, which may be any part of them
 * @param annotatedFinal Gyre's own member, for a type in which some struct or union has no annotation: the hashed names of
 *     those that are final by annotation
 */
public record TypeInformation(
        @Nullable TypeIdentifier minimal,
        @Nullable TypeIdentifier complete,
        List<TypeIdentifier> dependencies,
        Set<String> annotatedFinal) {
    private static final int MINIMAL = 0x1001;
    private static final int COMPLETE = 0x1002;
    private static final int ANNOTATED_FINAL = 0x8036;

    /** Reads the value of a parameter, which has no encapsulation header. */
    public static TypeInformation read(byte[] value, boolean isBigEndian) {
        XcdrInput in = new XcdrInput(value, isBigEndian).delimited();
        List<TypeIdentifier> minimal = List.of();
        List<TypeIdentifier> complete = List.of();
        Set<String> annotatedFinal = new HashSet<>();
        while (in.hasMember()) {
            XcdrInput.Member member = in.member();
            if (member.id() == MINIMAL) {
                minimal = withDependencies(member.value().delimited(), false);
            } else if (member.id() == COMPLETE) {
                complete = withDependencies(member.value().delimited(), true);
            } else if (member.id() == ANNOTATED_FINAL) {
                for (int left = member.value().count(TypeLimits.TYPES, "types"); left > 0; left--) {
                    annotatedFinal.add(Hashes.readName(member.value()));
                }
            } else if (member.mustUnderstand()) {
                throw new InvalidTypeException("it has an unknown member that must be understood");
            }
        }
        List<TypeIdentifier> best = complete.isEmpty() ? minimal : complete;
        if (best.isEmpty()) {
            throw new InvalidTypeException("it identifies no TypeObject");
        }
        return new TypeInformation(
                minimal.isEmpty() ? null : minimal.getFirst(),
                complete.isEmpty() ? null : complete.getFirst(),
                List.copyOf(best.subList(1, best.size())),
                Set.copyOf(annotatedFinal));
    }

    /** The type and then its dependencies, or nothing. */
    private static List<TypeIdentifier> withDependencies(XcdrInput in, boolean isComplete) {
        TypeIdentifier root = IdentifierParser.readIfHashed(in.delimited());
        if (root == null) {
            return List.of();
        }
        if (root.isComplete() != isComplete) {
            throw new InvalidTypeException("its minimal and complete identifiers are confused");
        }
        List<TypeIdentifier> all = new ArrayList<>(List.of(root));
        in.int32(); // Their number, which may be unknown.
        XcdrInput listed = in.delimited();
        for (int left = listed.count(TypeLimits.TYPES, "types"); left > 0; left--) {
            TypeIdentifier dependency = IdentifierParser.readIfHashed(listed.delimited());
            if (dependency != null) {
                all.add(dependency);
            }
        }
        return all;
    }

    /** The identifier that says most. */
    public TypeIdentifier best() {
        return complete != null ? complete : Objects.requireNonNull(minimal);
    }

    /** Whether the identifiers alone show that the types are equivalent. */
    public boolean isSameTypeAs(TypeInformation other) {
        return (minimal != null && minimal.equals(other.minimal))
                || (complete != null && complete.equals(other.complete));
    }

    /** A serialized TypeInformation that has only this type's root, and leaves its dependencies uncounted. */
    static byte[] encode(TypeObject root) {
        var out = new XcdrOutput();
        out.delimited(() -> out.member(
                root.identifier().isComplete() ? COMPLETE : MINIMAL,
                () -> out.delimited(() -> {
                    writeWithSize(root, out);
                    out.int32(-1).delimited(() -> out.int32(0));
                })));
        return out.toBytes();
    }

    /** A TypeIdentifierWithSize. */
    static void writeWithSize(TypeObject object, XcdrOutput out) {
        out.delimited(() -> {
            object.identifier().write(out);
            out.int32(object.size());
        });
    }
}
