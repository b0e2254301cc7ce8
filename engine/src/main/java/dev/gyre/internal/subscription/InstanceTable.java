package dev.gyre.internal.subscription;

import dev.gyre.InstanceState;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.SampleBatch;
import dev.gyre.internal.codec.TimedData;
import dev.gyre.internal.history.KeyMap;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A reader's instances by key. A dead one stays, and remembers its generation, until a new key needs its place. */
final class InstanceTable {
    private static final int MIN_INSTANCES = 64;
    private static final int REUSE_TRIES = 4;
    private static final int REUSE_TRIES_AT_LIMIT = 256;

    private final KeyMap<TrackedInstance> byKey = new KeyMap<>();
    private final KeyMap<TrackedInstance> byAlias = new KeyMap<>();
    private final List<TrackedInstance> all = new ArrayList<>(1);
    private final Queue<TrackedInstance> dead = new ArrayDeque<>(0);
    private final SlotPool pool;
    private final @Nullable Keys keys;
    private final int maxInstances;
    private final boolean isExclusive;

    private @Nullable TrackedInstance lastFound;

    InstanceTable(SlotPool pool, DataType<?, ?, ?> type, Qos qos) {
        this.pool = pool;
        this.keys = type.isKeyed() ? new Keys(WireType.of(type).newKeyHasher()) : null;
        this.maxInstances = qos.maxInstances();
        this.isExclusive = qos.ownership() == Ownership.EXCLUSIVE;
    }

    List<TrackedInstance> all() {
        return all;
    }

    /**
     * Gives a change our own hash of its key, so that one instance is one instance whichever vendors write it.
     *
     * @return false if the key is malformed
     */
    boolean identify(Slot change) {
        if (keys == null) {
            change.keyHashHigh = 0;
            change.keyHashLow = 0;
            return true;
        }
        if (change.payloadKind != PayloadKind.NONE && keys.hash(change)) {
            return true;
        }
        if (change.payloadKind == PayloadKind.DATA || !change.hasKeyHash) {
            return false;
        }
        change.payloadKind = PayloadKind.NONE;
        TrackedInstance aliased = byAlias.get(change.keyHashHigh, change.keyHashLow);
        if (aliased != null) {
            change.keyHashHigh = aliased.key.keyHashHigh;
            change.keyHashLow = aliased.key.keyHashLow;
        }
        return true;
    }

    /** Notes the hash that came with a sample, since its writer may send nothing else to dispose the instance. */
    void noteAlias(TrackedInstance instance, long high, long low) {
        boolean isOurs = high == instance.key.keyHashHigh && low == instance.key.keyHashLow;
        if (!isOurs && !instance.hasAlias && keys != null) {
            instance.hasAlias = true;
            instance.aliasHigh = high;
            instance.aliasLow = low;
            byAlias.put(high, low, instance);
        }
    }

    @Nullable
    TrackedInstance find(Slot change) {
        TrackedInstance last = lastFound;
        if (last == null || last.key.keyHashHigh != change.keyHashHigh || last.key.keyHashLow != change.keyHashLow) {
            lastFound = byKey.get(change.keyHashHigh, change.keyHashLow);
        }
        return lastFound;
    }

    /** Identifies a sample, and returns its instance if that is alive and has the writer. */
    @Nullable
    TrackedInstance findLiving(Slot sample, MatchedWriter writer) {
        TrackedInstance instance = identify(sample) ? find(sample) : null;
        return instance != null && instance.isAliveWith(writer) ? instance : null;
    }

    /** The instance that was last found, if it is alive, has the writer, and is that of every sample of a batch. */
    @Nullable
    TrackedInstance findLiving(SampleBatch batch, MatchedWriter writer) {
        TrackedInstance instance = lastFound;
        if (instance == null || !instance.isAliveWith(writer)) {
            return null;
        }
        DirectBuffer buffer = batch.buffer();
        for (int position = batch.offset(); keys != null && position < batch.end(); ) {
            int length = TimedData.payloadLength(buffer, position);
            if (!keys.hasKeyOf(instance.key, buffer, position + TimedData.LENGTH, length)) {
                return null;
            }
            position += TimedData.LENGTH + length;
        }
        return instance;
    }

    /** Whether a sample is fit to give a new instance its key. */
    boolean isWellFormed(Slot sample) {
        return keys == null || keys.isWellFormed(sample);
    }

    /** Adds an instance that is not alive yet, or returns null at the limit. */
    @Nullable
    TrackedInstance add(Slot change) {
        boolean isAtLimit = all.size() == maxInstances;
        TrackedInstance instance =
                reclaim(isAtLimit ? REUSE_TRIES_AT_LIMIT : all.size() < MIN_INSTANCES ? 0 : REUSE_TRIES);
        if (instance == null && isAtLimit) {
            return null;
        }
        Slot key = keys == null ? Objects.requireNonNull(pool.acquire(0)) : keys.keyOf(change);
        if (instance == null) {
            instance = new TrackedInstance(key);
            all.add(instance);
        } else {
            instance.reuse(key);
        }
        byKey.put(key.keyHashHigh, key.keyHashLow, instance);
        // Fast DDS 2 sends its hash with samples only to a reader that expects inline QoS, which Cyclone would refuse.
        KeyHasher other = keys == null ? null : keys.xcdr1Hash(key);
        if (other != null) {
            noteAlias(instance, other.high(), other.low());
        }
        return instance;
    }

    /** Says that an instance may be dead. */
    void offerForReuse(TrackedInstance instance) {
        if (!instance.isQueuedForReuse && isDead(instance)) {
            instance.isQueuedForReuse = true;
            dead.add(instance);
        }
    }

    /** Whether there would be a place if the application took what dead instances hold. */
    boolean hasDead() {
        return !dead.isEmpty();
    }

    /** Whether it is near its limit, with dead instances that it cannot reuse yet. */
    boolean isCrowded() {
        return hasDead() && all.size() >= maxInstances - maxInstances / 4;
    }

    void close() {
        all.forEach(instance -> instance.key.release());
    }

    /** An owner keeps an instance that it has disposed, or a weaker writer could bring it back. */
    private boolean isDead(TrackedInstance instance) {
        return instance.state != InstanceState.ALIVE && (!isExclusive || instance.writers.isEmpty());
    }

    private @Nullable TrackedInstance reclaim(int tries) {
        for (int left = Math.min(tries, dead.size()); left > 0; left--) {
            TrackedInstance instance = dead.remove();
            if (isDead(instance) && !instance.isIdle()) {
                dead.add(instance);
                continue;
            }
            instance.isQueuedForReuse = false;
            if (isDead(instance)) {
                byKey.remove(instance.key.keyHashHigh, instance.key.keyHashLow);
                if (instance.hasAlias) {
                    byAlias.remove(instance.aliasHigh, instance.aliasLow);
                }
                return instance;
            }
        }
        return null;
    }
}
