package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.List;
import java.util.Objects;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a ring's frames, as the writer sees it: a list of slots of its pool, which grows and shrinks with the
 * backlog. The frames from the head up to the tail are in use.
 */
final class Chunks {
    private static final class Chunk {
        long address;
        long position;
        long firstNumber;
        long endNumber;

        @Nullable
        Slot slot;

        @Nullable
        Chunk next;
    }

    private final SlotPool pool;
    private final RingMemory memory;

    private Chunk oldest;
    private Chunk newest;

    /** The chunks from this one up to the oldest have been passed, and have yet to be recycled. */
    private Chunk passed;

    /** A chunk that has been passed, but has a frame that is being read in place. */
    private @Nullable Chunk pinned;

    /** Chunks that have been recycled. Only the first keeps its slot. */
    private @Nullable Chunk unused;

    private long head;
    private long headAddress;
    private long tail;
    private long tailAddress;

    /** Past this a frame may be the newest chunk's last. */
    private long roomyUntil;

    private Chunk visited;
    private long visitedAddress;
    private boolean isOutOfReach;

    /** It takes over the reference to a first chunk, which the reader can reach. */
    Chunks(SlotPool pool, RingMemory memory, Slot first) {
        this.pool = pool;
        this.memory = memory;
        oldest = clear(new Chunk(), first);
        newest = oldest;
        visited = oldest;
        passed = oldest;
        headAddress = oldest.address;
        beginNewest();
    }

    long head() {
        return head;
    }

    long headAddress() {
        return headAddress;
    }

    long headPlace() {
        return oldest.position + (headAddress - oldest.address) / Frame.LINE;
    }

    long tail() {
        return tail;
    }

    long tailAddress() {
        return tailAddress;
    }

    /** Whether the last chunk that the pool gave was one that the reader cannot reach. */
    boolean isOutOfReach() {
        return isOutOfReach;
    }

    /** Makes sure that a frame of any length can be added, or returns false because there is no memory now. */
    boolean reserve() {
        return isReserved() || extend();
    }

    boolean reserveNext() {
        try {
            return newest.next != null || extend();
        } catch (OutOfMemoryError _) {
            return false; // No frame needs it yet, and the caller's sample is written already.
        }
    }

    /** A frame that ends past this is the newest chunk's last. */
    long limit() {
        return roomyUntil + Frame.MAX_LENGTH;
    }

    /** Moves the tail past frames that end within the {@link #limit()}. */
    void onAdded(int frames, long end) {
        assert end <= limit();
        tail += frames;
        tailAddress = end;
    }

    boolean isReserved() {
        return tailAddress <= roomyUntil || newest.next != null;
    }

    /** Moves the tail past a frame, and returns the flag that it must have. */
    int add(int length) {
        tail++;
        tailAddress += length;
        if (tailAddress <= limit()) {
            return 0;
        }
        newest = Objects.requireNonNull(newest.next);
        UnsafeApi.putLong(tailAddress, newest.position);
        beginNewest();
        return Frame.LAST_IN_CHUNK;
    }

    /** Moves the head on to a frame. The chunks that it passes stay as they are until {@link #recycle}. */
    void moveHead(long number) {
        assert number >= head && number <= tail;
        while (oldest != newest && Objects.requireNonNull(oldest.next).firstNumber <= number) {
            oldest.endNumber = Objects.requireNonNull(oldest.next).firstNumber;
            oldest = Objects.requireNonNull(oldest.next);
            head = oldest.firstNumber;
            headAddress = oldest.address;
        }
        if (number == tail) {
            head = tail;
            headAddress = tailAddress;
        }
        for (; head < number; head++) {
            headAddress = after(oldest, headAddress);
        }
    }

    /** Frees the chunks that have been passed, but for one that has the frame which is being read in place. */
    void recycle(long reading) {
        if (pinned != null && !has(pinned, reading)) {
            free(pinned);
            pinned = null;
        }
        while (passed != oldest) {
            Chunk chunk = passed;
            passed = Objects.requireNonNull(chunk.next);
            chunk.next = null;
            if (has(chunk, reading)) {
                pinned = chunk;
            } else {
                free(chunk);
            }
        }
    }

    boolean hasPinned() {
        return pinned != null;
    }

    /** The address of a frame that is in use. Ask for each in turn, from the head on. */
    long visit(long number) {
        if (number == head) {
            visited = oldest;
            visitedAddress = headAddress;
        } else if (visited != newest && Objects.requireNonNull(visited.next).firstNumber == number) {
            visited = Objects.requireNonNull(visited.next);
            visitedAddress = visited.address;
        } else {
            visitedAddress = after(visited, visitedAddress);
        }
        return visitedAddress;
    }

    /** Passes on the references to all its slots. */
    void drainTo(List<Slot> slots) {
        drain(passed, slots);
        drain(pinned, slots);
        drain(unused, slots);
    }

    private static boolean has(Chunk passedChunk, long number) {
        return number >= passedChunk.firstNumber && number < passedChunk.endNumber;
    }

    private void free(Chunk chunk) {
        Chunk first = unused;
        if (first == null || first.slot == null) {
            chunk.next = first;
            unused = chunk;
        } else {
            Objects.requireNonNull(chunk.slot).release();
            chunk.slot = null;
            chunk.next = first.next;
            first.next = chunk;
        }
    }

    private static void drain(@Nullable Chunk first, List<Slot> slots) {
        for (Chunk chunk = first; chunk != null; chunk = chunk.next) {
            if (chunk.slot != null) {
                slots.add(chunk.slot);
            }
        }
    }

    /** Others can write to the file, so even the writer keeps to a chunk whatever its frames say. */
    private static long after(Chunk chunk, long frame) {
        return Math.min(frame + Frame.lengthAt(frame), chunk.address + Frame.CHUNK_LENGTH - Frame.MAX_LENGTH);
    }

    /** A chunk ends when it has no room for the longest frame and a link. */
    private void beginNewest() {
        newest.firstNumber = tail;
        tailAddress = newest.address;
        roomyUntil = newest.address + Frame.CHUNK_LENGTH - 2 * Frame.MAX_LENGTH - Frame.LINE;
    }

    private boolean extend() {
        Chunk chunk = unused == null ? new Chunk() : unused;
        Slot slot = chunk.slot == null ? pool.tryAcquireForRing(Frame.CHUNK_LENGTH) : chunk.slot;
        if (slot == null) {
            return false;
        }
        isOutOfReach = memory.positionOf(slot) == Segment.PRIVATE;
        if (isOutOfReach) {
            slot.release();
            return false;
        }
        unused = chunk.next;
        newest.next = clear(chunk, slot);
        return true;
    }

    /**
     * No old payload may pass for a stamp. The stores also fetch all the lines at once, and not one for each write. No
     * frame begins past the last offset. HotSpot does not unroll this loop by itself.
     */
    private Chunk clear(Chunk chunk, Slot slot) {
        chunk.slot = slot;
        chunk.address = slot.address();
        chunk.position = memory.positionOf(slot);
        chunk.next = null;
        long last = chunk.address + FrameCursor.LAST_OFFSET;
        for (long line = chunk.address; line <= last; line += 4 * Frame.LINE) {
            UnsafeApi.putInt(line + Frame.STAMP, 0);
            UnsafeApi.putInt(line + Frame.LINE + Frame.STAMP, 0);
            UnsafeApi.putInt(line + 2 * Frame.LINE + Frame.STAMP, 0);
            UnsafeApi.putInt(line + 3 * Frame.LINE + Frame.STAMP, 0);
        }
        return chunk;
    }
}
