package dev.gyre.internal.shm.ring;

import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The writer's end of a ring. Each change that it lends has a ticket, and keeps a reference until that comes back or
 * the reader is proved gone. References are counted only here, where no reader's death can leave them wrong.
 */
public final class Lender {
    /** Looking at the reader's progress costs both sides a cache miss, so it waits for this much. */
    private static final int CHANGES_PER_COLLECTION = 16;

    private static final int BYTES_PER_COLLECTION = 256 << 10;

    private final WriterFile file;
    private final Segment memory;
    private final RingLayout layout;
    private final RingHeader header;
    private final EntryRing entries;
    private final ReturnRing returns;
    private final long token;

    private final @Nullable Slot[] lent;
    private final int[] freeTickets;
    private int freeCount;

    /** By position: the first number that an entry does not put behind it, and the bytes lent before it. */
    private final long[] firstSns;

    private final long[] bytesBefore;

    private long lentBytes;
    private long announcedPosition;
    private long collectedPosition;
    private long collectedBytes;
    private long signsOfLife;

    private Lender(WriterFile file, Segment memory, RingLayout layout, long firstLiveSn) {
        this.file = file;
        this.memory = memory;
        this.layout = layout;
        this.header = layout.header(memory.address());
        this.entries = layout.entries(memory.address());
        this.returns = layout.returns(memory.address());
        this.token = file.newToken();
        this.lent = new Slot[layout.tickets()];
        this.freeTickets = IntStream.range(0, layout.tickets()).toArray();
        this.freeCount = freeTickets.length;
        this.firstSns = new long[layout.capacity()];
        this.bytesBefore = new long[layout.capacity()];
        new UnsafeBuffer(memory.address(), layout.length()).setMemory(0, layout.length(), (byte) 0);
        header.offer(token, firstLiveSn);
    }

    /** A new ring, or null if the file has no room for one. */
    public static @Nullable Lender open(WriterFile file, RingLayout layout, long firstLiveSn) {
        Segment memory = file.acquireRing(layout.length());
        return memory == null ? null : new Lender(file, memory, layout, firstLiveSn);
    }

    /** Whether all of a change is in the file. */
    public static boolean canLend(Slot change) {
        Slot inlineQos = change.inlineQos();
        return change.filePosition != Segment.PRIVATE
                && (inlineQos == null || inlineQos.filePosition != Segment.PRIVATE);
    }

    public RingHeader header() {
        return header;
    }

    public long token() {
        return token;
    }

    public int line() {
        return RingLayout.lineOf(memory.filePosition());
    }

    public boolean isAttached() {
        return header.isAttached(token);
    }

    /** Returns false if there is no room now. */
    public boolean lend(Slot change, long nowNs) {
        if (!hasRoom()) {
            return false;
        }
        int ticket = freeTickets[--freeCount];
        Slot inlineQos = change.inlineQos();
        long entry = begin(kindOf(change), change.statusInfo, change.sequenceNumber, change.sequenceNumber, nowNs);
        UnsafeApi.putShort(entry + RingLayout.TICKET, (short) ticket);
        UnsafeApi.putLong(entry + RingLayout.SOURCE_TIMESTAMP, change.sourceTimestampNs);
        UnsafeApi.putLong(entry + RingLayout.KEY_HASH_HIGH, change.keyHashHigh);
        UnsafeApi.putLong(entry + RingLayout.KEY_HASH_LOW, change.keyHashLow);
        UnsafeApi.putInt(entry + RingLayout.PAYLOAD_LINE, RingLayout.lineOf(change.filePosition));
        UnsafeApi.putInt(entry + RingLayout.PAYLOAD_LENGTH, change.length);
        UnsafeApi.putInt(
                entry + RingLayout.INLINE_QOS_LINE, inlineQos == null ? 0 : RingLayout.lineOf(inlineQos.filePosition));
        UnsafeApi.putInt(entry + RingLayout.INLINE_QOS_LENGTH, inlineQos == null ? 0 : inlineQos.length);
        entries.publish();

        // The reader need not wait for this: only this thread could take the ticket back.
        change.retain();
        lent[ticket] = change;
        lentBytes += change.length;
        return true;
    }

    /** Says that nothing up to a sequence number is still to come, or returns false if there is no room now. */
    public boolean heartbeat(long lastSn, long groupSn, long forOthers, boolean assertsLiveliness, long nowNs) {
        if (!hasRoom()) {
            return false;
        }
        int status = (assertsLiveliness ? RingLayout.ASSERTS_LIVELINESS : 0)
                | (forOthers > 0 ? RingLayout.COUNTS_FOR_OTHERS : 0);
        long entry = begin(RingLayout.HEARTBEAT, status, lastSn, lastSn + 1, nowNs);
        UnsafeApi.putLong(entry + RingLayout.FOR_OTHERS, forOthers);
        UnsafeApi.putLong(entry + RingLayout.GROUP_SN, groupSn);
        entries.publish();
        return true;
    }

    /** Whether to wake the reader, for entries that were added since this was last asked. */
    public boolean takeDoorbell() {
        boolean hasNews = entries.position() != announcedPosition;
        announcedPosition = entries.position();
        return hasNews && header.takeDoorbell();
    }

    /** Whether the reader is sure to find the entries added so far with no doorbell. */
    public boolean isReaderAwake() {
        boolean isAwake = header.isAwake();
        announcedPosition = isAwake ? entries.position() : announcedPosition;
        return isAwake;
    }

    public void onSignOfLife() {
        header.signsOfLife(++signsOfLife);
    }

    public boolean isCollectionDue() {
        return entries.position() - collectedPosition >= CHANGES_PER_COLLECTION
                || lentBytes - collectedBytes >= BYTES_PER_COLLECTION;
    }

    /** Learns how far the reader has got, and releases what it has given back. */
    public void collect() {
        collectedPosition = entries.position();
        collectedBytes = lentBytes;
        entries.refreshHead();
        for (int left = lent.length; left > 0; left--) {
            int ticket = returns.poll();
            if (ticket == ReturnRing.NONE) {
                return;
            }
            takeBack(ticket);
        }
    }

    /** How many entries the reader had taken at the last collection. */
    public long consumed() {
        return entries.knownHead();
    }

    public boolean isEmpty() {
        return entries.knownHead() == entries.position();
    }

    /** Of a ring that is not empty: the reader has taken every change before this one. */
    public long firstWaitingSn() {
        return firstSns[index(entries.knownHead())];
    }

    /** How many changes the reader had not taken at the last collection. */
    public long countWaiting() {
        return LongStream.range(entries.knownHead(), entries.position())
                .filter(at -> UnsafeApi.getByte(entries.address(at) + RingLayout.KIND) != RingLayout.HEARTBEAT)
                .count();
    }

    /** Takes the offer back, unless the reader has attached, and returns the changes that it so never gets, in order. */
    public List<Slot> withdraw() {
        if (!header.tryWithdraw(token)) {
            return List.of();
        }
        return Stream.of(lent)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(change -> change.sequenceNumber))
                .toList();
    }

    /** Asks the kernel whether the reader has attached, and has since died or let go. */
    public boolean isDeserted() {
        return isAttached() && file.isDeserted(memory);
    }

    /** Of a ring that has ended: frees it, and all that it has lent, if no reader can use either any more. */
    public boolean tryFree() {
        collect();
        if (!header.tryWithdraw(token) && !file.isDeserted(memory)) {
            return false;
        }
        for (int ticket = 0; ticket < lent.length; ticket++) {
            takeBack(ticket);
        }
        file.releaseRing(memory, layout.length());
        return true;
    }

    /** For a writer that closes. The reader may go on reading what it was lent, so none of that is reused. */
    public void forfeit() {
        for (Slot change : lent) {
            if (change != null) {
                change.forfeit();
            }
        }
    }

    private static byte kindOf(Slot change) {
        return change.payloadKind == PayloadKind.DATA
                ? RingLayout.DATA
                : change.payloadKind == PayloadKind.KEY ? RingLayout.KEY : RingLayout.NO_PAYLOAD;
    }

    private boolean hasRoom() {
        if (isFull()) {
            collect();
            return !isFull();
        }
        return true;
    }

    private boolean isFull() {
        return entries.isFull()
                || freeCount == 0
                || (!isEmpty() && lentBytes - bytesBefore[index(entries.knownHead())] >= RingLayout.MAX_WAITING_BYTES);
    }

    private long begin(byte kind, int status, long sequenceNumber, long firstSn, long nowNs) {
        firstSns[index(entries.position())] = firstSn;
        bytesBefore[index(entries.position())] = lentBytes;
        long entry = entries.address();
        UnsafeApi.putByte(entry + RingLayout.KIND, kind);
        UnsafeApi.putByte(entry + RingLayout.STATUS, (byte) status);
        UnsafeApi.putLong(entry + RingLayout.SEQUENCE_NUMBER, sequenceNumber);
        UnsafeApi.putLong(entry + RingLayout.ADDED_NS, nowNs);
        return entry;
    }

    private void takeBack(int ticket) {
        Slot change = ticket < lent.length ? lent[ticket] : null;
        if (change != null) {
            lent[ticket] = null;
            freeTickets[freeCount++] = ticket;
            change.releaseAndWarm();
        }
    }

    private int index(long position) {
        return (int) position & (firstSns.length - 1);
    }
}
