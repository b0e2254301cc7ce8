package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What all the hashers of a keyed type share.
 *
 * @param isOwnHash whether every key is short enough to be its own hash
 * @param isOwnHashInFastDds2 the same, for the key as Fast DDS 2 encodes it
 * @param hasOtherFlatKeys whether the serialized keys of Cyclone DDS 0.10 differ from the standard's
 * @param spare what the hashers take turns with, or null while one has it
 */
record KeyTraits(
        boolean isOwnHash,
        boolean isOwnHashInFastDds2,
        boolean mayDifferInFastDds2,
        boolean hasOtherFlatKeys,
        @Nullable LeadingKey leadingKey,
        @Nullable SingleKey singleKey,
        AtomicReference<@Nullable KeyCoders> spare) {
    static KeyTraits of(CdrType<?, ?, ?> type) {
        Shape.Aggregate shape = type.shape();
        boolean isUsuallyXcdr2 = type.representations().getFirst() == DataRepresentation.XCDR2;
        LeadingKey leading = LeadingKey.of(shape);
        return new KeyTraits(
                KeyShapes.fitsHash(KeyShapes.hashed(shape), true),
                KeyShapes.fitsHash(KeyShapes.hashedByFastDds2(shape), false),
                KeyShapes.mayDifferInFastDds2(shape),
                !KeyShapes.hashed(shape).equals(KeyShapes.serialized(shape)),
                leading,
                leading == null ? null : leading.asSingle(isUsuallyXcdr2),
                new AtomicReference<>(new KeyCoders(type)));
    }
}
