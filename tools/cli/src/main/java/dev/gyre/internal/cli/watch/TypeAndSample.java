package dev.gyre.internal.cli.watch;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The arguments {@code [TYPE] [YAML]}. One alone is the type if it is a name, which no sample is.
 *
 * @param type null to take it from discovery
 */
public record TypeAndSample(@Nullable String type, String yaml) {
    private static final Pattern NAME = Pattern.compile("(?:::)?\\w++(?:(?:::|/)\\w++)*+");

    public static TypeAndSample of(@Nullable String first, @Nullable String second) {
        if (first == null || second != null || NAME.matcher(first).matches()) {
            return new TypeAndSample(first, Objects.requireNonNullElse(second, ""));
        }
        return new TypeAndSample(null, first);
    }
}
