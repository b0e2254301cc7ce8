package dev.gyre.internal.history;

import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.codec.TimedData;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.SmallPayloads;
import java.util.Objects;
import java.util.function.Consumer;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * A batching writer's small samples, kept as the submessages that carry them. So a sample is copied once, has no slot,
 * and is sent from where it lies. It belongs to the holder of the writer's guard.
 *
 * <p>The samples have consecutive sequence numbers, and lie in a list of pages. A page's submessages grow from its start,
 * and an entry for each from its end:
 *
 * <pre>
 *  0        4        8         16                 24         40
 *  +--------+--------+---------+------------------+----------+
 *  | ahead  | length | written | source timestamp | key hash |
 *  +--------+--------+---------+------------------+----------+
 * </pre>
 *
 * <p><em>Ahead</em> is how far before the entry the sample's submessages begin.
 */
public final class SubmessageLog {
    /** Where submessages are sent. */
    public interface Sink {
        /** The bytes stay until their samples are delivered or restored. */
        void onSubmessages(long address, int length, long lastTimestampNs);
    }

    public static final int MAX_SAMPLE_LENGTH = 512;
    public static final int MAX_SUBMESSAGES_LENGTH = TimedData.LENGTH + MAX_SAMPLE_LENGTH;

    public static final int ENTRY_LENGTH = 40;

    static final int PAGE_LENGTH = 64 << 10;

    private static final int LENGTH = 4;
    private static final int WRITTEN_NS = 8;
    private static final int SOURCE_TIMESTAMP = 16;
    private static final int KEY_HASH = 24;

    private static final class Page {
        long address;
        long firstSn;
        long endSn;
        int used;

        @Nullable
        Slot slot;

        @Nullable
        Page next;

        long entry(long sn) {
            return address + PAGE_LENGTH - (sn - firstSn + 1) * ENTRY_LENGTH;
        }

        /** Where a sample's submessages begin, or the last one's end. */
        int offset(long sn) {
            return sn == endSn ? used : (int) (entry(sn) - address) - UnsafeApi.getInt(entry(sn));
        }

        boolean hasRoom() {
            return SubmessageLog.hasRoom(address + used, entry(endSn));
        }
    }

    private final SlotPool pool;
    private @Nullable Page oldest;
    private @Nullable Page newest;
    private @Nullable Page unused;
    private long bytes;

    SubmessageLog(SlotPool pool) {
        this.pool = pool;
    }

    /** Whether a change is a small sample that has the same submessages for every reader. */
    public static boolean canHold(Slot change) {
        return change.length <= MAX_SAMPLE_LENGTH
                && WriterHistory.needsNoStoring(change)
                && change.inlineQos() == null
                && change.variants == 0
                && !change.hasKeyHash
                && change.sourceTimestampNs != RtpsTime.NONE;
    }

    /** Whether any sample fits between where a page's submessages end, and where its next entry goes. */
    public static boolean hasRoom(long endAddress, long nextEntry) {
        return endAddress + MAX_SUBMESSAGES_LENGTH <= nextEntry;
    }

    /** Of a sample's submessages. */
    public static int lengthOf(Slot sample) {
        return TimedData.LENGTH + sample.length;
    }

    /** Writes a sample's submessages and its entry. */
    public static void put(long at, long entry, Slot sample, int writerId, long writtenNs) {
        int length = sample.length;
        assert BitUtil.isAligned(length, Integer.BYTES) : "encoders pad their samples";
        UnsafeApi.putInt(entry, (int) (entry - at));
        UnsafeApi.putInt(entry + LENGTH, length);
        UnsafeApi.putLong(entry + WRITTEN_NS, writtenNs);
        UnsafeApi.putLong(entry + SOURCE_TIMESTAMP, sample.sourceTimestampNs);
        UnsafeApi.putLong(entry + KEY_HASH, sample.keyHashHigh);
        UnsafeApi.putLong(entry + KEY_HASH + Long.BYTES, sample.keyHashLow);
        TimedData.put(at, writerId, sample.sequenceNumber, sample.sourceTimestampNs, length);
        SmallPayloads.copy(sample.address(), at + TimedData.LENGTH, length);
    }

    /** Whether its last sample has this sequence number. */
    public boolean endsWith(long sn) {
        return newest != null && newest.endSn == sn + 1;
    }

    /** This and the next are of a log that is not empty: where the next sample's submessages go. */
    public long endAddress() {
        Page page = Objects.requireNonNull(newest);
        return page.address + page.used;
    }

    public long nextEntry() {
        Page page = Objects.requireNonNull(newest);
        return page.entry(page.endSn);
    }

    public boolean isEmpty() {
        return oldest == null;
    }

    /** It has every change from this one on. */
    public long firstSn() {
        return oldest == null ? Long.MAX_VALUE : oldest.firstSn;
    }

    /**
     * Gives a sink as many samples as fit in some room, which is at least {@link #MAX_SUBMESSAGES_LENGTH}, and returns the
     * number of the next.
     */
    public long send(long firstSn, long lastSn, int room, Sink sink) {
        Page page = pageOf(firstSn);
        int start = page.offset(firstSn);
        long fitting = firstSn + 1;
        for (long high = Math.min(lastSn + 1, page.endSn); fitting < high; ) {
            long middle = (fitting + high + 1) >>> 1;
            if (page.offset(middle) - start <= room) {
                fitting = middle;
            } else {
                high = middle - 1;
            }
        }
        long lastTimestampNs = UnsafeApi.getLong(page.entry(fitting - 1) + SOURCE_TIMESTAMP);
        sink.onSubmessages(page.address + start, page.offset(fitting) - start, lastTimestampNs);
        return fitting;
    }

    /** The memory that it pins. */
    long bytes() {
        return bytes;
    }

    /** Whether a sample can be added without another page. */
    boolean hasRoom() {
        return newest != null && newest.hasRoom();
    }

    void addPage(long firstSn) {
        Page page = unused == null ? new Page() : unused;
        Slot slot = pool.acquireForIndex(PAGE_LENGTH);
        unused = page.next;
        page.slot = slot;
        page.address = slot.address();
        page.firstSn = firstSn;
        page.endSn = firstSn;
        page.used = 0;
        page.next = null;
        if (newest == null) {
            oldest = page;
        } else {
            newest.next = page;
        }
        newest = page;
        bytes += PAGE_LENGTH;
    }

    /** Copies a sample that has the next sequence number. There must be room. */
    void add(Slot sample, int writerId) {
        Page page = Objects.requireNonNull(newest);
        assert sample.sequenceNumber == page.endSn && page.hasRoom();
        put(endAddress(), nextEntry(), sample, writerId, sample.receptionNs);
        onAdded(1, endAddress() + lengthOf(sample));
    }

    /** Counts samples that have been {@link #put} in the newest page, up to an address. */
    void onAdded(int samples, long endAddress) {
        Page page = Objects.requireNonNull(newest);
        page.endSn += samples;
        page.used = (int) (endAddress - page.address);
    }

    /** When a sample that it has was written. */
    long writtenNs(long sn) {
        return UnsafeApi.getLong(pageOf(sn).entry(sn) + WRITTEN_NS);
    }

    /** Shows a copy of each sample after a sequence number. The action must {@link Slot#retain()} one to keep it. */
    void forEachAfter(long afterSn, Consumer<Slot> action) {
        for (Page page = oldest; page != null; page = page.next) {
            for (long sn = Math.max(page.firstSn, afterSn + 1); sn < page.endSn; sn++) {
                Slot copy = copyOf(page, sn);
                try {
                    action.accept(copy);
                } finally {
                    copy.release();
                }
            }
        }
    }

    /** Frees the pages that have nothing after a sequence number. */
    void releaseUpTo(long sn) {
        for (Page page = oldest; page != null && page.endSn - 1 <= sn; page = oldest) {
            oldest = page.next;
            newest = oldest == null ? null : newest;
            Objects.requireNonNull(page.slot).release();
            page.slot = null;
            page.next = unused;
            unused = page;
            bytes -= PAGE_LENGTH;
        }
    }

    private Page pageOf(long sn) {
        Page page = Objects.requireNonNull(oldest);
        while (sn >= page.endSn) {
            page = Objects.requireNonNull(page.next);
        }
        assert sn >= page.firstSn;
        return page;
    }

    private Slot copyOf(Page page, long sn) {
        long entry = page.entry(sn);
        int length = UnsafeApi.getInt(entry + LENGTH);
        Slot copy = pool.acquireWhileOpen(length);
        UnsafeApi.copyMemory(page.address + page.offset(sn) + TimedData.LENGTH, copy.address(), length);
        copy.length = length;
        copy.sequenceNumber = sn;
        copy.receptionNs = UnsafeApi.getLong(entry + WRITTEN_NS);
        copy.sourceTimestampNs = UnsafeApi.getLong(entry + SOURCE_TIMESTAMP);
        copy.keyHashHigh = UnsafeApi.getLong(entry + KEY_HASH);
        copy.keyHashLow = UnsafeApi.getLong(entry + KEY_HASH + Long.BYTES);
        return copy;
    }
}
