package dev.gyre;

import java.util.Objects;

/**
 * The PRESENTATION policy. A publisher must offer at least what a subscriber requests.
 *
 * @param coherentAccess whether a set of changes is shown whole or not at all
 * @param orderedAccess whether changes are shown in the order of their writing, throughout the scope
 */
public record Presentation(Scope scope, boolean coherentAccess, boolean orderedAccess) {
    /** Neither coherent nor ordered. */
    public static final Presentation DEFAULT = new Presentation(Scope.INSTANCE, false, false);

    /** How far coherence and order reach. */
    public enum Scope {
        INSTANCE,

        /** All instances of one writer. */
        TOPIC,

        /** All writers of one publisher. */
        GROUP
    }

    public Presentation {
        Objects.requireNonNull(scope);
    }
}
