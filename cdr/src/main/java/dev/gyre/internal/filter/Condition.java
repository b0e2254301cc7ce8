package dev.gyre.internal.filter;

import dev.gyre.cdr.spi.ValueReader;
import java.util.List;

/** A compiled expression, or a part of one. Chains of AND and OR are flat, so that their length takes no stack. */
@FunctionalInterface
interface Condition {
    boolean test(ValueReader sample);

    static Condition not(Condition condition) {
        return sample -> !condition.test(sample);
    }

    static Condition all(List<Condition> parts) {
        return decidedBy(false, parts.toArray(Condition[]::new));
    }

    static Condition any(List<Condition> parts) {
        return decidedBy(true, parts.toArray(Condition[]::new));
    }

    private static Condition decidedBy(boolean decisive, Condition[] parts) {
        if (parts.length == 1) {
            return parts[0];
        }
        return sample -> {
            for (Condition part : parts) {
                if (part.test(sample) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }
}
