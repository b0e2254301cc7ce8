package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;

/**
 * A reader's TYPE_CONSISTENCY_ENFORCEMENT policy: how far a writer's type may differ from the reader's own.
 *
 * @param allowCoercion whether the types need only be assignable. Otherwise they must be equivalent, and the next four
 *     have no effect.
 * @param ignoreSequenceBounds whether the writer's sequences and maps may have larger bounds
 * @param ignoreStringBounds whether the writer's strings may have larger bounds
 * @param ignoreMemberNames whether members are paired by their ids alone
 * @param preventTypeWidening whether the writer must have every member that is not optional in the reader
 * @param forceTypeValidation whether to refuse a writer that could only be matched by its type's name
 */
public record TypeConsistency(
        boolean allowCoercion,
        boolean ignoreSequenceBounds,
        boolean ignoreStringBounds,
        boolean ignoreMemberNames,
        boolean preventTypeWidening,
        boolean forceTypeValidation) {
    /** The specification's: it allows coercion and ignores bounds, and does nothing else. */
    public static final TypeConsistency DEFAULT = new TypeConsistency(true, true, true, false, false, false);

    @CheckReturnValue
    public TypeConsistency allowCoercion(boolean allows) {
        return new TypeConsistency(
                allows,
                ignoreSequenceBounds,
                ignoreStringBounds,
                ignoreMemberNames,
                preventTypeWidening,
                forceTypeValidation);
    }

    @CheckReturnValue
    public TypeConsistency ignoreSequenceBounds(boolean ignores) {
        return new TypeConsistency(
                allowCoercion,
                ignores,
                ignoreStringBounds,
                ignoreMemberNames,
                preventTypeWidening,
                forceTypeValidation);
    }

    @CheckReturnValue
    public TypeConsistency ignoreStringBounds(boolean ignores) {
        return new TypeConsistency(
                allowCoercion,
                ignoreSequenceBounds,
                ignores,
                ignoreMemberNames,
                preventTypeWidening,
                forceTypeValidation);
    }

    @CheckReturnValue
    public TypeConsistency ignoreMemberNames(boolean ignores) {
        return new TypeConsistency(
                allowCoercion,
                ignoreSequenceBounds,
                ignoreStringBounds,
                ignores,
                preventTypeWidening,
                forceTypeValidation);
    }

    @CheckReturnValue
    public TypeConsistency preventTypeWidening(boolean prevents) {
        return new TypeConsistency(
                allowCoercion,
                ignoreSequenceBounds,
                ignoreStringBounds,
                ignoreMemberNames,
                prevents,
                forceTypeValidation);
    }

    @CheckReturnValue
    public TypeConsistency forceTypeValidation(boolean forces) {
        return new TypeConsistency(
                allowCoercion,
                ignoreSequenceBounds,
                ignoreStringBounds,
                ignoreMemberNames,
                preventTypeWidening,
                forces);
    }
}
