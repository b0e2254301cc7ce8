package dev.gyre.internal.shm.ring;

import dev.gyre.Counter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.SmallPayloads;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.stream.LongStream;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The reader's end of a ring, for one thread at a time. Nothing that it reads is trusted to be in bounds.
 *
 * <p>The writer may take frames back at any moment, and reuse their memory. It moves the start first. So the consumer
 * copies or holds what it needs of a frame, and uses that only if the start is then still where it was.
 */
public final class RingConsumer {
    private static final int MAX_INLINE_QOS_LENGTH = 4 << 10;

    final FrameCursor head = new FrameCursor();

    /** The first frame of the next chunk, once {@link #peek()} has found the last of this one. */
    private final FrameCursor nextChunk = new FrameCursor();

    /** How far the frames have been counted. */
    private final FrameCursor counted = new FrameCursor();

    private final UnsafeBuffer source = new UnsafeBuffer(0, 0);
    private final PeerFile file;
    private final RingHeader header;
    final Holds holds;
    private final SlotPool pool;
    private final Counters counters;
    private final boolean overflows;
    private final long startAddress;

    long knownStart;

    /** The file is known to be mapped at this address, up to this position. */
    long mappedAddress;

    long mappedEnd;

    private boolean isBroken;

    // Of the frame that was peeked at.
    private long end;
    private int type;
    private long sequenceNumber;
    private long addedNs;
    private long timestampOrGroupSn;
    private long keyHashOrForOthers;

    private RingConsumer(PeerFile file, SlotPool pool, Counters counters) {
        this.file = file;
        this.header = new RingHeader(file.ringAddress());
        this.holds = new Holds(file, header);
        this.pool = pool;
        this.counters = counters;
        this.startAddress = file.ringAddress() + RingHeader.START;
        this.overflows = header.overflows();
    }

    /** Takes over a file, or returns null because its ring is no longer on offer with this token. */
    public static @Nullable RingConsumer attach(PeerFile file, long token, SlotPool pool, Counters counters) {
        var consumer = new RingConsumer(file, pool, counters);
        if (!file.tryAttach(consumer.header, token)) {
            return null;
        }
        consumer.head.number = -1;
        consumer.head.address = file.ringAddress(); // Somewhere to look, should the start be out of bounds.
        consumer.followStart();
        return consumer;
    }

    public RingHeader header() {
        return header;
    }

    /** Whether it has stopped at something that makes no sense. */
    public boolean isBroken() {
        return isBroken;
    }

    /** Whether {@link #peek()} is worth calling. Any thread may ask, and is misled only while another is consuming. */
    public boolean mayHaveFrame() {
        return (start() != knownStart || head.isPublished()) && !isBroken;
    }

    /** Looks at the oldest frame, if there is one. The methods that follow are of that frame. */
    public boolean peek() {
        while (!isBroken) {
            // The start comes first, since a chunk that was taken back long ago may have no pages.
            if (start() == knownStart) {
                if (!head.isPublished()) {
                    if (isIntact()) {
                        return false;
                    }
                    continue;
                }
                boolean isSound = load(head.address);
                if (isIntact()) {
                    isBroken = !isSound;
                    return isSound;
                }
            }
            followStart();
        }
        return false;
    }

    public long addedNs() {
        return addedNs;
    }

    public long sequenceNumber() {
        return sequenceNumber;
    }

    public boolean isHeartbeat() {
        return Frame.kind(type) == Frame.HEARTBEAT;
    }

    public boolean isInline() {
        return Frame.kind(type) == Frame.INLINE;
    }

    /** Whether it has a value, and changes no state. */
    public boolean isSample() {
        return Frame.kind(type) <= Frame.DATA && Frame.status(type) == 0;
    }

    /** Whether this frame or a later one disposes or unregisters an instance. */
    public boolean hasStateChange() {
        return header.stateChangesEnd() > head.number;
    }

    public long groupSn() {
        return timestampOrGroupSn;
    }

    public boolean assertsLiveliness() {
        return (Frame.status(type) & Frame.ASSERTS_LIVELINESS) != 0;
    }

    /** How many of the changes that a HEARTBEAT skips were written for an audience that the reader is not in. */
    public long forOthers() {
        return Math.max(0, keyHashOrForOthers);
    }

    /**
     * Copies an inline sample into a slot that has room for any.
     * Returns false if the frame has been taken back, or has broken the ring.
     */
    public boolean copyTo(Slot sample) {
        int length = Frame.inlineLength(type);
        if (length > Frame.MAX_INLINE_LENGTH) {
            isBroken = true;
            return false;
        }
        SmallPayloads.copy(head.address + Frame.PAYLOAD, sample.address(), length);
        sample.length = length;
        sample.sourceTimestampNs = timestampOrGroupSn;
        sample.keyHashHigh = keyHashOrForOthers;
        sample.keyHashLow = UnsafeApi.getLong(head.address + Frame.KEY_HASH_LOW);
        return isIntact();
    }

    /** The change, in a slot of its own. Null if the frame has been taken back, or has broken the ring. */
    public @Nullable Slot take() {
        if (!isInline()) {
            return takeLent();
        }
        Slot sample = Objects.requireNonNull(pool.acquire(
                Math.clamp(Frame.inlineLength(type), SmallPayloads.MIN_COPY_LENGTH, Frame.MAX_INLINE_LENGTH)));
        if (copyTo(sample)) {
            return sample;
        }
        sample.release();
        return null;
    }

    /** Moves past the frame, which acknowledges it. */
    public void consume() {
        if ((type & Frame.LAST_IN_CHUNK) == 0) {
            head.address = end;
            head.number++;
        } else {
            head.moveTo(nextChunk);
        }
        header.moveHead(head.number, head.place(), sequenceNumber);
    }

    /** Moves past some frames of the head's chunk that {@link DirectReads} has taken. */
    void skip(long frames, long nextAddress, long lastSn) {
        head.number += frames;
        head.address = nextAddress;
        header.moveHead(head.number, head.place(), lastSn);
    }

    /** How many frames are waiting, this one included, counted up to a limit. Each is looked at only once. */
    public long countWaiting(long limit) {
        if ((type & Frame.LAST_IN_CHUNK) == 0
                && UnsafeApi.getIntAcquire(null, end + Frame.STAMP) != Frame.stamp(head.number + 1)) {
            return 1;
        }
        if (counted.number <= head.number) {
            counted.moveTo(head);
        }
        while (counted.number - head.number < limit && counted.isPublished() && advance(counted)) {
            // The condition does the work.
        }
        return Math.max(1, counted.number - head.number);
    }

    /** The memory that the frames from this one on pin. */
    public long waitingBytes() {
        return waitingFrames()
                .map(frame -> Frame.lengthAt(frame)
                        + (isLent(frame) ? Integer.toUnsignedLong(UnsafeApi.getInt(frame + Frame.LENT_CAPACITY)) : 0))
                .sum();
    }

    /** The sequence number of the newest frame, or 0 if there is none. */
    public long lastWaitingSn() {
        return waitingFrames()
                .map(frame -> UnsafeApi.getLong(frame + Frame.SEQUENCE_NUMBER))
                .reduce(0, (_, later) -> Math.min(later, Rtps.MAX_SEQUENCE_NUMBER));
    }

    /** The writer's last sample if the writer has closed or died, and else 0. It may make a system call. */
    public long finalSampleSn() {
        return header.isWriterClosed() || file.isWriterGone() ? header.lastSampleSn() : 0;
    }

    /** Call it once, on the thread that takes. */
    public void close() {
        isBroken = true;
        header.close();
        holds.close();
    }

    private boolean isIntact() {
        VarHandle.loadLoadFence();
        return start() == knownStart;
    }

    /** A link in a chunk that has been reused is any number at all, and a {@link LocalRing} takes it for an address. */
    private boolean advance(FrameCursor cursor) {
        boolean hasMoved = cursor.advance(file);
        if (isIntact()) {
            return hasMoved;
        }
        cursor.moveTo(head);
        return false;
    }

    long headerAddress() {
        return file.ringAddress();
    }

    private long start() {
        return UnsafeApi.getLongAcquire(null, startAddress);
    }

    /** Reads a frame's header, and returns whether that makes sense. */
    private boolean load(long frame) {
        int frameType = UnsafeApi.getInt(frame + Frame.TYPE);
        long sn = UnsafeApi.getLong(frame + Frame.SEQUENCE_NUMBER);
        long frameEnd = frame + Frame.length(frameType);
        addedNs = UnsafeApi.getLong(frame + Frame.ADDED_NS);
        timestampOrGroupSn = UnsafeApi.getLong(frame + Frame.SOURCE_TIMESTAMP);
        keyHashOrForOthers = UnsafeApi.getLong(frame + Frame.KEY_HASH_HIGH);
        type = frameType;
        sequenceNumber = sn;
        end = frameEnd;
        boolean isFollowedSoundly = (frameType & Frame.LAST_IN_CHUNK) == 0
                ? head.isInChunk(frameEnd)
                : nextChunk.moveTo(file, head.number + 1, UnsafeApi.getLong(frameEnd));
        return isFollowedSoundly
                && Frame.kind(frameType) <= Frame.HEARTBEAT
                && sn >= 0
                && sn <= Rtps.MAX_SEQUENCE_NUMBER;
    }

    /** A start that is behind the head changes nothing: the reader had taken those frames. */
    private void followStart() {
        long start = header.start();
        long place = header.placeOf(start);
        if (header.start() == start) {
            isBroken = start >>> 1 > head.number && !head.moveTo(file, start >>> 1, place);
            counted.number = -1;
            knownStart = start;
        } else {
            knownStart = ~start;
        }
    }

    /** In place if the reader may hold more, and else a copy. */
    private @Nullable Slot takeLent() {
        long frame = head.address;
        int length = UnsafeApi.getInt(frame + Frame.LENT_LENGTH);
        int capacity = UnsafeApi.getInt(frame + Frame.LENT_CAPACITY);
        int inlineQosLength = Frame.inlineLength(type);
        long keyHashLow = UnsafeApi.getLong(frame + Frame.KEY_HASH_LOW);
        long payload = address(frame + Frame.PAYLOAD, capacity);
        long inlineQos = inlineQosLength == 0 ? payload : address(frame + Frame.INLINE_QOS, inlineQosLength);
        if (payload == PeerFile.OUT_OF_BOUNDS
                || inlineQos == PeerFile.OUT_OF_BOUNDS
                || length < 0
                || length > Math.min(capacity, SlotPool.MAX_SAMPLE_LENGTH)
                || inlineQosLength > MAX_INLINE_QOS_LENGTH) {
            isBroken = isIntact();
            return null;
        }
        if (!isIntact()) {
            return null; // The positions may have been read from a reused frame, and must not be followed.
        }
        int ticket = holds.take(head.number, capacity);
        Slot change = ticket == Holds.NONE ? copy(payload, length) : borrow(payload, capacity, ticket);
        boolean isTaken = false;
        try {
            change.length = length;
            change.payloadKind = Frame.kind(type) == Frame.DATA
                    ? PayloadKind.DATA
                    : Frame.kind(type) == Frame.KEY ? PayloadKind.KEY : PayloadKind.NONE;
            change.statusInfo = Frame.status(type);
            change.sourceTimestampNs = timestampOrGroupSn;
            change.hasKeyHash = change.statusInfo != 0;
            change.keyHashHigh = keyHashOrForOthers;
            change.keyHashLow = keyHashLow;
            if (inlineQosLength > 0) {
                source.wrap(inlineQos, inlineQosLength);
                change.inlineQos(source, 0, inlineQosLength, ByteOrder.LITTLE_ENDIAN);
            }
            if (overflows) {
                VarHandle.fullFence(); // Pairs with moveStart: the writer sees the hold, or the reader the new start.
            }
            isTaken = isIntact();
            return isTaken ? change : null;
        } finally {
            if (!isTaken) {
                change.release();
            }
        }
    }

    private long address(long field, int wanted) {
        long position = UnsafeApi.getLong(field);
        if (position < 0 || position > Long.MAX_VALUE / 2 || wanted < 0) {
            return PeerFile.OUT_OF_BOUNDS;
        }
        long address = file.address(position, wanted);
        if (address != PeerFile.OUT_OF_BOUNDS && position + wanted > mappedEnd) {
            mappedAddress = address - position;
            mappedEnd = position + wanted;
        }
        return address;
    }

    private Slot borrow(long payload, int capacity, int ticket) {
        try {
            return Objects.requireNonNull(pool.borrow(payload, capacity, holds, ticket));
        } catch (OutOfMemoryError e) {
            holds.onReleased(ticket, capacity);
            throw e;
        }
    }

    private Slot copy(long payload, int length) {
        Slot change = Objects.requireNonNull(pool.acquire(length));
        UnsafeApi.copyMemory(payload, change.address(), length);
        counters.addAsOwner(Counter.SAMPLES_COPIED, 1);
        return change;
    }

    private static boolean isLent(long frame) {
        int kind = Frame.kind(UnsafeApi.getInt(frame + Frame.TYPE));
        return kind != Frame.INLINE && kind != Frame.HEARTBEAT;
    }

    private LongStream waitingFrames() {
        LongStream.Builder frames = LongStream.builder();
        var cursor = new FrameCursor();
        cursor.moveTo(head);
        while (cursor.number - head.number < RingLayout.MAX_CAPACITY && cursor.isPublished()) {
            frames.add(cursor.address);
            if (!advance(cursor)) {
                break;
            }
        }
        return frames.build();
    }
}
