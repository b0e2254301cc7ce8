package dev.gyre.internal.shm.ring;

import dev.gyre.Counter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The reader's end of a ring. One thread at a time takes entries, and any thread may release what they lent. Nothing
 * that it reads is trusted to be in bounds. The file stays open until the ring is closed and the last slot is released.
 */
public final class Borrower implements Slot.Owner {
    /** Shorter payloads cannot add up to much, and are spared the counting. */
    private static final int MIN_COUNTED_LENGTH = 64 << 10;

    private static final int MAX_INLINE_QOS_LENGTH = 4 << 10;
    private static final long ALL_RELEASED = -1;

    private final UnsafeBuffer source = new UnsafeBuffer(0, 0);
    private final AtomicLong released = new AtomicLong();
    private final AtomicLong releasedBytes = new AtomicLong();
    private final PeerFile file;
    private final RingLayout layout;
    private final RingHeader header;
    private final EntryRing entries;
    private final ReturnRing returns;
    private final SlotPool pool;
    private final Counters counters;
    private long borrowed;
    private long borrowedBytes;

    private Borrower(PeerFile file, RingLayout layout, SlotPool pool, Counters counters) {
        this.file = file;
        this.layout = layout;
        this.header = layout.header(file.ringAddress());
        this.entries = layout.entries(file.ringAddress());
        this.returns = layout.returns(file.ringAddress());
        this.pool = pool;
        this.counters = counters;
    }

    /** Takes over a file, and returns null if its ring is no longer on offer with this token. */
    public static @Nullable Borrower attach(
            PeerFile file, RingLayout layout, long token, SlotPool pool, Counters counters) {
        var borrower = new Borrower(file, layout, pool, counters);
        if (borrower.header.tryAttach(token)) {
            return borrower;
        }
        file.close();
        return null;
    }

    public RingHeader header() {
        return header;
    }

    /** Any thread may ask, until the close. */
    public boolean hasEntry() {
        return entries.hasEntry();
    }

    EntryRing entries() {
        return entries;
    }

    /** This and the next five are of the oldest entry, which must be there. */
    public long addedNs() {
        return UnsafeApi.getLong(entries.address() + RingLayout.ADDED_NS);
    }

    public long sequenceNumber() {
        return UnsafeApi.getLong(entries.address() + RingLayout.SEQUENCE_NUMBER);
    }

    public boolean isHeartbeat() {
        return UnsafeApi.getByte(entries.address() + RingLayout.KIND) == RingLayout.HEARTBEAT;
    }

    public long groupSn() {
        return UnsafeApi.getLong(entries.address() + RingLayout.GROUP_SN);
    }

    public boolean assertsLiveliness() {
        return (UnsafeApi.getByte(entries.address() + RingLayout.STATUS) & RingLayout.ASSERTS_LIVELINESS) != 0;
    }

    /** How many of the changes that a HEARTBEAT skips were written for an audience that the reader is not in. */
    public long forOthers() {
        boolean isCounted =
                (UnsafeApi.getByte(entries.address() + RingLayout.STATUS) & RingLayout.COUNTS_FOR_OTHERS) != 0;
        return isCounted ? Math.max(0, UnsafeApi.getLong(entries.address() + RingLayout.FOR_OTHERS)) : 0;
    }

    /** The change: in place if the reader may hold more, and else a copy. Null if the entry makes no sense. */
    public @Nullable Slot take() {
        long entry = entries.address();
        int ticket = ticket();
        int kind = UnsafeApi.getByte(entry + RingLayout.KIND);
        int length = UnsafeApi.getInt(entry + RingLayout.PAYLOAD_LENGTH);
        int inlineQosLength = UnsafeApi.getInt(entry + RingLayout.INLINE_QOS_LENGTH);
        long payload = address(entry + RingLayout.PAYLOAD_LINE, length, SlotPool.MAX_SAMPLE_LENGTH);
        long inlineQos = address(entry + RingLayout.INLINE_QOS_LINE, inlineQosLength, MAX_INLINE_QOS_LENGTH);
        if (payload == PeerFile.OUT_OF_BOUNDS
                || inlineQos == PeerFile.OUT_OF_BOUNDS
                || kind < RingLayout.DATA
                || kind > RingLayout.NO_PAYLOAD) {
            returns.offer(ticket);
            return null;
        }

        boolean isInPlace = mayHold(length);
        Slot change = Objects.requireNonNull(isInPlace ? hold(payload, length, ticket) : copy(payload, length));
        change.payloadKind = kind == RingLayout.DATA
                ? PayloadKind.DATA
                : kind == RingLayout.KEY ? PayloadKind.KEY : PayloadKind.NONE;
        change.statusInfo = UnsafeApi.getByte(entry + RingLayout.STATUS);
        change.sourceTimestampNs = UnsafeApi.getLong(entry + RingLayout.SOURCE_TIMESTAMP);
        change.hasKeyHash = change.statusInfo != 0;
        change.keyHashHigh = UnsafeApi.getLong(entry + RingLayout.KEY_HASH_HIGH);
        change.keyHashLow = UnsafeApi.getLong(entry + RingLayout.KEY_HASH_LOW);
        if (inlineQosLength > 0) {
            source.wrap(inlineQos, inlineQosLength);
            change.inlineQos(source, 0, inlineQosLength, ByteOrder.LITTLE_ENDIAN);
        }
        if (!isInPlace) {
            returns.offer(ticket);
        }
        return change;
    }

    /** Gives the oldest entry's change straight back, in place of taking it. */
    public void decline() {
        returns.offer(ticket());
    }

    /** Moves past the oldest entry, which acknowledges it. */
    public void consume() {
        entries.consume();
    }

    /** The sequence number of the newest entry, or 0 if there is none. */
    public long lastWaitingSn() {
        long end = waitingEnd();
        return end == entries.position() ? 0 : UnsafeApi.getLong(entries.address(end - 1) + RingLayout.SEQUENCE_NUMBER);
    }

    /** The writer's last sample if the writer has closed or died, and else 0. It may make a system call. */
    public long finalSampleSn() {
        return header.isWriterClosed() || file.isWriterGone() ? header.lastSampleSn() : 0;
    }

    public long waitingBytes() {
        return LongStream.range(entries.position(), waitingEnd())
                .map(entries::address)
                .filter(entry -> UnsafeApi.getByte(entry + RingLayout.KIND) != RingLayout.HEARTBEAT)
                .map(entry -> Integer.toUnsignedLong(UnsafeApi.getInt(entry + RingLayout.PAYLOAD_LENGTH)))
                .sum();
    }

    /** Call it once, on the thread that takes. */
    public void close() {
        header.close();
        // From here on the count is below zero, and reaches ALL_RELEASED with the last release.
        if (released.addAndGet(ALL_RELEASED - borrowed) == ALL_RELEASED) {
            file.close();
        }
    }

    @Override
    public void onReleased(int ticket, int length) {
        returns.offer(ticket);
        if (length >= MIN_COUNTED_LENGTH) {
            releasedBytes.addAndGet(length);
        }
        if (released.incrementAndGet() == ALL_RELEASED) {
            file.close();
        }
    }

    private int ticket() {
        return Short.toUnsignedInt(UnsafeApi.getShort(entries.address() + RingLayout.TICKET));
    }

    private long address(long line, int length, int maxLength) {
        return length < 0 || length > maxLength
                ? PeerFile.OUT_OF_BOUNDS
                : file.address(RingLayout.positionOf(UnsafeApi.getInt(line)), length);
    }

    private boolean mayHold(int length) {
        return borrowed - released.get() < RingLayout.MAX_HOLDS
                && (length < MIN_COUNTED_LENGTH
                        || borrowedBytes - releasedBytes.get() + length <= RingLayout.MAX_HELD_BYTES);
    }

    private @Nullable Slot hold(long address, int length, int ticket) {
        borrowed++;
        borrowedBytes += length < MIN_COUNTED_LENGTH ? 0 : length;
        return pool.borrow(address, length, this, ticket);
    }

    private Slot copy(long address, int length) {
        Slot change = Objects.requireNonNull(pool.acquire(length));
        source.wrap(address, length);
        change.buffer().putBytes(0, source, 0, length);
        change.length = length;
        counters.addAsOwner(Counter.SAMPLES_COPIED, 1);
        return change;
    }

    private long waitingEnd() {
        long end = entries.position();
        while (end - entries.position() < layout.capacity() && entries.isPublished(end)) {
            end++;
        }
        return end;
    }
}
