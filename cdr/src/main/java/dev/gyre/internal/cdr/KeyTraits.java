package dev.gyre.internal.cdr;

import org.jspecify.annotations.Nullable;

/**
 * What all the hashers of a keyed type share.
 *
 * @param isOwnHash whether every key is short enough to be its own hash
 * @param isOwnHashInFastDds2 the same, for the key as Fast DDS 2 encodes it
 * @param hasOtherFlatKeys whether the serialized keys of Cyclone DDS 0.10 differ from the standard's
 */
record KeyTraits(
        boolean isOwnHash,
        boolean isOwnHashInFastDds2,
        boolean mayDifferInFastDds2,
        boolean hasOtherFlatKeys,
        @Nullable LeadingKey leadingKey,
        @Nullable SingleKey singleKey) {
    static KeyTraits of(Shape.Aggregate shape, boolean isUsuallyXcdr2) {
        LeadingKey leading = LeadingKey.of(shape);
        return new KeyTraits(
                KeyShapes.fitsHash(KeyShapes.hashed(shape), true),
                KeyShapes.fitsHash(KeyShapes.hashedByFastDds2(shape), false),
                KeyShapes.mayDifferInFastDds2(shape),
                !KeyShapes.hashed(shape).equals(KeyShapes.serialized(shape)),
                leading,
                leading == null ? null : leading.asSingle(isUsuallyXcdr2));
    }
}
