package dev.gyre.ros2;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.List;
import java.util.Objects;

/** What a parameter tells others about itself, and holds them to. It is immutable. */
public final class ParameterRules {
    private static final ParameterRules NONE = new ParameterRules("", false, List.of());

    private final String description;
    private final boolean isReadOnly;
    private final List<Number> range;

    private ParameterRules(String description, boolean isReadOnly, List<Number> range) {
        this.description = Objects.requireNonNull(description);
        this.isReadOnly = isReadOnly;
        this.range = range;
    }

    public static ParameterRules none() {
        return NONE;
    }

    @CheckReturnValue
    public ParameterRules description(String text) {
        return new ParameterRules(text, isReadOnly, range);
    }

    public String description() {
        return description;
    }

    /** Only the arguments can set it. */
    @CheckReturnValue
    public ParameterRules readOnly() {
        return new ParameterRules(description, true, range);
    }

    public boolean isReadOnly() {
        return isReadOnly;
    }

    /** The least and the greatest value of a number, which are both allowed. */
    @CheckReturnValue
    public ParameterRules range(long from, long to) {
        return new ParameterRules(description, isReadOnly, List.of(from, to));
    }

    @CheckReturnValue
    public ParameterRules range(double from, double to) {
        return new ParameterRules(description, isReadOnly, List.of(from, to));
    }

    /** Its two ends, or nothing. */
    public List<Number> range() {
        return range;
    }
}
