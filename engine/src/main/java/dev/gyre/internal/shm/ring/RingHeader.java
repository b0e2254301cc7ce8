package dev.gyre.internal.shm.ring;

import java.lang.invoke.VarHandle;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * The words by which the two ends of a ring meet, follow, wake and leave each other. It is all that a reader can write to.
 *
 * <pre>
 *    0  claim     8  first live SN    16  ended    20  closed    24  requests    28  writer closed    32  flags
 *   36  the memory that holds may pin, in KiB
 *  128  start   136  two places for the start   152  state changes' end    the writer's, seldom changed
 *  256  signs of life    264  last sample's SN                         the writer's, often changed and seldom read
 *  384  head    392  its place    400  last SN taken    408  reading    416  its place    the reader's
 *  424  holds in use    432  holds
 * </pre>
 *
 * <p>Frames are numbered from 0. The <em>head</em> is the next that the reader will take, and the <em>start</em> is the
 * first that the writer has not taken back. A <em>place</em> is a chunk's position, plus a frame's line in that chunk.
 * A <em>hold</em> is one more than the number of a frame whose payload the reader is still using, or 0.
 * <em>Reading</em> is such a hold on a frame itself, for {@link DirectReads}, and is also a head.
 */
public final class RingHeader {
    static final int CLAIM = 0;
    static final int START = 128;
    static final int START_PLACES = 136;
    static final int STATE_CHANGES_END = 152;
    static final int HEAD = 384;
    static final int HEAD_PLACE = 392;
    static final int LAST_TAKEN_SN = 400;
    static final int READING = 408;
    static final int READING_PLACE = 416;
    static final int HOLDS_IN_USE = 424;
    static final int HOLDS = 432;

    public static final int LENGTH = BitUtil.align(HOLDS + RingLayout.MAX_HOLDS * Long.BYTES, 2 * Frame.LINE);

    private static final int FIRST_LIVE_SN = 8;
    private static final int ENDED = 16;
    private static final int CLOSED = 20;
    private static final int REQUESTS = 24;
    private static final int WRITER_CLOSED = 28;
    private static final int FLAGS = 32;
    private static final int MAX_HELD_KIB = 36;
    private static final int SIGNS_OF_LIFE = 256;
    private static final int LAST_SAMPLE_SN = 264;

    private static final long WITHDRAWN = 0;
    private static final int TELLS_NEWS = 1;
    private static final int OVERFLOWS = 2;

    private final long address;

    public RingHeader(long address) {
        this.address = address;
    }

    /** For the writer. The release pairs with {@link #tryAttach}, which so sees the rest. */
    public void offer(long token, long firstLiveSn, long firstPlace, boolean tellsNews, boolean overflows) {
        UnsafeApi.setMemory(address, LENGTH, (byte) 0);
        UnsafeApi.putLong(address + FIRST_LIVE_SN, firstLiveSn);
        UnsafeApi.putLong(address + START_PLACES, firstPlace);
        UnsafeApi.putLong(address + HEAD_PLACE, firstPlace);
        UnsafeApi.putLong(address + LAST_TAKEN_SN, firstLiveSn - 1);
        UnsafeApi.putInt(address + FLAGS, (tellsNews ? TELLS_NEWS : 0) | (overflows ? OVERFLOWS : 0));
        maxHeldBytes(RingLayout.MAX_HELD_BYTES);
        UnsafeApi.putLongRelease(null, address + CLAIM, token);
    }

    /**
     * For the reader, once it has the ring's lock: proves that it sees the writer's memory. It races {@link
     * #tryWithdraw}, so the writer never takes a ring back from a reader that has only been slow to come.
     */
    public boolean tryAttach(long token) {
        return token != WITHDRAWN && UnsafeApi.compareAndSetLong(null, address + CLAIM, token, ~token);
    }

    public boolean tryWithdraw(long token) {
        return UnsafeApi.compareAndSetLong(null, address + CLAIM, token, WITHDRAWN);
    }

    public boolean isAttached(long token) {
        return UnsafeApi.getLongAcquire(null, address + CLAIM) == ~token;
    }

    /** The first change written after the match. */
    public long firstLiveSn() {
        return UnsafeApi.getLong(address + FIRST_LIVE_SN);
    }

    /** Whether the writer can act on {@link Wakeups#NEWS}. */
    public boolean tellsNews() {
        return (UnsafeApi.getInt(address + FLAGS) & TELLS_NEWS) != 0;
    }

    /** Whether the writer may move the start. */
    boolean overflows() {
        return (UnsafeApi.getInt(address + FLAGS) & OVERFLOWS) != 0;
    }

    /** Less than {@link RingLayout#MAX_HELD_BYTES} while the writer's file is short of space. */
    long maxHeldBytes() {
        return Math.min((long) UnsafeApi.getIntOpaque(null, address + MAX_HELD_KIB) << 10, RingLayout.MAX_HELD_BYTES);
    }

    void maxHeldBytes(long bytes) {
        UnsafeApi.putIntOpaque(null, address + MAX_HELD_KIB, (int) (bytes >> 10));
    }

    /** The writer will add no more. A reader that sees this, and then an empty ring, has had everything. */
    public void end() {
        UnsafeApi.putIntVolatile(null, address + ENDED, 1);
    }

    public boolean isEnded() {
        return UnsafeApi.getIntAcquire(null, address + ENDED) != 0;
    }

    /** The last sample that the writer has written for the reader, if that has found no room in the ring. */
    long lastSampleSn() {
        return UnsafeApi.getLongOpaque(null, address + LAST_SAMPLE_SN);
    }

    public void lastSampleSn(long sequenceNumber) {
        UnsafeApi.putLongOpaque(null, address + LAST_SAMPLE_SN, sequenceNumber);
    }

    /** What is not in the ring now will never come, by any path. The release pairs with {@link #isWriterClosed}. */
    public void closeWriter(long lastSampleSn) {
        lastSampleSn(lastSampleSn);
        UnsafeApi.putIntRelease(null, address + WRITER_CLOSED, 1);
    }

    boolean isWriterClosed() {
        return UnsafeApi.getIntAcquire(null, address + WRITER_CLOSED) != 0;
    }

    /** The reader will take no more, though it may still hold what it has taken. */
    void close() {
        UnsafeApi.putIntRelease(null, address + CLOSED, 1);
    }

    public boolean isClosed() {
        return UnsafeApi.getIntAcquire(null, address + CLOSED) != 0;
    }

    /**
     * For the reader: adds to its {@link Wakeups requests}, and returns those that there were. It must then fence, and
     * look at the ring once more. Each side stores, fences and then loads what the other stores, so at least one sees the
     * other: the reader the frame, or the writer the request.
     */
    public int request(int requests) {
        int before = requests();
        return (before & requests) == requests
                ? before
                : UnsafeApi.getAndBitwiseOrInt(null, address + REQUESTS, requests);
    }

    public int requests() {
        return UnsafeApi.getIntAcquire(null, address + REQUESTS);
    }

    /** For the writer, after it has published frames. */
    public int takeRequests() {
        VarHandle.fullFence();
        return requests() == 0 ? 0 : UnsafeApi.getAndSetInt(null, address + REQUESTS, 0);
    }

    /** A count that rises with the writer's every sign of life, for a reader too full to get to the newest frame. */
    public long signsOfLife() {
        return UnsafeApi.getLongOpaque(null, address + SIGNS_OF_LIFE);
    }

    void signsOfLife(long count) {
        UnsafeApi.putLongOpaque(null, address + SIGNS_OF_LIFE, count);
    }

    /** The start's number, above a bit that says which of the two places is its own. */
    long start() {
        return UnsafeApi.getLongAcquire(null, address + START);
    }

    /** It is the place of this start if {@link #start()} is still the same afterwards. */
    long placeOf(long start) {
        return UnsafeApi.getLongAcquire(null, address + START_PLACES + (start & 1) * Long.BYTES);
    }

    /**
     * For the writer. One store moves both the number and the place, so a crash tears nothing. The fence orders it before
     * the reuse of the frames, and before the writer's look at the holds.
     */
    void moveStart(long number, long place) {
        long side = (start() & 1) ^ 1;
        UnsafeApi.putLongRelease(null, address + START_PLACES + side * Long.BYTES, place);
        UnsafeApi.putLongRelease(null, address + START, number << 1 | side);
        VarHandle.fullFence();
    }

    /** One more than the number of the last frame that disposes or unregisters an instance. */
    long stateChangesEnd() {
        return UnsafeApi.getLongOpaque(null, address + STATE_CHANGES_END);
    }

    /** The publication of that frame is the release. */
    void stateChangesEnd(long number) {
        UnsafeApi.putLongOpaque(null, address + STATE_CHANGES_END, number);
    }

    long head() {
        return UnsafeApi.getLongAcquire(null, address + HEAD);
    }

    /** The release pairs with {@link #head()}: a frame is reused only after it was read, and its hold is seen. The
     * place and the sequence number are for observers. */
    void moveHead(long number, long place, long lastTakenSn) {
        UnsafeApi.putLong(address + LAST_TAKEN_SN, lastTakenSn);
        UnsafeApi.putLong(address + HEAD_PLACE, place);
        UnsafeApi.putLongRelease(null, address + HEAD, number);
    }

    /** The number of the frame that may be being read in place, or -1. */
    long reading() {
        return UnsafeApi.getLongAcquire(null, address + READING) - 1;
    }

    /** No hold from this one on has ever been used. */
    int holdsInUse() {
        return Math.clamp(UnsafeApi.getIntAcquire(null, address + HOLDS_IN_USE), 0, RingLayout.MAX_HOLDS);
    }

    void holdsInUse(int count) {
        UnsafeApi.putIntRelease(null, address + HOLDS_IN_USE, count);
    }

    long hold(int index) {
        return UnsafeApi.getLongAcquire(null, address + HOLDS + (long) index * Long.BYTES);
    }

    /** The release pairs with {@link #hold(int)}: a slot is reused only after the reader's last read of it. */
    void hold(int index, long value) {
        UnsafeApi.putLongRelease(null, address + HOLDS + (long) index * Long.BYTES, value);
    }
}
