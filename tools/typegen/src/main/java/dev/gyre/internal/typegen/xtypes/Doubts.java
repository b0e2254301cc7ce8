package dev.gyre.internal.typegen.xtypes;

import java.util.Set;
import java.util.TreeSet;

/** What was met in a type that a peer might describe otherwise, though it has the same IDL. */
final class Doubts {
    /** Cyclone DDS 0.10 has no such construct. */
    boolean isBeyondOldCyclone;

    /** Cyclone DDS has changed since its release 11.0.1, or lacks the construct, and its version does not tell. */
    boolean dependsOnCycloneRelease;

    boolean hasUnannotatedAggregate;

    boolean hasUnannotatedEnum;

    boolean hasLongDouble;

    /** The structs and unions that are final by annotation. A TypeObject does not tell them from those with none. */
    final Set<String> annotatedFinal = new TreeSet<>();

    void meetWhatNoCycloneHas() {
        isBeyondOldCyclone = true;
        dependsOnCycloneRelease = true;
    }
}
