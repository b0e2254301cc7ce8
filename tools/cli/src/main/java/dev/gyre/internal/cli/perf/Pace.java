package dev.gyre.internal.cli.perf;

/** A schedule that does not slip: a send that is late leaves the later ones due when they were. */
final class Pace {
    static final double UNPACED = Double.POSITIVE_INFINITY;

    private final double intervalNs;
    private long startNs;
    private long sent;

    Pace(double rate) {
        intervalNs = 1e9 / rate;
    }

    boolean isPaced() {
        return intervalNs > 0;
    }

    void restart(long nowNs) {
        startNs = nowNs;
        sent = 0;
    }

    /** When the next send is meant to happen, which without a rate is now. */
    long dueNs(long nowNs) {
        return isPaced() ? startNs + (long) (sent * intervalNs) : nowNs;
    }

    void advance() {
        sent++;
    }
}
