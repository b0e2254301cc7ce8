package dev.gyre.internal.bench.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A figure that Gyre must reach.
 *
 * @param key what {@code --goals} selects it by. Related goals share one.
 * @param aim what would be better still, which decides nothing
 */
record Goal(String key, String title, Measure measure, Limit mustReach, Aim aim) {
    enum Relation {
        AT_MOST("≤"),
        BELOW("<"),
        AT_LEAST("≥");

        private final String sign;

        Relation(String sign) {
            this.sign = sign;
        }
    }

    record Limit(Relation relation, double value) {
        boolean admits(double measured) {
            return switch (relation) {
                case AT_MOST -> measured <= value;
                case BELOW -> measured < value;
                case AT_LEAST -> measured >= value;
            };
        }

        String text() {
            return relation.sign + " " + Table.figure(value);
        }
    }

    /** The labels are those of what must be measured to know it. */
    record Aim(List<String> labels, Function<Results, String> text) {
        static final Aim NONE = new Aim(List.of(), _ -> "");

        static Aim of(double value) {
            return new Aim(List.of(), _ -> Table.figure(value));
        }

        /** What another contender reaches in the same run. */
        static Aim of(String contender, Measure measure) {
            return new Aim(
                    measure.labels(),
                    results -> (contender + "'s "
                                    + Table.figure(measure.read(results).figure()))
                            .strip());
        }
    }

    Goal(String key, String title, Measure measure, Limit mustReach) {
        this(key, title, measure, mustReach, Aim.NONE);
    }

    Stream<String> labels() {
        return Stream.concat(measure.labels().stream(), aim.labels.stream());
    }
}
