package dev.gyre.internal.discovery;

/**
 * What the types of a writer and a reader say about their match.
 *
 * @param reason of a refusal: the member and the rule
 */
public record TypeVerdict(Kind kind, String reason) {
    public static final TypeVerdict BY_NAME = new TypeVerdict(Kind.BY_NAME, "");

    static final TypeVerdict ASSIGNABLE = new TypeVerdict(Kind.ASSIGNABLE, "");
    static final TypeVerdict PENDING = new TypeVerdict(Kind.PENDING, "");

    public enum Kind {
        /** They match if their types' names are equal. */
        BY_NAME,

        /** They match, whatever the names are. */
        ASSIGNABLE,
        REFUSED,

        /** A peer has yet to say what its type is. */
        PENDING
    }

    static TypeVerdict refused(String reason) {
        return new TypeVerdict(Kind.REFUSED, reason);
    }
}
