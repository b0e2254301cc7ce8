package dev.gyre.internal.bench.report;

/** Two series, compared in the placement that they have most turns in. */
record Ratio(Series dividend, Series divisor) {
    double in(Placement placement) {
        return dividend.in(placement).median() / divisor.in(placement).median();
    }

    boolean isOfLikeTurns() {
        return turnsIn(likeliest()) >= Math.min(Series.MIN_TURNS, Math.min(dividend.turns(), divisor.turns()));
    }

    double measured() {
        return isOfLikeTurns() ? in(likeliest()) : dividend.median() / divisor.median();
    }

    private Placement likeliest() {
        return turnsIn(Placement.CLOSE) > turnsIn(Placement.APART) ? Placement.CLOSE : Placement.APART;
    }

    private int turnsIn(Placement placement) {
        return Math.min(dividend.in(placement).turns(), divisor.in(placement).turns());
    }
}
