package dev.gyre.internal.cli.common;

/** What commands say of clocks that disagree. */
public final class Clocks {
    private Clocks() {}

    /** Of a {@link dev.gyre.Metrics#clockSkewNs() skew} that is not 0. */
    public static String describe(long skewNs) {
        return skewNs > 0
                ? "a publisher's clock is at least %s ahead of this host's".formatted(Figures.span(skewNs))
                : "the publisher's clock is %s behind this host's, or its samples are that late"
                        .formatted(Figures.span(-skewNs));
    }
}
