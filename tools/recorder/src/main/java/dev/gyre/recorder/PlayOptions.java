package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How a {@link Player} plays. It is immutable: each method that takes a value returns a changed copy. */
public final class PlayOptions {
    private final double rate;
    private final List<Path> types;
    private final Optional<String> defaultExtensibility;

    private PlayOptions(double rate, List<Path> types, Optional<String> defaultExtensibility) {
        this.rate = rate;
        this.types = List.copyOf(types);
        this.defaultExtensibility = defaultExtensibility;
    }

    public static PlayOptions defaults() {
        return new PlayOptions(1, List.of(), Optional.empty());
    }

    /** How many times faster than it was recorded: 1 by default. Infinity is as fast as subscribers take it. */
    @CheckReturnValue
    public PlayOptions rate(double factor) {
        if (Double.isNaN(factor) || factor <= 0) {
            throw new IllegalArgumentException("The rate must be positive, not " + factor);
        }
        return new PlayOptions(factor, types, defaultExtensibility);
    }

    public double rate() {
        return rate;
    }

    /** IDL files for keyed types that the bag does not define, so that a durable topic's history is kept by instance. */
    @CheckReturnValue
    public PlayOptions types(List<Path> paths) {
        return new PlayOptions(rate, paths, defaultExtensibility);
    }

    public List<Path> types() {
        return types;
    }

    /**
     * What the structs and unions of those files are that have no annotation, as for {@code gyre gen -x}: {@code final},
     * {@code appendable} or {@code mutable}. Any other word is refused when the player is opened.
     */
    @CheckReturnValue
    public PlayOptions defaultExtensibility(String kind) {
        return new PlayOptions(rate, types, Optional.of(kind));
    }

    public Optional<String> defaultExtensibility() {
        return defaultExtensibility;
    }
}
