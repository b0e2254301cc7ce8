package dev.gyre.internal.publication;

import dev.gyre.internal.pool.Slot;
import org.agrona.collections.LongHashSet;

/** The changes that a writer has refused within the open coherent set, and that have not been written since. */
final class RefusedChanges {
    /** Past this many the application is not trying them again, and the set stays incomplete. */
    private static final int MAX_REMEMBERED = 1024;

    /** An odd constant with well-spread bits: 2^64 over the golden ratio. */
    private static final long MULTIPLIER = 0x9e37_79b9_7f4a_7c15L;

    private final LongHashSet fingerprints = new LongHashSet();
    private boolean hasOverflowed;

    void onRefused(Slot change) {
        hasOverflowed |= fingerprints.size() == MAX_REMEMBERED;
        if (!hasOverflowed) {
            fingerprints.add(fingerprint(change));
        }
    }

    void onWritten(Slot change) {
        if (!fingerprints.isEmpty()) {
            fingerprints.remove(fingerprint(change));
        }
    }

    boolean isEmpty() {
        return fingerprints.isEmpty() && !hasOverflowed;
    }

    void clear() {
        fingerprints.clear();
        hasOverflowed = false;
    }

    /** A write that is tried again is serialized again, so only its bytes show that it is the same. */
    private static long fingerprint(Slot change) {
        long hash = mix(change.length, change.statusInfo);
        int offset = 0;
        for (; offset + Long.BYTES <= change.length; offset += Long.BYTES) {
            hash = mix(hash, change.buffer().getLong(offset));
        }
        for (; offset < change.length; offset++) {
            hash = mix(hash, change.buffer().getByte(offset));
        }
        return hash;
    }

    private static long mix(long hash, long word) {
        return Long.rotateLeft(hash * MULTIPLIER + word, Integer.SIZE) * MULTIPLIER;
    }
}
