package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * The globally unique identifier of a participant or one of its entities: a prefix of twelve bytes and an entity id of
 * four.
 *
 * @param high the first eight bytes, big-endian
 * @param low the last eight bytes, big-endian
 */
public record Guid(long high, long low) {
    private static final int ENTITYID_PARTICIPANT = 0x1c1;

    /** The entity id, with its kind in the low byte. */
    public int entityId() {
        return (int) low;
    }

    /** The GUID with the same prefix and another entity id. */
    @CheckReturnValue
    public Guid withEntityId(int entityId) {
        return new Guid(high, (low & 0xffff_ffff_0000_0000L) | Integer.toUnsignedLong(entityId));
    }

    /** The GUID of the participant that this entity belongs to. */
    @CheckReturnValue
    public Guid participant() {
        return withEntityId(ENTITYID_PARTICIPANT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Guid guid && high == guid.high && low == guid.low;
    }

    /** A participant's entity ids differ only above their low byte, which is all that a small hash table would look at. */
    @Override
    public int hashCode() {
        return Hashing.hash(31 * high + low);
    }

    /** Four words of eight hexadecimal digits, between colons. */
    @Override
    public String toString() {
        return "%08x:%08x:%08x:%08x".formatted((int) (high >>> 32), (int) high, (int) (low >>> 32), (int) low);
    }
}
