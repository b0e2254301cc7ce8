package dev.gyre.internal.history;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.agrona.collections.LongArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * A writer's changes: an index by sequence number and, where an instance has a limit of its own, a ring for each
 * instance. It belongs to whoever holds the writer's guard.
 *
 * <p>A change is <em>delivered</em> when every matched reader has had what its reliability promises. A volatile history
 * then drops it. A durable one keeps it for late joiners until it has to make way.
 *
 * <p>While every reader is in shared memory and has room, a volatile writer's samples are <em>unstored</em>: they are
 * numbered and counted here, and held only by the rings. So are a batching writer's small samples while every reader is
 * on UDP, which a {@link SubmessageLog} holds. They are restored before anything else is added or looked for.
 */
public final class WriterHistory {
    /** Markers and unregistrations that have lost their point are swept out when there are this many more than changes. */
    private static final int SWEEP_SLACK = 1024;

    private final SlotPool pool;
    private final Qos qos;
    private final boolean isDurable;
    private final boolean hasRings;
    private final boolean isKeepAll;
    private final long maxBytes;

    /** Fewer changes than this are within every limit on their number. */
    private final int maxHeld;

    /** As many instances again as may be registered may be unregistered, and waiting for that to be delivered. */
    private final int maxRings;

    private final SequenceIndex index;
    private final SubmessageLog log;
    private final Consumer<Slot> restore = this::restore;

    /** Whether its samples leave only in order, and only once they are delivered. A reserved pool is not to grow. */
    private final boolean usesLog;

    /** The ends of coherent sets, which are of no instance and are never refused. */
    private final ArrayDeque<Slot> markers = new ArrayDeque<>(0);

    private final KeyMap<HandleRing> instances = new KeyMap<>();
    private final ArrayDeque<HandleRing> spareRings = new ArrayDeque<>(0);
    private final LongArrayQueue unregistrations = new LongArrayQueue();

    /** What is asked for most: the last change added, while it is held. */
    private @Nullable Slot newest;

    private long lastSn;

    /** The changes after this one are in the readers' rings or in the log, and not in the index. */
    private long storedSn;

    private long deliveredSn;
    private long securedSn;
    private long bytes;
    private long lastCommonSampleSn;
    private long replaced;
    private long evicted;
    private long expired;

    /** Nothing before this can expire. */
    private long firstExpiringSn = Long.MAX_VALUE;

    private boolean isClosing;
    private int keptUnregistrations;

    public WriterHistory(SlotPool pool, Qos qos) {
        this.pool = pool;
        this.qos = qos;
        this.isDurable = qos.durability() != Durability.VOLATILE;
        this.hasRings = !qos.isKeepAll() || qos.depth() < qos.maxSamples();
        this.isKeepAll = qos.isKeepAll();
        this.maxBytes = qos.maxBytes();
        this.maxHeld = isKeepAll ? Math.min(qos.depth(), qos.maxSamples()) : qos.maxSamples();
        this.maxRings = 2 * qos.maxInstances();
        this.index = new SequenceIndex(pool);
        this.log = new SubmessageLog(pool);
        this.usesLog = qos.batching().isPositive() && !hasRings && !isDurable && qos.reservedSampleLength() == 0;
    }

    /** The lowest sequence number held, or one past the last when there is none. */
    public long firstSn() {
        Slot first = index.first();
        return first != null ? first.sequenceNumber : Math.min(Math.max(log.firstSn(), deliveredSn + 1), lastSn + 1);
    }

    /** The highest sequence number given out. */
    public long lastSn() {
        return lastSn;
    }

    public long deliveredSn() {
        return deliveredSn;
    }

    /** How many changes have made way before they were delivered. */
    public long replaced() {
        return replaced;
    }

    /** How many delivered samples have made way for the history's limits, and so are lost to late joiners. */
    public long evicted() {
        return evicted;
    }

    /** The last sample that was for every reader. */
    public long lastCommonSampleSn() {
        return lastCommonSampleSn;
    }

    /** Gives out a sequence number that no change will have. */
    public void skip() {
        assert !hasUnstored();
        storedSn = ++lastSn;
    }

    /** How many changes have expired before they were delivered. */
    public long expired() {
        return expired;
    }

    /** Drops the oldest samples for as long as their lifespans have ended, and returns whether there were any. */
    public boolean expire(long nowNs) {
        int before = index.size();
        while (firstExpiringSn != Long.MAX_VALUE) {
            Slot next = index.ceiling(firstExpiringSn);
            if (next != null && next.expiryNs != Long.MAX_VALUE && nowNs < next.expiryNs) {
                break;
            }
            firstExpiringSn = next == null ? Long.MAX_VALUE : next.sequenceNumber + 1;
            if (next != null && nowNs >= next.expiryNs) {
                expired += next.sequenceNumber > securedSn ? 1 : 0;
                removeInstanceUpTo(next);
            }
        }
        return index.size() < before;
    }

    /** When {@link #expire}, which has just been called, will next drop something. */
    public long nextExpiryNs() {
        Slot next = firstExpiringSn == Long.MAX_VALUE ? null : index.ceiling(firstExpiringSn);
        return next == null ? Long.MAX_VALUE : next.expiryNs;
    }

    /** Lets the last changes of a closing writer past the limits, so that a stalled reader costs the others none. */
    public void onClosing() {
        isClosing = true;
    }

    /** The change with this sequence number, or else the next one held. */
    public @Nullable Slot ceiling(long sequenceNumber) {
        return newest != null && newest.sequenceNumber == sequenceNumber ? newest : index.ceiling(sequenceNumber);
    }

    /** Whether every reader has every change, or has it in its ring. */
    public boolean isAllSecured() {
        return securedSn >= lastSn;
    }

    /** The changes that some reader neither has nor has in its ring. With many instances it may be too high. */
    public long undelivered() {
        return Math.min(lastSn - securedSn, index.size() + lastSn - storedSn);
    }

    /** When the oldest of them was written, or 0. */
    public long oldestUndeliveredNs() {
        Slot oldest = isAllSecured() ? null : ceiling(securedSn + 1);
        if (oldest != null) {
            return oldest.receptionNs;
        }
        return isAllSecured() || log.isEmpty() ? 0 : log.writtenNs(Math.max(log.firstSn(), securedSn + 1));
    }

    /** How many changes are held after a sequence number. */
    public long countAfter(long sequenceNumber) {
        long count = Math.max(0, lastSn - Math.max(sequenceNumber, log.firstSn() - 1));
        for (Slot change = ceiling(sequenceNumber + 1); change != null; change = ceiling(change.sequenceNumber + 1)) {
            count++;
        }
        return count;
    }

    /** The sequence number of the change that would have to make way for this one in its instance, or 0. */
    public long wouldReplace(Slot change) {
        HandleRing ring = !hasRings || change.isMarker() ? null : instances.get(change.keyHashHigh, change.keyHashLow);
        return ring != null && ring.size() == qos.depth() ? ring.oldest().sequenceNumber : 0;
    }

    /** Keeps this many of the newest unregistrations even when they are delivered. */
    public void keepUnregistrations(int count) {
        keptUnregistrations = count;
    }

    /** Whether a change is one that the readers' rings could keep in a volatile history's stead. */
    public static boolean needsNoStoring(Slot change) {
        return change.payloadKind == PayloadKind.DATA
                && change.statusInfo == 0
                && change.audience == null
                && change.expiryNs == Long.MAX_VALUE;
    }

    public boolean isDurable() {
        return isDurable;
    }

    /** How many more samples are sure to be within every limit on their number. */
    public long samplesLeft() {
        return maxHeld - held();
    }

    /** The memory that it may pin besides that of the changes which are stored. */
    public long bytesLeft() {
        return isKeepAll ? maxBytes - bytes : Long.MAX_VALUE;
    }

    /** Whether a sample would be refused for the number of changes that are not yet delivered, stored or not. */
    public boolean isFullOfUndelivered() {
        return isKeepAll && !isDurable && !isClosing && held() >= qos.maxSamples();
    }

    /** Whether the next sample will be added, whatever its size and its instance. */
    public boolean takesAnySample() {
        return !isKeepAll && index.size() < qos.maxSamples() && instances.size() < maxRings && !hasUnstored();
    }

    /** Gives out the numbers of samples that have gone into every reader's ring, and keeps nothing of them. */
    public void addUnstored(int samples) {
        lastSn += samples;
        lastCommonSampleSn = lastSn;
        securedSn = lastSn;
    }

    public SubmessageLog log() {
        return log;
    }

    /** Whether a change is of the kind that {@link #tryLog} takes. */
    public boolean isForLog(Slot change) {
        return usesLog && SubmessageLog.canHold(change);
    }

    /** Numbers such a sample and copies it into the log, if that is sure to be within the limits. No ring may be open. */
    public boolean tryLog(Slot sample, int writerId) {
        if (held() >= maxHeld || !(log.hasRoom() || addPage())) {
            return false;
        }
        sample.sequenceNumber = ++lastSn;
        lastCommonSampleSn = lastSn;
        log.add(sample, writerId);
        return true;
    }

    /** As so many calls of {@link #tryLog}, for samples that the caller has put in the log up to an address. */
    public void onLogged(int samples, long endAddress) {
        lastSn += samples;
        lastCommonSampleSn = lastSn;
        log.onAdded(samples, endAddress);
    }

    /** Stores the undelivered samples of the log, and empties that. No datagram may be waiting to be sent from it. */
    public void restoreLogged() {
        if (!log.isEmpty()) {
            log.forEachAfter(Math.max(storedSn, deliveredSn), restore);
            log.releaseUpTo(lastSn);
            onRestored();
        }
    }

    public boolean hasUnstored() {
        return storedSn < lastSn;
    }

    /** Stores a sample that was not, whatever the limits. They must come in order. */
    public void restore(Slot sample) {
        if (sample.sequenceNumber > storedSn && sample.sequenceNumber <= lastSn) {
            if (hasRings) {
                addToInstance(sample, Integer.MAX_VALUE);
            }
            store(sample);
        }
    }

    /** Says that no reader needs what has not been restored. */
    public void onRestored() {
        storedSn = lastSn;
    }

    public boolean contains(long sequenceNumber) {
        return find(sequenceNumber) != null;
    }

    /** How many changes are stored. */
    public int size() {
        return index.size();
    }

    /** The memory that they pin. */
    public long bytes() {
        return bytes;
    }

    /** Numbers a change and adds a reference to it, unless it is refused. */
    public WriteResult add(Slot change) {
        assert !hasUnstored();
        if (change.isMarker()) {
            addMarker(change);
        } else if (!makeRoom(change) || (hasRings && !addToInstance(change, maxRings))) {
            return WriteResult.BACK_PRESSURED;
        }
        change.sequenceNumber = ++lastSn;
        store(change);
        lastCommonSampleSn = change.audience == null && change.isSample() ? lastSn : lastCommonSampleSn;
        if (isDurable && hasRings && change.isUnregistration()) {
            addUnregistration();
        }
        if (change.expiryNs != Long.MAX_VALUE) {
            firstExpiringSn = Math.min(firstExpiringSn, lastSn);
        }
        return WriteResult.WRITTEN;
    }

    /** Removes a sample, whether or not it is delivered. It is for a history whose instances have no rings. */
    public void withdraw(long sequenceNumber) {
        assert !hasRings;
        Slot change = find(sequenceNumber);
        if (change != null && !change.isMarker()) {
            remove(change);
        }
    }

    /** Says up to where changes are delivered. A late joiner moves that back. */
    public void onDelivered(long sequenceNumber) {
        deliveredSn = sequenceNumber;
        securedSn = sequenceNumber;
        if (!isDurable) {
            for (Slot first = index.first(); first != null && first.sequenceNumber <= deliveredSn; ) {
                removeOldestOfInstance(first);
                first = index.first();
            }
        }
        log.releaseUpTo(deliveredSn);
        while (unregistrations.size() > keptUnregistrations && unregistrations.peekLong() <= deliveredSn) {
            forgetInstance(unregistrations.pollLong());
        }
    }

    /** Says that changes beyond those delivered are in readers' rings, and so are not lost if they leave the history. */
    public void onSecured(long sequenceNumber) {
        securedSn = sequenceNumber;
    }

    public void close() {
        for (Slot first = index.first(); first != null; first = index.first()) {
            removeOldestOfInstance(first);
        }
        log.releaseUpTo(lastSn);
        spareRings.forEach(HandleRing::close);
        index.close();
    }

    private boolean addPage() {
        if (bytes + log.bytes() + SubmessageLog.PAGE_LENGTH > maxBytes) {
            return false;
        }
        storedSn = log.isEmpty() ? lastSn : storedSn;
        log.addPage(lastSn + 1);
        return true;
    }

    /** Only what is delivered makes way, except to a newer sample of the same instance in keep-last. */
    private boolean makeRoom(Slot change) {
        if (!isKeepAll && index.size() < qos.maxSamples()) {
            return true;
        }
        long replacedSn = wouldReplace(change);
        if (replacedSn != 0 && !isKeepAll) {
            return true;
        }
        if (replacedSn != 0 && replacedSn > deliveredSn) {
            return false;
        }
        for (Slot first = index.first();
                first != null && !isClosing && isFull(change.capacity());
                first = index.first()) {
            if (first.sequenceNumber > deliveredSn) {
                return false;
            }
            evicted += first.isSample() ? 1 : 0;
            removeOldestOfInstance(first);
        }
        return true;
    }

    private boolean isFull(int capacity) {
        int samples = index.size() - markers.size();
        return samples >= qos.maxSamples() || (isKeepAll && samples > 0 && bytes + capacity > maxBytes);
    }

    /** A marker is of use while the last sample of its set is held, or has only just been delivered. */
    private void addMarker(Slot marker) {
        if (markers.size() > 2 * (index.size() - markers.size()) + SWEEP_SLACK) {
            for (int left = markers.size(); left > 0; left--) {
                Slot old = markers.remove();
                if (find(old.sequenceNumber - 1) != null || old.sequenceNumber - 1 == deliveredSn) {
                    markers.add(old);
                } else {
                    remove(old);
                }
            }
        }
        markers.add(marker);
    }

    private void addUnregistration() {
        if (unregistrations.size() > 2 * index.size() + SWEEP_SLACK) {
            for (int left = unregistrations.size(); left > 0; left--) {
                long sn = unregistrations.pollLong();
                if (find(sn) != null) {
                    unregistrations.offerLong(sn);
                }
            }
        }
        unregistrations.offerLong(lastSn);
    }

    private @Nullable Slot find(long sequenceNumber) {
        Slot change = index.ceiling(sequenceNumber);
        return change != null && change.sequenceNumber == sequenceNumber ? change : null;
    }

    private long held() {
        return index.size() - markers.size() + lastSn - Math.max(storedSn, deliveredSn);
    }

    private void store(Slot change) {
        index.add(change);
        change.retain();
        newest = change;
        storedSn = change.sequenceNumber;
        bytes += change.capacity();
    }

    private boolean addToInstance(Slot change, int maxInstances) {
        HandleRing ring = instances.get(change.keyHashHigh, change.keyHashLow);
        if (ring == null) {
            if (instances.size() >= maxInstances) {
                return false;
            }
            ring = spareRings.isEmpty() ? new HandleRing(pool, qos.depth()) : spareRings.pop();
            instances.put(change.keyHashHigh, change.keyHashLow, ring);
        }
        Slot oldest = ring.offer(change);
        if (oldest != null) {
            replaced += oldest.sequenceNumber > securedSn ? 1 : 0;
            evicted += qos.isKeepAll() && oldest.isSample() ? 1 : 0;
            remove(oldest);
        }
        return true;
    }

    /** Once its readers know that an instance is gone, late joiners need not hear that it ever was. */
    private void forgetInstance(long unregistrationSn) {
        Slot unregistration = find(unregistrationSn);
        if (unregistration != null) {
            removeInstanceUpTo(unregistration);
        }
    }

    private void removeInstanceUpTo(Slot change) {
        Slot oldest = pollInstance(change.keyHashHigh, change.keyHashLow);
        while (oldest != null && oldest != change) {
            remove(oldest);
            oldest = pollInstance(change.keyHashHigh, change.keyHashLow);
        }
        remove(change);
    }

    private void removeOldestOfInstance(Slot change) {
        if (change.isMarker()) {
            markers.remove();
        } else if (hasRings) {
            pollInstance(change.keyHashHigh, change.keyHashLow);
        }
        remove(change);
    }

    private @Nullable Slot pollInstance(long keyHashHigh, long keyHashLow) {
        HandleRing ring = instances.get(keyHashHigh, keyHashLow);
        if (ring == null) {
            return null;
        }
        Slot oldest = ring.poll();
        if (ring.isEmpty()) {
            instances.remove(keyHashHigh, keyHashLow);
            spareRings.push(ring);
        }
        return oldest;
    }

    private void remove(Slot change) {
        index.remove(change);
        newest = change == newest ? null : newest;
        bytes -= change.capacity();
        change.release();
    }
}
