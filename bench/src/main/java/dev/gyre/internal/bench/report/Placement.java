package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Turn.Figures;

/** Whether the two CPUs shared a cache during a turn, which a virtual machine's host changes at will. */
enum Placement {
    CLOSE,
    APART,
    CHANGING;

    /** A cache line's round trip takes half of this through a shared cache, and nearly twice this without one. */
    private static final long BOUNDARY_NS = 300;

    static Placement of(Figures one, Figures other) {
        return of(one) == of(other) ? of(one) : CHANGING;
    }

    static Placement of(Figures turn) {
        boolean wasClose = turn.lineBeforeNs() < BOUNDARY_NS;
        boolean isClose = turn.lineAfterNs() < BOUNDARY_NS;
        return wasClose != isClose ? CHANGING : isClose ? CLOSE : APART;
    }
}
