package dev.gyre.internal.cli.flow;

import dev.gyre.internal.cli.common.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A scale from {@code low} to {@code high}, with labelled ticks. */
record Axis(double low, double high, boolean isLogarithmic, List<Tick> ticks) {
    record Tick(double value, String label) {}

    private record Unit(String name, double nanos) {}

    private static final Unit SECONDS = new Unit("s", 1e9);
    private static final List<Unit> UNITS = List.of(
            new Unit("ns", 1),
            new Unit("µs", 1e3),
            new Unit("ms", 1e6),
            SECONDS,
            new Unit("min", 60e9),
            new Unit("h", 3600e9),
            new Unit("d", 86_400e9));

    private static final int MAX_STEPS = 6;

    /** Times that span more than this factor would lie on the floor of a linear scale. */
    private static final int MAX_LINEAR_RATIO = 20;

    /** Percentiles have three digits, so a narrower scale would only show their rounding. */
    private static final double MIN_RELATIVE_SPAN = 0.02;

    private static final double MIN_LOGARITHMIC_NS = 1000;

    /** For nanoseconds. On a logarithmic scale, what is under a microsecond lies on its floor. */
    static Axis ofTimes(long min, long max) {
        double floor = Math.max((double) min, MIN_LOGARITHMIC_NS);
        if (min >= 0 && max > MAX_LINEAR_RATIO * floor) {
            return logarithmic(floor, (double) max);
        }
        double size = Math.max(Math.abs((double) min), Math.abs((double) max));
        double margin = Math.max(0, Math.max(size * MIN_RELATIVE_SPAN, MAX_STEPS) - ((double) max - (double) min)) / 2;
        return linear(min < 0 ? min - margin : Math.max(0, min - margin), max + margin, true);
    }

    /** From the start of a run to its end. */
    static Axis ofRun(long lengthNs) {
        return linear(0, (double) Math.max(lengthNs, 1_000_000), false);
    }

    /** For percentiles, by their number of nines: 90% is at 1 and 99% at 2. It goes as far as the samples tell. */
    static Axis ofNines(long samples) {
        int nines = Math.max(1, (int) Math.ceil(Math.log10((double) samples)));
        List<Tick> ticks = new ArrayList<>(List.of(new Tick(0, "0%")));
        if (nines <= 3) {
            ticks.add(new Tick(Math.log10(2), "50%"));
        }
        int every = nines <= 6 ? 1 : 2;
        for (int i = every; i <= nines; i += every) {
            BigDecimal percent = BigDecimal.valueOf(100).subtract(BigDecimal.ONE.scaleByPowerOfTen(2 - i));
            ticks.add(new Tick(i, percent.toPlainString() + "%"));
        }
        return new Axis(0, nines, false, ticks);
    }

    /** Where a value lies, from 0 to 1. */
    double place(double value) {
        double within = Math.clamp(value, low, high);
        return isLogarithmic ? Math.log(within / low) / Math.log(high / low) : (within - low) / (high - low);
    }

    private static Axis logarithmic(double min, double max) {
        int lowest = (int) Math.floor(Math.log10(min));
        int highest = (int) Math.ceil(Math.log10(max));
        int every = Math.ceilDiv(highest - lowest, MAX_STEPS + 2);
        List<Tick> ticks = IntStream.iterate(lowest, decade -> decade <= highest, decade -> decade + every)
                .mapToObj(decade -> Math.pow(10, decade))
                .map(nanos -> new Tick(nanos, FlowPlot.spaced(Figures.span(nanos.longValue()))))
                .toList();
        return new Axis(Math.pow(10, lowest), Math.pow(10, highest), true, ticks);
    }

    /** Its steps are 1, 2 or 5 times a power of ten. */
    private static Axis linear(double min, double max, boolean endsOnTicks) {
        double size = Math.max(Math.abs(min), Math.abs(max));
        Unit unit = UNITS.stream()
                .filter(each -> size >= each.nanos * (each.nanos > SECONDS.nanos ? 3 : 1))
                .reduce(UNITS.getFirst(), (_, larger) -> larger);
        double leastStep = (max - min) / unit.nanos / MAX_STEPS;
        int decade = (int) Math.floor(Math.log10(leastStep));
        BigDecimal step = IntStream.of(1, 2, 5, 10)
                .mapToObj(digits -> BigDecimal.valueOf(digits, -decade))
                .filter(each -> each.doubleValue() >= leastStep)
                .findFirst()
                .orElseThrow();
        double stepNs = step.doubleValue() * unit.nanos;
        long first = (long) Math.floor(min / stepNs);
        long last = (long) (endsOnTicks ? Math.ceil(max / stepNs) : Math.floor(max / stepNs));
        List<Tick> ticks = new ArrayList<>();
        for (long i = first; i <= last; i++) {
            String number =
                    step.multiply(BigDecimal.valueOf(i)).stripTrailingZeros().toPlainString();
            ticks.add(new Tick(i * stepNs, i == 0 ? "0" : number + " " + unit.name));
        }
        return new Axis(first * stepNs, endsOnTicks ? last * stepNs : max, false, ticks);
    }
}
