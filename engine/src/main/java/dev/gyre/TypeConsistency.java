package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** A reader's TYPE_CONSISTENCY_ENFORCEMENT policy: how far a writer's type may differ from the reader's own. It is immutable. */
public final class TypeConsistency {
    /** The specification's: it allows coercion and ignores bounds, and does nothing else. */
    public static final TypeConsistency DEFAULT = new TypeConsistency(
            EnumSet.of(Option.ALLOW_COERCION, Option.IGNORE_SEQUENCE_BOUNDS, Option.IGNORE_STRING_BOUNDS));

    private enum Option {
        ALLOW_COERCION,
        IGNORE_SEQUENCE_BOUNDS,
        IGNORE_STRING_BOUNDS,
        IGNORE_MEMBER_NAMES,
        PREVENT_TYPE_WIDENING,
        FORCE_TYPE_VALIDATION
    }

    private final EnumSet<Option> options;

    private TypeConsistency(EnumSet<Option> options) {
        this.options = options;
    }

    /** Whether the types need only be assignable. Otherwise they must be equivalent, and the next four have no effect. */
    @CheckReturnValue
    public TypeConsistency allowCoercion(boolean allows) {
        return with(Option.ALLOW_COERCION, allows);
    }

    public boolean allowCoercion() {
        return options.contains(Option.ALLOW_COERCION);
    }

    /** Whether the writer's sequences and maps may have larger bounds. */
    @CheckReturnValue
    public TypeConsistency ignoreSequenceBounds(boolean ignores) {
        return with(Option.IGNORE_SEQUENCE_BOUNDS, ignores);
    }

    public boolean ignoreSequenceBounds() {
        return options.contains(Option.IGNORE_SEQUENCE_BOUNDS);
    }

    /** Whether the writer's strings may have larger bounds. */
    @CheckReturnValue
    public TypeConsistency ignoreStringBounds(boolean ignores) {
        return with(Option.IGNORE_STRING_BOUNDS, ignores);
    }

    public boolean ignoreStringBounds() {
        return options.contains(Option.IGNORE_STRING_BOUNDS);
    }

    /** Whether members may have other names in the two types. */
    @CheckReturnValue
    public TypeConsistency ignoreMemberNames(boolean ignores) {
        return with(Option.IGNORE_MEMBER_NAMES, ignores);
    }

    public boolean ignoreMemberNames() {
        return options.contains(Option.IGNORE_MEMBER_NAMES);
    }

    /** Whether the writer must have every member that is not optional in the reader. */
    @CheckReturnValue
    public TypeConsistency preventTypeWidening(boolean prevents) {
        return with(Option.PREVENT_TYPE_WIDENING, prevents);
    }

    public boolean preventTypeWidening() {
        return options.contains(Option.PREVENT_TYPE_WIDENING);
    }

    /** Whether to refuse a writer that could only be matched by its type's name. */
    @CheckReturnValue
    public TypeConsistency forceTypeValidation(boolean forces) {
        return with(Option.FORCE_TYPE_VALIDATION, forces);
    }

    public boolean forceTypeValidation() {
        return options.contains(Option.FORCE_TYPE_VALIDATION);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TypeConsistency policy && options.equals(policy.options);
    }

    @Override
    public int hashCode() {
        return options.hashCode();
    }

    @Override
    public String toString() {
        return "TypeConsistency" + options;
    }

    private TypeConsistency with(Option option, boolean isOn) {
        EnumSet<Option> changed = options.clone();
        if (isOn) {
            changed.add(option);
        } else {
            changed.remove(option);
        }
        return new TypeConsistency(changed);
    }
}
