package dev.gyre.internal.ros2.names;

import java.util.regex.Pattern;

/** Builds the exceptions for bad input, whose messages stay on one line whatever they quote. */
final class Refusals {
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

    private Refusals() {}

    static IllegalArgumentException refusal(String message) {
        return new IllegalArgumentException(INVISIBLE
                .matcher(message)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0))));
    }

    /** Says where the input of a refusal came from. */
    static IllegalArgumentException within(String source, IllegalArgumentException cause) {
        IllegalArgumentException located = refusal(source + ": " + cause.getMessage());
        located.initCause(cause);
        return located;
    }
}
