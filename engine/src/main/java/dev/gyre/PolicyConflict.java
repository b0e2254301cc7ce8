package dev.gyre;

import java.util.Locale;

/** One reason why a writer and a reader do not match. The values are text, for people. */
public record PolicyConflict(Policy policy, String offered, String requested) {
    /** The policies in which an offer can fall short of a request. */
    public enum Policy {
        RELIABILITY,
        DURABILITY,
        DEADLINE,
        LATENCY_BUDGET,
        LIVELINESS,
        OWNERSHIP,
        DESTINATION_ORDER,
        PRESENTATION,
        DATA_REPRESENTATION
    }

    @Override
    public String toString() {
        return "%s (offered %s, requested %s)"
                .formatted(policy.name().toLowerCase(Locale.ROOT).replace('_', ' '), offered, requested);
    }
}
