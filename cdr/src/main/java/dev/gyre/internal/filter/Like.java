package dev.gyre.internal.filter;

import dev.gyre.cdr.spi.ValueReader;

/** SQL's LIKE, in at most as many steps as the product of the two lengths. */
record Like(TextOperand text, TextOperand pattern, boolean negated) implements Condition {
    /** A pattern may be a member, and a writer must not be able to choose both factors of the cost. */
    static final int MAX_PATTERN_LENGTH = 256;

    private static final int NOWHERE = -1;

    @Override
    public boolean test(ValueReader sample) {
        CodePoints subject = text.load(sample);
        CodePoints wanted = pattern.load(sample);
        return subject != null && wanted != null && isShort(wanted) && matches(subject, wanted) != negated;
    }

    private static boolean isShort(CodePoints pattern) {
        for (int i = 0; i < MAX_PATTERN_LENGTH && !pattern.atEnd(); i++) {
            pattern.next();
        }
        boolean ended = pattern.atEnd();
        pattern.moveTo(0);
        return ended;
    }

    /** Only the latest % is ever widened: whatever an earlier one could take, it can take too. */
    private static boolean matches(CodePoints text, CodePoints pattern) {
        int patternAfterWildcard = NOWHERE;
        int textAfterWildcard = 0;
        while (true) {
            int wanted = pattern.next();
            if (wanted == '%') {
                if (pattern.atEnd()) {
                    return true;
                }
                patternAfterWildcard = pattern.position();
                textAfterWildcard = text.position();
                continue;
            }
            int found = text.next();
            if (found == CodePoints.END) {
                return wanted == CodePoints.END;
            }
            if (wanted != found && wanted != '_') {
                if (patternAfterWildcard == NOWHERE) {
                    return false;
                }
                pattern.moveTo(patternAfterWildcard);
                text.moveTo(textAfterWildcard);
                text.next();
                textAfterWildcard = text.position();
            }
        }
    }
}
