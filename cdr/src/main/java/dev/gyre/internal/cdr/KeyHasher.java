package dev.gyre.internal.cdr;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the instance that a payload belongs to: the 16-byte key hash of RTPS 2.5, section 9.6.4.8. */
public interface KeyHasher {
    /**
     * Hashes the key of a payload in any representation and byte order. It never throws on bad bytes.
     *
     * @param keyOnly whether the payload is a serialized key, as in a dispose, and not a whole sample
     * @return false if the payload is malformed
     */
    boolean hash(DirectBuffer buffer, int offset, int length, boolean keyOnly);

    /** As {@link #hash} of a whole sample, but it need not notice that anything besides the key is malformed. */
    default boolean hashUnvalidated(DirectBuffer buffer, int offset, int length) {
        return hash(buffer, offset, length, false);
    }

    /** A quicker {@link #hashUnvalidated} for most payloads off the heap, or null if the key is of another kind. */
    default @Nullable SingleKey singleKey() {
        return null;
    }

    /**
     * Makes a hasher that encodes the key in XCDR1, as Fast DDS 2 does, or returns null if that gives the same hashes.
     */
    default @Nullable KeyHasher newXcdr1Hasher() {
        return null;
    }

    /**
     * Makes one whose {@link #serializeKey} writes the keys of Cyclone DDS 0.10, or returns null if those are standard.
     */
    default @Nullable KeyHasher newFlatKeyWriter() {
        return null;
    }

    /** The first eight bytes of the last hash, big-endian. */
    long high();

    /** The last eight bytes of the last hash, big-endian. */
    long low();

    /**
     * Writes the serialized key of a whole sample, as a dispose carries it, in the sample's representation. A key that
     * outgrows {@code capacity} throws {@link IndexOutOfBoundsException}.
     *
     * @return the key's length, or -1 if the sample is malformed or the type has no serialized keys
     */
    default int serializeKey(
            DirectBuffer sample, int offset, int length, MutableDirectBuffer key, int keyOffset, int capacity) {
        return -1;
    }
}
