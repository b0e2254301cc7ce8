package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a TypeIdentifier of any kind, Annex B. */
final class IdentifierParser {
    private static final int TK_NONE = 0;
    private static final int TI_STRING8 = 0x70;
    private static final int TI_STRING16 = 0x72;
    private static final int TI_PLAIN_SEQUENCE = 0x80;
    private static final int TI_PLAIN_ARRAY = 0x90;
    private static final int TI_PLAIN_MAP = 0xa0;

    /** Added to each of those, it gives the kind whose bounds have four bytes and not one. */
    private static final int LARGE = 1;

    private IdentifierParser() {}

    static Type read(XcdrInput in) {
        return read(in.octet(), in, 0);
    }

    /** Null stands for TK_NONE. */
    static @Nullable Type readIfAny(XcdrInput in) {
        int kind = in.octet();
        return kind == TK_NONE ? null : read(kind, in, 0);
    }

    /** Null stands for any identifier that has no TypeObject. */
    static @Nullable TypeIdentifier readIfHashed(XcdrInput in) {
        return readIfAny(in) instanceof TypeIdentifier hashed ? hashed : null;
    }

    static long bound(XcdrInput in, boolean isLarge) {
        long bound = isLarge ? in.uint32() : in.octet();
        return bound == 0 ? Type.UNBOUNDED : bound;
    }

    static List<Long> dimensions(XcdrInput in, boolean isLarge) {
        List<Long> dimensions = new ArrayList<>();
        for (int left = in.count(TypeLimits.DEPTH, "dimensions"); left > 0; left--) {
            dimensions.add(isLarge ? in.uint32() : in.octet());
        }
        if (dimensions.isEmpty() || dimensions.contains(0L)) {
            throw new InvalidTypeException("an array has no elements");
        }
        return List.copyOf(dimensions);
    }

    private static Type read(int kind, XcdrInput in, int depth) {
        TypeLimits.check(depth, TypeLimits.DEPTH, "levels");
        boolean isLarge = (kind & LARGE) != 0;
        return switch (kind & ~LARGE) {
            case TI_STRING8 -> new Type.Text(false, bound(in, isLarge));
            case TI_STRING16 -> new Type.Text(true, bound(in, isLarge));
            case TI_PLAIN_SEQUENCE -> {
                int flags = elementFlags(in);
                long bound = bound(in, isLarge);
                yield new Type.Sequence(element(flags, in, depth), bound);
            }
            case TI_PLAIN_ARRAY -> {
                int flags = elementFlags(in);
                List<Long> dimensions = dimensions(in, isLarge);
                yield new Type.Array(element(flags, in, depth), dimensions);
            }
            case TI_PLAIN_MAP -> {
                int flags = elementFlags(in);
                long bound = bound(in, isLarge);
                Member element = element(flags, in, depth);
                yield new Type.Dictionary(element(in.uint16(), in, depth), element, bound);
            }
            default -> kind < TI_STRING8 ? Primitive.of(kind) : TypeIdentifier.read(kind, in);
        };
    }

    /** A PlainCollectionHeader. Its equivalence kind only repeats what the element's identifier says. */
    private static int elementFlags(XcdrInput in) {
        in.octet();
        return in.uint16();
    }

    private static Member element(int flags, XcdrInput in, int depth) {
        return Member.unnamed(flags, read(in.octet(), in, depth + 1));
    }
}
