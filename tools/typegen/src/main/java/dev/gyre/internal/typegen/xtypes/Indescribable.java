package dev.gyre.internal.typegen.xtypes;

import java.io.Serial;

/** No TypeObject can say what a type is, or no peer would accept one so large. Such a type matches by its name. */
final class Indescribable extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    Indescribable(String reason) {
        super(reason, null, false, false);
    }
}
