package dev.gyre.internal.shm.ring;

import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.SmallPayloads;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.agrona.UnsafeApi;

/**
 * The writer's end of a ring, for the holder of the writer's guard. A small sample is copied into its {@link Frame}, and
 * any other change is lent by reference. The reader sees what has been added only at {@link #publish()}.
 */
public final class RingProducer {
    private final LentSlots lent = new LentSlots();
    private final SlotPool pool;
    private final RingMemory memory;
    private final RingHeader header;
    private final Chunks chunks;
    private final int capacity;
    private final long token;

    /** The first frame that is not published. The reader stops there, so only its stamp has to be held back. */
    private long unpublished;

    private long unpublishedAddress;
    private long signsOfLife;
    private long fileBudget = Long.MAX_VALUE;
    private long maxWaitingBytes = RingLayout.MAX_WAITING_BYTES;
    private boolean isWithdrawn;

    /** It takes over the header's memory, and the reference to a first chunk that the reader can reach. */
    public RingProducer(SlotPool pool, RingMemory memory, Slot firstChunk, RingLayout layout, long token) {
        this.pool = pool;
        this.memory = memory;
        this.header = new RingHeader(memory.headerAddress());
        this.chunks = new Chunks(pool, memory, firstChunk);
        this.capacity = layout.capacity();
        this.token = token;
    }

    /** Lets a reader attach. Only a ring that {@code overflows} may {@link #takeBack}. */
    public void offer(long firstLiveSn, boolean tellsNews, boolean overflows) {
        header.offer(token, firstLiveSn, chunks.headPlace(), tellsNews, overflows);
    }

    public RingHeader header() {
        return header;
    }

    public RingMemory memory() {
        return memory;
    }

    public long token() {
        return token;
    }

    public boolean isAttached() {
        return header.isAttached(token);
    }

    /** Whether the reader can reach all of a change. */
    public boolean canCarry(Slot change) {
        return Frame.isInline(change) || memory instanceof LocalRing || isInFile(change);
    }

    /** Whether a reader in another participant can reach all of a change that is lent. */
    public static boolean isInFile(Slot change) {
        Slot inlineQos = change.inlineQos();
        return change.filePosition != Segment.PRIVATE
                && (inlineQos == null || inlineQos.filePosition != Segment.PRIVATE);
    }

    /** Whether a frame can be added, as far as the last {@link #collect()} showed. */
    public boolean hasRoom() {
        lent.reserve();
        return !isFull() && chunks.reserve();
    }

    public boolean isFull() {
        return waiting() >= capacity || lent.waitingBytes() >= maxWaitingBytes;
    }

    /** The memory that its frames may pin, besides one more change. */
    public long maxWaitingBytes() {
        return maxWaitingBytes;
    }

    /** Whether it has no room because the file has none. */
    public boolean isOutOfSpace() {
        return chunks.isOutOfReach();
    }

    /**
     * Adds a change that it has room for and can carry. The caller keeps its reference. Returns whether the next may
     * follow with no call of {@link #hasRoom()}, if the frames are within the capacity.
     */
    public boolean add(Slot change, long addedNs) {
        if (!Frame.isInline(change)) {
            lend(change, addedNs);
            return false;
        }
        addInline(change, addedNs, false);
        return chunks.isReserved();
    }

    /** As {@link #add} and then {@link #publish()}, of a ring that has nothing unpublished. */
    public boolean addAndPublish(Slot change, long addedNs) {
        assert unpublished() == 0;
        if (!Frame.isInline(change)) {
            lend(change, addedNs);
            publish();
            return false;
        }
        addInline(change, addedNs, true);
        return chunks.isReserved();
    }

    /** Says that nothing up to a sequence number is still to come. There must be room. */
    public void addHeartbeat(long lastSn, long groupSn, long forOthers, boolean assertsLiveliness, long nowNs) {
        long frame = chunks.tailAddress();
        UnsafeApi.putLong(frame + Frame.SEQUENCE_NUMBER, lastSn);
        UnsafeApi.putLong(frame + Frame.ADDED_NS, nowNs);
        UnsafeApi.putLong(frame + Frame.GROUP_SN, groupSn);
        UnsafeApi.putLong(frame + Frame.FOR_OTHERS, forOthers);
        finish(frame, Frame.type(Frame.HEARTBEAT, assertsLiveliness ? Frame.ASSERTS_LIVELINESS : 0, 0));
    }

    /** Shows the reader what has been added, and returns whether that was anything. */
    public boolean publish() {
        if (unpublished == chunks.tail()) {
            return false;
        }
        Frame.publish(unpublishedAddress, unpublished);
        unpublished = chunks.tail();
        return true;
    }

    /** Prepares the next chunk if it will soon be needed, so that no sample waits for that. */
    public void prepare() {
        chunks.reserve();
    }

    /**
     * Whether the reader has asked to be woken. The fence pairs with a sleeper's, as {@link RingHeader#request}
     * explains.
     */
    public boolean isAwaited() {
        VarHandle.fullFence();
        return header.requests() != 0;
    }

    /** Returns whether the chunk after the tail's is ready. */
    public boolean reserveNextChunk() {
        return chunks.reserveNext();
    }

    /** Where the next frame goes. */
    public long tailAddress() {
        return chunks.tailAddress();
    }

    /** A frame that ends past this is the last of the tail's chunk. */
    public long chunkLimit() {
        return chunks.limit();
    }

    /** The caller has itself put stamped inline frames at the tail, none of which ends past the {@link #chunkLimit}. */
    public void onAdded(int frames, long tailAddress, boolean arePublished) {
        assert arePublished == (unpublished() == 0);
        chunks.onAdded(frames, tailAddress);
        unpublished = arePublished ? chunks.tail() : unpublished;
    }

    public void onSignOfLife() {
        header.signsOfLife(++signsOfLife);
    }

    /** Learns how far the reader has got, and releases what it has finished with. Returns whether it has moved on. */
    public boolean collect() {
        long movedHead = header.head();
        long reading = header.reading();
        long head = reading <= unpublished ? Math.max(movedHead, reading) : movedHead;
        boolean hasMoved = head > chunks.head() && head <= unpublished;
        if (hasMoved) {
            chunks.moveHead(head);
        }
        chunks.recycle(reading);
        if (!lent.isEmpty()) {
            lent.release(chunks.head(), reading, header);
            followBudget();
        }
        return hasMoved;
    }

    /** Drops the oldest frames, which must be published. A reader that is reading one notices, and moves on. */
    public void takeBack(long frames) {
        assert chunks.head() + frames <= unpublished;
        chunks.moveHead(chunks.head() + frames);
        header.moveStart(chunks.head(), chunks.headPlace());
        long reading = header.reading();
        chunks.recycle(reading);
        lent.release(chunks.head(), reading, header);
    }

    /** How many frames have ever been added. */
    public long added() {
        return chunks.tail();
    }

    public long unpublished() {
        return chunks.tail() - unpublished;
    }

    /** How many frames the reader had not taken at the last collection. */
    public long waiting() {
        return chunks.tail() - chunks.head();
    }

    /** The memory of the slots that those frames lend. */
    public long lentBytes() {
        return lent.waitingBytes();
    }

    /** The most memory that the waiting frames can pin, their own included. */
    public long pinnedBytes() {
        return lent.waitingBytes() + waiting() * Frame.MAX_LENGTH;
    }

    /** Whether a collection could release nothing. */
    public boolean isIdle() {
        return waiting() == 0 && lent.isEmpty() && !chunks.hasPinned();
    }

    /** This and the next two are of the oldest frame, of a ring that has one. */
    public boolean isHeartbeatNext() {
        return isHeartbeat(chunks.headAddress());
    }

    /** The reader has taken every change before this one. */
    public long firstWaitingSn() {
        return UnsafeApi.getLong(chunks.headAddress() + Frame.SEQUENCE_NUMBER) + (isHeartbeatNext() ? 1 : 0);
    }

    public long oldestAddedNs() {
        return UnsafeApi.getLong(chunks.headAddress() + Frame.ADDED_NS);
    }

    /** Whether at least so many newer changes of the oldest frame's instance wait behind it. */
    public boolean isOldestFollowedBy(int changes) {
        long oldest = chunks.visit(chunks.head());
        long keyHashHigh = UnsafeApi.getLong(oldest + Frame.KEY_HASH_HIGH);
        long keyHashLow = UnsafeApi.getLong(oldest + Frame.KEY_HASH_LOW);
        int found = 0;
        for (long number = chunks.head() + 1; number < chunks.tail() && found < changes; number++) {
            long frame = chunks.visit(number);
            boolean isOfInstance = !isHeartbeat(frame)
                    && UnsafeApi.getLong(frame + Frame.KEY_HASH_HIGH) == keyHashHigh
                    && UnsafeApi.getLong(frame + Frame.KEY_HASH_LOW) == keyHashLow;
            found += isOfInstance ? 1 : 0;
        }
        return found == changes;
    }

    /** How many changes the reader had not taken at the last collection. */
    public long countWaitingChanges() {
        long count = 0;
        for (long number = chunks.head(); number < chunks.tail(); number++) {
            count += isHeartbeat(chunks.visit(number)) ? 0 : 1;
        }
        return count;
    }

    /** Shows the waiting changes after a sequence number, in order. The action must {@link Slot#retain()} one to keep it. */
    public void forEachWaiting(long afterSn, Consumer<Slot> action) {
        for (long number = chunks.head(); number < chunks.tail(); number++) {
            long frame = chunks.visit(number);
            Slot change = lent.find(number);
            if (change != null) {
                if (change.sequenceNumber > afterSn) {
                    action.accept(change);
                }
            } else if (!isHeartbeat(frame) && UnsafeApi.getLong(frame + Frame.SEQUENCE_NUMBER) > afterSn) {
                Slot copy = copyOf(frame);
                try {
                    action.accept(copy);
                } finally {
                    copy.release();
                }
            }
        }
    }

    /** Takes the offer back, unless the reader has attached. */
    public boolean tryWithdraw() {
        isWithdrawn = isWithdrawn || memory.tryWithdraw(header, token);
        return isWithdrawn;
    }

    /** Asks the kernel whether the reader has attached, and has since died or let go. */
    public boolean isDeserted() {
        return isAttached() && memory.isDeserted();
    }

    /** Of a ring that has ended: frees it, and all that it has lent, if no reader can use either any more. */
    public boolean tryFree() {
        collect();
        if (!tryWithdraw() && !memory.isDeserted()) {
            return false;
        }
        slots().forEach(Slot::release);
        memory.release();
        return true;
    }

    /** For a writer that closes. The reader may go on reading its frames and what they lend. */
    public void leave() {
        memory.leave(slots());
    }

    private void followBudget() {
        long budget = pool.fileBudget();
        if (budget != fileBudget && memory instanceof RingMemory.InFile) {
            fileBudget = budget;
            maxWaitingBytes = RingLayout.maxWaitingBytes(budget);
            header.maxHeldBytes(RingLayout.maxHeldBytes(budget));
        }
    }

    private List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        chunks.drainTo(slots);
        lent.drainTo(slots);
        return slots;
    }

    private static boolean isHeartbeat(long frame) {
        return Frame.kind(UnsafeApi.getInt(frame + Frame.TYPE)) == Frame.HEARTBEAT;
    }

    private Slot copyOf(long frame) {
        int length = Math.min(Frame.inlineLength(UnsafeApi.getInt(frame + Frame.TYPE)), Frame.MAX_INLINE_LENGTH);
        Slot copy = pool.acquireWhileOpen(Math.max(length, SmallPayloads.MIN_COPY_LENGTH));
        SmallPayloads.copy(frame + Frame.PAYLOAD, copy.address(), length);
        copy.length = length;
        copy.sequenceNumber = UnsafeApi.getLong(frame + Frame.SEQUENCE_NUMBER);
        copy.receptionNs = UnsafeApi.getLong(frame + Frame.ADDED_NS);
        copy.sourceTimestampNs = UnsafeApi.getLong(frame + Frame.SOURCE_TIMESTAMP);
        copy.keyHashHigh = UnsafeApi.getLong(frame + Frame.KEY_HASH_HIGH);
        copy.keyHashLow = UnsafeApi.getLong(frame + Frame.KEY_HASH_LOW);
        return copy;
    }

    private void addInline(Slot sample, long addedNs, boolean publishes) {
        long number = chunks.tail();
        long frame = chunks.tailAddress();
        Frame.putInline(frame, sample, addedNs, chunks.add(Frame.lengthOfInline(sample.length)));
        if (publishes) {
            Frame.publish(frame, number);
            unpublished = number + 1;
        } else {
            stamp(frame, number);
        }
    }

    private void lend(Slot change, long addedNs) {
        long frame = chunks.tailAddress();
        Slot inlineQos = change.inlineQos();
        if (inlineQos != null) {
            UnsafeApi.putLong(frame + Frame.INLINE_QOS, memory.positionOf(inlineQos));
        }
        if (change.statusInfo != 0) {
            header.stateChangesEnd(chunks.tail() + 1);
        }
        lent.add(chunks.tail(), change);
        UnsafeApi.putLong(frame + Frame.PAYLOAD, memory.positionOf(change));
        UnsafeApi.putInt(frame + Frame.LENT_LENGTH, change.length);
        UnsafeApi.putInt(frame + Frame.LENT_CAPACITY, change.capacity());
        Frame.describe(frame, change, addedNs);
        int kind = change.payloadKind == PayloadKind.DATA
                ? Frame.DATA
                : change.payloadKind == PayloadKind.KEY ? Frame.KEY : Frame.NO_PAYLOAD;
        finish(frame, Frame.type(kind, change.statusInfo, inlineQos == null ? 0 : inlineQos.length));
    }

    private void finish(long frame, int type) {
        long number = chunks.tail();
        UnsafeApi.putInt(frame + Frame.TYPE, type | chunks.add(Frame.length(type)));
        stamp(frame, number);
    }

    private void stamp(long frame, long number) {
        if (number == unpublished) {
            unpublishedAddress = frame;
        } else {
            UnsafeApi.putInt(frame + Frame.STAMP, Frame.stamp(number));
        }
    }
}
