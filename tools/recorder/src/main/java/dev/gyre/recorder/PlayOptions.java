package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import java.nio.file.Path;
import java.util.List;

/** How a {@link Player} plays. It is immutable: each method that takes a value returns a changed copy. */
public final class PlayOptions {
    private final double rate;
    private final List<Path> types;

    private PlayOptions(double rate, List<Path> types) {
        this.rate = rate;
        this.types = List.copyOf(types);
    }

    public static PlayOptions defaults() {
        return new PlayOptions(1, List.of());
    }

    /** How many times faster than it was recorded: 1 by default. Infinity is as fast as subscribers take it. */
    @CheckReturnValue
    public PlayOptions rate(double factor) {
        if (Double.isNaN(factor) || factor <= 0) {
            throw new IllegalArgumentException("The rate must be positive, not " + factor);
        }
        return new PlayOptions(factor, types);
    }

    public double rate() {
        return rate;
    }

    /** IDL files that define keyed types. Without them a durable topic's history is not kept by instance. */
    @CheckReturnValue
    public PlayOptions types(List<Path> paths) {
        return new PlayOptions(rate, paths);
    }

    public List<Path> types() {
        return types;
    }
}
