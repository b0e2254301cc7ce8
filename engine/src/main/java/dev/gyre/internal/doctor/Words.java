package dev.gyre.internal.doctor;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;

/** Numbers and lists, as a sentence has them. */
final class Words {
    private static final int MAX_LISTED = 5;

    private Words() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String time(long ns) {
        return Math.abs(ns) < 1_000_000_000 ? round(ns / 1e6) + " ms" : round(ns / 1e9) + " s";
    }

    static String rate(long events, long ns) {
        return round(events * 1e9 / Math.max(1, ns)) + " Hz";
    }

    static String megabits(int kilobitsPerSecond) {
        return round(kilobitsPerSecond / 1e3) + " Mbit/s";
    }

    static String list(Stream<String> names) {
        List<String> all = names.distinct().toList();
        if (all.size() > MAX_LISTED) {
            return String.join(", ", all.subList(0, MAX_LISTED)) + " and " + (all.size() - MAX_LISTED) + " more";
        }
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " and " + all.getLast();
    }

    private static String round(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
