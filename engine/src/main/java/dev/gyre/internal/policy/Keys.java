package dev.gyre.internal.policy;

import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SingleKey;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.Variant;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the instances of a keyed type's changes, and makes their serialized keys. For one thread at a time. */
public final class Keys {
    private static final int USUAL_KEY_LENGTH = 48;

    /** Fast DDS 2.9 copies a serialized key of 16 bytes or less over the key hash, and so ends the wrong instance. */
    private static final int MIN_KEY_LENGTH = 20;

    /** Empty until a key is serialized, which most endpoints never do. */
    private final UnsafeBuffer scratch = new UnsafeBuffer();

    private final KeyHasher hasher;
    private final @Nullable SingleKey singleKey;
    private final @Nullable KeyHasher xcdr1Hasher;
    private final @Nullable KeyHasher flatKeyWriter;

    public Keys(KeyHasher hasher) {
        this.hasher = hasher;
        this.singleKey = hasher.singleKey();
        this.xcdr1Hasher = hasher.newXcdr1Hasher();
        this.flatKeyWriter = hasher.newFlatKeyWriter();
    }

    /** Whether vendors may disagree on the hashes of this type's keys. */
    public boolean isHashDisputed() {
        return xcdr1Hasher != null;
    }

    /** The hasher that holds the hash which Fast DDS 2 gives a key, or null if that is known to be ours. */
    public @Nullable KeyHasher xcdr1Hash(Slot key) {
        return xcdr1Hasher != null && xcdr1Hasher.hash(key.buffer(), 0, key.length, true) ? xcdr1Hasher : null;
    }

    /** Sets a change's key hash from its payload, or returns false because its key is malformed. */
    public boolean hash(Slot change) {
        return (change.payloadKind != PayloadKind.KEY && hashSingleKey(change)) || hashAnyKey(change);
    }

    private boolean hashSingleKey(Slot sample) {
        SingleKey key = singleKey;
        long payload = sample.address();
        if (key == null || !key.isIn(payload, sample.length)) {
            return false;
        }
        sample.keyHashHigh = key.hashHigh(payload);
        sample.keyHashLow = 0;
        return true;
    }

    private boolean hashAnyKey(Slot change) {
        boolean isHashed = change.payloadKind == PayloadKind.KEY
                ? hasher.hash(change.buffer(), 0, change.length, true)
                : hasher.hashUnvalidated(change.buffer(), 0, change.length);
        if (!isHashed) {
            return false;
        }
        change.keyHashHigh = hasher.high();
        change.keyHashLow = hasher.low();
        return true;
    }

    /** Whether a serialized sample has the key hash of a change. */
    public boolean hasKeyOf(Slot change, DirectBuffer sample, int offset, int length) {
        return hasher.hashUnvalidated(sample, offset, length)
                && hasher.high() == change.keyHashHigh
                && hasher.low() == change.keyHashLow;
    }

    /** Hashing may skip what follows the key, but serializing the key does not. */
    public boolean isWellFormed(Slot sample) {
        return hasher.hash(sample.buffer(), 0, sample.length, false);
    }

    /** A new slot with the key of a change that has been hashed. It has no payload if the type serializes no keys. */
    public Slot keyOf(Slot change) {
        if (change.payloadKind != PayloadKind.DATA) {
            return change.copyOfKey();
        }
        int length = serialize(hasher, change, 0);
        if (length < 0) {
            return change.sameInstance(0);
        }
        Slot key = change.sameInstance(Math.max(length, MIN_KEY_LENGTH));
        key.buffer().putBytes(0, scratch, 0, length);
        key.buffer().setMemory(length, key.length - length, (byte) 0);
        return key;
    }

    /** As {@link #keyOf}, with the flat form too where that differs. No one form suits both Cyclone DDS 0.10 and 11. */
    public Slot keyToSend(Slot change) {
        if (flatKeyWriter == null || change.payloadKind != PayloadKind.DATA) {
            return keyOf(change);
        }
        int standardLength = serialize(hasher, change, 0);
        int flatLength = standardLength < 0 ? -1 : serialize(flatKeyWriter, change, standardLength);
        if (flatLength < 0) {
            return change.sameInstance(0);
        }
        int length = Math.max(Math.max(standardLength, flatLength), MIN_KEY_LENGTH);
        Slot key = change.sameInstance(2 * length);
        key.buffer().setMemory(0, 2 * length, (byte) 0);
        key.buffer().putBytes(0, scratch, 0, standardLength);
        key.buffer().putBytes(length, scratch, standardLength, flatLength);
        key.length = length;
        key.variants = Variant.CYCLONE_0_10.bit();
        return key;
    }

    /** Writes a key into the scratch buffer, and keeps what is there before the offset. */
    private int serialize(KeyHasher writer, Slot sample, int offset) {
        if (scratch.capacity() == 0) {
            scratch.wrap(new byte[USUAL_KEY_LENGTH]);
        }
        while (true) {
            try {
                return writer.serializeKey(
                        sample.buffer(), 0, sample.length, scratch, offset, scratch.capacity() - offset);
            } catch (IndexOutOfBoundsException tooLong) {
                if (scratch.capacity() > SlotPool.MAX_SAMPLE_LENGTH / 8) {
                    return -1;
                }
                scratch.wrap(Arrays.copyOf(scratch.byteArray(), 4 * scratch.capacity()));
            }
        }
    }
}
