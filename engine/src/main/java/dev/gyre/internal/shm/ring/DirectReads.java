package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The common read on one host: a run of samples of one instance, each shown where it lies, with no guard.
 *
 * <p>Whoever has the ring's consumer {@linkplain #begin lends its position} to the thread that takes samples. That thread
 * takes each frame by one compare-and-set. The next to have the consumer {@linkplain #revoke() revokes} the run, which
 * never waits, even for a sample that is being shown. A run ends with its chunk, and before any frame that is unlike the
 * last.
 *
 * <p>The writer keeps the frame that the header names as <em>reading</em>, and what that lends, even if the ring
 * overflows. The next frame is named as soon as the last is done with, so a sample never waits for that store.
 */
public final class DirectReads implements Slot.Owner {
    // The state: how many frames have been taken, above the next frame's offset in the chunk, above two flags.
    private static final int SHOWING = 1;
    private static final int REVOKED = 2;
    private static final int OFFSET_MASK = Frame.CHUNK_LENGTH - Frame.LINE;
    private static final int COUNT_SHIFT = 16;

    /** A longer run could let a slow writer seem to have fallen silent. */
    private static final long MAX_RUN_NS = 100_000_000;

    private static final VarHandle STATE = VarHandles.field(MethodHandles.lookup(), "state", int.class);

    /** The payload of the sample that is being shown. */
    private final UnsafeBuffer payload = new UnsafeBuffer(0, 0);

    private final int maxLength;

    /** Whether a sample is taken only if no other waits behind it. */
    private final boolean takesOnlyNewest;

    private volatile int state = REVOKED;

    // These are fixed during a run.
    private @Nullable RingConsumer ring;
    private long header;
    private long chunk;
    private long chunkPosition;
    private long knownStart;
    private long mappedAddress;
    private long mappedEnd;
    private long firstNumber;
    private long firstSn;
    private long keyHashHigh;
    private long keyHashLow;
    private long beganNs;

    private long lastAddedNs;

    public DirectReads(int maxLength, boolean takesOnlyNewest) {
        this.maxLength = maxLength;
        this.takesOnlyNewest = takesOnlyNewest;
    }

    /** Whether the last run is revoked, and its last sample is done with. */
    public boolean canBegin() {
        return state == REVOKED;
    }

    /** For the thread that takes, while it has the consumer: begins a run of samples like one that it has just consumed. */
    public void begin(RingConsumer consumer, Slot last) {
        assert canBegin();
        FrameCursor head = consumer.head;
        if (ring != consumer) {
            ring = consumer;
            header = consumer.headerAddress();
        }
        chunk = head.chunkAddress;
        chunkPosition = head.chunkPosition;
        knownStart = consumer.knownStart;
        mappedAddress = consumer.mappedAddress;
        mappedEnd = consumer.mappedEnd;
        firstNumber = head.number;
        firstSn = last.sequenceNumber + 1;
        keyHashHigh = last.keyHashHigh;
        keyHashLow = last.keyHashLow;
        beganNs = last.receptionNs;
        int first = (int) (head.address - chunk);
        nameReading(first);
        state = first;
    }

    /** Whether there is a run, and none of its samples is being shown. */
    public boolean isOpen() {
        return (state & (SHOWING | REVOKED)) == 0;
    }

    /** For any thread: whether the run is open, and its ring has nothing new. */
    public boolean isCaughtUp() {
        int current = state;
        return (current & (SHOWING | REVOKED)) == 0 && !isPublished(current) && isIntact() && state == current;
    }

    /** For any thread: whether the run is open, and its next frame is a sample. */
    public boolean hasSample() {
        int current = state;
        return (current & (SHOWING | REVOKED)) == 0
                && isPublished(current)
                && (UnsafeApi.getInt(frameOf(current) + Frame.TYPE) & 0xff7f) <= Frame.DATA;
    }

    /**
     * Takes the next sample, if it is of this run. It is then in {@link #payload()} until {@link #finish()}.
     *
     * @param info is given the sample's length, sequence number and times
     */
    public boolean take(Slot info) {
        int current = state;
        if ((current & (SHOWING | REVOKED)) != 0 || !isPublished(current)) {
            return false;
        }
        long frame = frameOf(current);
        int type = UnsafeApi.getInt(frame + Frame.TYPE);
        int length = Frame.inlineLength(type);
        long address = frame + Frame.PAYLOAD;
        int frameLength = Frame.lengthOfInline(length);
        if (type == Frame.DATA) {
            long position = UnsafeApi.getLong(address);
            length = UnsafeApi.getInt(frame + Frame.LENT_LENGTH);
            if ((position | length | (mappedEnd - length - position)) < 0) {
                return false;
            }
            address = mappedAddress + position;
        } else if ((type & 0xffff) != Frame.INLINE || length > Frame.MAX_INLINE_LENGTH) {
            return false;
        }
        int next = current + (1 << COUNT_SHIFT) + frameLength;
        long sn = UnsafeApi.getLong(frame + Frame.SEQUENCE_NUMBER);
        long addedNs = UnsafeApi.getLong(frame + Frame.ADDED_NS);
        boolean isOfRun = sn == firstSn + (current >>> COUNT_SHIFT)
                && UnsafeApi.getLong(frame + Frame.KEY_HASH_HIGH) == keyHashHigh
                && UnsafeApi.getLong(frame + Frame.KEY_HASH_LOW) == keyHashLow
                && Long.compareUnsigned(addedNs - beganNs, MAX_RUN_NS) < 0
                && length <= maxLength
                && UnsafeApi.getLong(header + RingHeader.STATE_CHANGES_END) <= firstNumber
                && (next & OFFSET_MASK) <= FrameCursor.LAST_OFFSET
                && !(takesOnlyNewest && isPublished(next));
        if (!isOfRun || !isIntact()) {
            return false;
        }
        lastAddedNs = addedNs;
        if (!STATE.compareAndSet(this, current, next | SHOWING)) {
            return false;
        }
        if (frameLength > 2 * Frame.LINE) {
            Frame.fetch(frame, frameLength);
        }
        payload.wrap(address, length);
        info.length = length;
        info.sequenceNumber = sn;
        info.receptionNs = addedNs;
        info.sourceTimestampNs = UnsafeApi.getLong(frame + Frame.SOURCE_TIMESTAMP);
        return true;
    }

    public UnsafeBuffer payload() {
        return payload;
    }

    /** For any thread, when the sample that was taken is done with. */
    public void finish() {
        int current = state;
        assert (current & SHOWING) != 0;
        if ((current & REVOKED) == 0) {
            nameReading(current);
            // The fence pairs with that of an overflow: the writer keeps the next frame, or this sees the new start.
            if (STATE.compareAndSet(this, current, current - SHOWING)) {
                return;
            }
        }
        end();
    }

    /** A sample that outlives its handler has a slot, whose release finishes it. No run begins until then. */
    @Override
    public void onReleased(int ticket, int length) {
        finish();
    }

    /** For whoever has the consumer, once for each run: gives that its position back, and returns the frames taken. */
    public int revoke() {
        RingConsumer consumer = Objects.requireNonNull(ring);
        consumer.holds.pin();
        int last = (int) STATE.getAndBitwiseOr(this, REVOKED);
        assert (last & REVOKED) == 0;
        int frames = last >>> COUNT_SHIFT;
        if (frames > 0) {
            consumer.skip(frames, frameOf(last), firstSn - 1 + frames);
        }
        if ((last & SHOWING) == 0) {
            end();
        }
        return frames;
    }

    /** When the last frame that was taken had been added. */
    public long lastAddedNs() {
        return lastAddedNs;
    }

    private void end() {
        UnsafeApi.putLongRelease(null, header + RingHeader.READING, 0);
        Objects.requireNonNull(ring).holds.unpin();
        state = REVOKED;
    }

    private void nameReading(int current) {
        UnsafeApi.putLong(
                header + RingHeader.READING_PLACE, chunkPosition + ((current & OFFSET_MASK) >> Frame.LINE_SHIFT));
        UnsafeApi.putLongRelease(null, header + RingHeader.READING, firstNumber + (current >>> COUNT_SHIFT) + 1);
    }

    private long frameOf(int current) {
        return chunk + (current & OFFSET_MASK);
    }

    private boolean isPublished(int current) {
        return UnsafeApi.getIntAcquire(null, frameOf(current)) == Frame.stamp(firstNumber + (current >>> COUNT_SHIFT));
    }

    private boolean isIntact() {
        VarHandle.loadLoadFence();
        return UnsafeApi.getLongAcquire(null, header + RingHeader.START) == knownStart;
    }
}
