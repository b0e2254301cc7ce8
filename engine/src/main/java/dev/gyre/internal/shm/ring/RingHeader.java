package dev.gyre.internal.shm.ring;

import java.lang.invoke.VarHandle;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The words by which the two ends of a ring meet, part and wake each other. Each group has its own pair of cache lines.
 *
 * <pre>
 *    0          8              16      20       24         28
 *    +----------+--------------+-------+--------+----------+---------------+
 *    |  claim   | first live SN| ended | closed | doorbell | writer closed |   seldom written, so in both sides' caches
 *    +----------+--------------+-------+--------+----------+---------------+
 *  128  signs of life    136  last sample's SN                                 written with each change, and seldom read
 * </pre>
 */
public final class RingHeader {
    public static final int LENGTH = 256;

    private static final int CLAIM = 0;
    private static final int FIRST_LIVE_SN = 8;
    private static final int ENDED = 16;
    private static final int CLOSED = 20;
    private static final int DOORBELL = 24;
    private static final int WRITER_CLOSED = 28;
    private static final int SIGNS_OF_LIFE = 128;
    private static final int LAST_SAMPLE_SN = 136;

    private static final long WITHDRAWN = 0;

    private static final int AWAKE = 0;
    private static final int ASLEEP = 1;
    private static final int RUNG = 2;

    private final UnsafeBuffer buffer;

    public RingHeader(UnsafeBuffer buffer) {
        this.buffer = buffer;
    }

    /** For the writer, of a zeroed ring. The release pairs with {@link #tryAttach}, which so sees the zeros too. */
    public void offer(long token, long firstLiveSn) {
        buffer.putLong(FIRST_LIVE_SN, firstLiveSn);
        buffer.putLongRelease(CLAIM, token);
    }

    /**
     * For the reader, once it has the ring's lock: proves that it sees the writer's memory. It races {@link
     * #tryWithdraw}, so the writer never takes a ring back from a reader that has only been slow to come.
     */
    public boolean tryAttach(long token) {
        return token != WITHDRAWN && buffer.compareAndSetLong(CLAIM, token, ~token);
    }

    public boolean tryWithdraw(long token) {
        return buffer.compareAndSetLong(CLAIM, token, WITHDRAWN);
    }

    public boolean isAttached(long token) {
        return buffer.getLongAcquire(CLAIM) == ~token;
    }

    /** The first change written after the match. */
    public long firstLiveSn() {
        return buffer.getLong(FIRST_LIVE_SN);
    }

    /** The writer will add no more. A reader that sees this, and then an empty ring, has had everything. */
    public void end() {
        buffer.putIntVolatile(ENDED, 1);
    }

    public boolean isEnded() {
        return buffer.getIntAcquire(ENDED) != 0;
    }

    /** The last sample that the writer has written for the reader, whether or not it is in the ring. */
    public long lastSampleSn() {
        return buffer.getLongOpaque(LAST_SAMPLE_SN);
    }

    public void lastSampleSn(long sequenceNumber) {
        buffer.putLongOpaque(LAST_SAMPLE_SN, sequenceNumber);
    }

    /** What is not in the ring now will never come, by any path. The release pairs with {@link #isWriterClosed}. */
    public void closeWriter(long lastSampleSn) {
        lastSampleSn(lastSampleSn);
        buffer.putIntRelease(WRITER_CLOSED, 1);
    }

    public boolean isWriterClosed() {
        return buffer.getIntAcquire(WRITER_CLOSED) != 0;
    }

    /** The reader will take no more, though it may still hold what it has taken. */
    public void close() {
        buffer.putIntRelease(CLOSED, 1);
    }

    public boolean isClosed() {
        return buffer.getIntAcquire(CLOSED) != 0;
    }

    /**
     * For the reader, which must then look at the ring once more before it sleeps. Each side stores, fences and then
     * loads what the other stores, so at least one sees the other: the reader the entry, or the writer the request.
     */
    public void askForDoorbell() {
        if (buffer.getIntAcquire(DOORBELL) != ASLEEP) {
            buffer.putIntRelease(DOORBELL, ASLEEP);
        }
        VarHandle.fullFence();
    }

    /** For the writer, after it has added entries: whether it is to ring. It is told once for each sleep. */
    public boolean takeDoorbell() {
        VarHandle.fullFence();
        return buffer.getIntAcquire(DOORBELL) == ASLEEP && buffer.compareAndSetInt(DOORBELL, ASLEEP, RUNG);
    }

    /** For the writer, after it has added entries: whether the reader has neither asked for a doorbell nor been rung. */
    public boolean isAwake() {
        VarHandle.fullFence();
        return buffer.getIntAcquire(DOORBELL) == AWAKE;
    }

    /** For the writer: whether the reader has yet to hear a doorbell, which may have been lost. */
    public boolean isRinging() {
        return buffer.getIntAcquire(DOORBELL) == RUNG;
    }

    public void onAwake() {
        buffer.putIntRelease(DOORBELL, AWAKE);
    }

    /** A count that rises with the writer's every sign of life, for a reader too full to get to the newest entry. */
    public long signsOfLife() {
        return buffer.getLongOpaque(SIGNS_OF_LIFE);
    }

    public void signsOfLife(long count) {
        buffer.putLongOpaque(SIGNS_OF_LIFE, count);
    }
}
