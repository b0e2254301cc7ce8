package dev.gyre.internal.xtypes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A use of a type: a member of a struct or union, a discriminator, or the element or key of a collection.
 *
 * @param name in a minimal TypeObject, {@code #} and the name's hash
 * @param labels the discriminator values that select a union's member
 */
public record Member(int id, String name, int flags, Type type, List<Integer> labels, Annotations annotations) {
    static final int IS_EXTERNAL = 1 << 2;
    static final int IS_OPTIONAL = 1 << 3;
    static final int IS_MUST_UNDERSTAND = 1 << 4;
    static final int IS_KEY = 1 << 5;
    static final int IS_DEFAULT = 1 << 6;
    private static final int TRY_CONSTRUCT = 0b11;

    /** What a reader does with a value that its type cannot hold, section 7.2.2.7. */
    public enum TryConstruct {
        DISCARD,
        USE_DEFAULT,
        TRIM
    }

    /** The built-in annotations that a complete TypeObject carries. {@code min} and {@code max} are IDL literals. */
    public record Annotations(
            @Nullable String unit,
            @Nullable String min,
            @Nullable String max,
            @Nullable String hashId) {
        static final Annotations NONE = new Annotations(null, null, null, null);
    }

    public static Member plain(int id, String name, boolean isOptional, Type type) {
        return new Member(id, name, isOptional ? IS_OPTIONAL : 0, type, List.of(), Annotations.NONE);
    }

    static Member unnamed(int flags, Type type) {
        return new Member(0, "", flags, type, List.of(), Annotations.NONE);
    }

    public boolean isExternal() {
        return (flags & IS_EXTERNAL) != 0;
    }

    public boolean isOptional() {
        return (flags & IS_OPTIONAL) != 0;
    }

    public boolean isMustUnderstand() {
        return (flags & IS_MUST_UNDERSTAND) != 0;
    }

    public boolean isKey() {
        return (flags & IS_KEY) != 0;
    }

    /** Whether it is the member of a union that is selected when no other is. */
    public boolean isDefault() {
        return (flags & IS_DEFAULT) != 0;
    }

    /** Zero is not a valid value, but Cyclone DDS 0.9 sends it. */
    public TryConstruct tryConstruct() {
        return switch (flags & TRY_CONSTRUCT) {
            case 2 -> TryConstruct.USE_DEFAULT;
            case 3 -> TryConstruct.TRIM;
            default -> TryConstruct.DISCARD;
        };
    }

    Member withFlags(int changed) {
        return new Member(id, name, changed, type, labels, annotations);
    }
}
