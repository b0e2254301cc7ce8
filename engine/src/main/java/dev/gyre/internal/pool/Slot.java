package dev.gyre.internal.pool;

import dev.gyre.Guid;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Set;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Off-heap room for one change, and what is known about that change. Whoever acquires a slot fills it in. Once it is in
 * a history nothing in it changes, until its last reference is released.
 */
public final class Slot {
    /** Whoever the memory of a borrowed slot goes back to. */
    public interface Owner {
        /** Called by whichever thread releases the last reference. */
        void onReleased(int ticket, int length);
    }

    /** What a history keeps with a slot, of which a pool need know nothing. */
    public interface Attachment {}

    private static final VarHandle REFERENCES = VarHandles.field(MethodHandles.lookup(), "references", int.class);

    private static final int WARMED_LENGTH = 2 * BitUtil.CACHE_LINE_LENGTH;

    public long sequenceNumber;
    public PayloadKind payloadKind = PayloadKind.DATA;
    public int length;
    public int statusInfo;
    public long sourceTimestampNs;
    public boolean hasKeyHash;
    public long keyHashHigh;
    public long keyHashLow;

    /** In a writer's history: the bits of the {@link Variant}s that follow the payload, each with its length. */
    public int variants;

    /** When its lifespan ends, by the monotonic clock. */
    public long expiryNs;

    /** In a writer's history: the readers that the change is for, or null for all. */
    public @Nullable Set<Guid> audience;

    /** In a reader's history: who wrote the change, when it was complete, and its place among the reader's changes. The time is also a writer's. */
    public @Nullable Guid writer;

    public long receptionNs;
    public long arrivalOrder;

    /** In a reader's history: its instance, which life of that it belongs to, and its place among that one's samples. */
    public @Nullable Attachment instance;

    public int generation;
    public long ordinal;

    /**
     * In a reader's history: if not 0, its payload is this many samples' submessages, and its numbers are the first
     * one's.
     */
    public int batchedSamples;

    /** Where it is in its writer's shared file, or {@link Segment#PRIVATE}. */
    public final long filePosition;

    public final int handle;
    int nextFree;
    int releasedTick;

    private final SizeClass sizeClass;
    private final UnsafeBuffer buffer;
    private @Nullable Slot inlineQos;
    private @Nullable Owner owner;
    private int ticket;
    private boolean isForfeited;
    private boolean isInlineQosBigEndian;

    private int references;

    Slot(SizeClass sizeClass, int handle, long address, long filePosition, int capacity) {
        this.filePosition = filePosition;
        this.handle = handle;
        this.sizeClass = sizeClass;
        this.buffer = new UnsafeBuffer(address, capacity);
    }

    /** The whole slot, whose first {@link #length} bytes are the serialized payload. */
    public UnsafeBuffer buffer() {
        return buffer;
    }

    public long address() {
        return buffer.addressOffset();
    }

    /** The memory that it pins. That of a borrowed slot is its length. */
    public int capacity() {
        return buffer.capacity();
    }

    /** Whether it carries a value. Cyclone DDS can send one that also disposes its instance. */
    public boolean isSample() {
        return payloadKind == PayloadKind.DATA && !isUnregistration();
    }

    public boolean isDisposal() {
        return (statusInfo & InlineQos.DISPOSED) != 0;
    }

    public boolean isUnregistration() {
        return (statusInfo & InlineQos.UNREGISTERED) != 0;
    }

    /** Whether it only ends a coherent set. */
    public boolean isMarker() {
        return payloadKind == PayloadKind.NONE && statusInfo == 0;
    }

    /** A new slot with this one's key hash, for a serialized key of a length that the caller is to put in. */
    public Slot sameInstance(int keyLength) {
        Slot key = sizeClass.pool.acquireWhileOpen(keyLength);
        key.payloadKind = keyLength == 0 ? PayloadKind.NONE : PayloadKind.KEY;
        key.length = keyLength;
        key.keyHashHigh = keyHashHigh;
        key.keyHashLow = keyHashLow;
        return key;
    }

    /** A new slot with the same key, of one whose payload is a key. */
    public Slot copyOfKey() {
        int allLength = (1 + Integer.bitCount(variants)) * length;
        Slot key = sameInstance(allLength);
        key.buffer.putBytes(0, buffer, 0, allLength);
        key.length = length;
        key.variants = variants;
        return key;
    }

    /**
     * Copies a writer's change into the file, for a reader that could not reach it. Returns this slot, with another
     * reference, if there is still no space, and null as {@link SlotPool#tryAcquire} does.
     */
    public @Nullable Slot tryCopyToFile() {
        Slot copy = sizeClass.pool.tryAcquire(length);
        if (copy == null) {
            return null;
        }
        if (copy.filePosition == Segment.PRIVATE) {
            copy.release();
            retain();
            return this;
        }
        copy.buffer.putBytes(0, buffer, 0, length);
        copy.length = length;
        copy.sequenceNumber = sequenceNumber;
        copy.payloadKind = payloadKind;
        copy.statusInfo = statusInfo;
        copy.sourceTimestampNs = sourceTimestampNs;
        copy.receptionNs = receptionNs;
        copy.hasKeyHash = hasKeyHash;
        copy.keyHashHigh = keyHashHigh;
        copy.keyHashLow = keyHashLow;
        if (inlineQos != null) {
            copy.inlineQos(inlineQos.buffer, 0, inlineQos.length, inlineQosOrder());
        }
        return copy;
    }

    /** Where the payload starts for a reader that needs some variant, or none. */
    public int offsetFor(@Nullable Variant needed) {
        return variants != 0 && needed != null && (variants & needed.bit()) != 0
                ? (1 + Integer.bitCount(variants & (needed.bit() - 1))) * length
                : 0;
    }

    /** Another slot, whose payload is this change's inline QoS. */
    public @Nullable Slot inlineQos() {
        return inlineQos;
    }

    public ByteOrder inlineQosOrder() {
        return isInlineQosBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    /** Keeps a copy of some parameters, in place of any that it had. */
    public void inlineQos(DirectBuffer parameters, int offset, int length, ByteOrder order) {
        dropInlineQos();
        if (length > 0) {
            Slot copy = sizeClass.pool.acquireWhileOpen(length);
            copy.buffer.putBytes(0, parameters, offset, length);
            copy.length = length;
            inlineQos = copy;
            isInlineQosBigEndian = order.equals(ByteOrder.BIG_ENDIAN);
        }
    }

    /** Whether the caller's reference is the only one, so that it may fill the slot again. */
    public boolean hasOneReference() {
        return (int) REFERENCES.getAcquire(this) == 1;
    }

    /** Adds a reference. The caller must have one already. */
    public void retain() {
        REFERENCES.getAndAdd(this, 1);
    }

    public void release() {
        if (dropReference()) {
            free();
        }
    }

    /** As {@link #release}, of a slot that another core has read. Its next sample need not wait to own the first lines. */
    public void releaseAndWarm() {
        if (dropReference()) {
            for (int offset = 0;
                    offset < Math.min(length, WARMED_LENGTH) && !isForfeited;
                    offset += BitUtil.CACHE_LINE_LENGTH) {
                buffer.putByte(offset, (byte) 0);
            }
            free();
        }
    }

    /** Releases a reference, and sees that the slot is never used again: another process may still be reading it. */
    public void forfeit() {
        isForfeited = true;
        if (inlineQos != null) {
            inlineQos.isForfeited = true;
        }
        release();
    }

    void borrow(long address, int borrowedLength, Owner from, int borrowedTicket) {
        buffer.wrap(address, borrowedLength);
        length = borrowedLength;
        owner = from;
        ticket = borrowedTicket;
    }

    void reset() {
        references = 1;
        sequenceNumber = 0;
        if (payloadKind != PayloadKind.DATA) {
            payloadKind = PayloadKind.DATA; // Comparing is cheaper than a store with its write barrier.
        }
        length = 0;
        statusInfo = 0;
        batchedSamples = 0;
        sourceTimestampNs = RtpsTime.NONE;
        expiryNs = Long.MAX_VALUE;
        hasKeyHash = false;
        variants = 0;
        keyHashHigh = 0;
        keyHashLow = 0;
    }

    /** As far as can be told without owning it. */
    boolean isFree() {
        return references == 0;
    }

    /** Returns whether it was the last. Nobody can add to a sole reference, so dropping that needs no locked operation. */
    private boolean dropReference() {
        int seen = (int) REFERENCES.getAcquire(this);
        assert seen > 0 : "released twice";
        if (seen == 1) {
            references = 0;
            return true;
        }
        return (int) REFERENCES.getAndAdd(this, -1) == 1;
    }

    private void free() {
        dropInlineQos();
        audience = null;
        if (owner != null) {
            owner.onReleased(ticket, length);
            owner = null;
        }
        if (isForfeited) {
            sizeClass.pool.blocks.retire(this, true);
        } else {
            sizeClass.push(this);
        }
    }

    private void dropInlineQos() {
        if (inlineQos != null) {
            inlineQos.release();
            inlineQos = null;
        }
    }
}
