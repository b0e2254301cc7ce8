package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * The slots that a ring's frames refer to. Each keeps a reference while its frame waits, and another while the reader has
 * a hold on it. References are counted only in the writer, where no reader's death can leave them wrong.
 */
final class LentSlots {
    private static final int FIRST_LENGTH = 2;

    /** A queue in the order of the frames' numbers. */
    private @Nullable Slot[] waiting = new Slot[FIRST_LENGTH];

    private long[] numbers = new long[FIRST_LENGTH];
    private int first;
    private int count;
    private long waitingBytes;

    /** By hold: the slot, and the value that the hold had for it. */
    private @Nullable Slot[] held = new Slot[FIRST_LENGTH];

    private long[] holds = new long[FIRST_LENGTH];
    private int heldCount;

    /** The slot of a frame before the head that is being read in place, and the number of that frame. */
    private @Nullable Slot pinned;

    private long pinnedNumber;

    /** The memory that the waiting slots pin. */
    long waitingBytes() {
        return waitingBytes;
    }

    boolean isEmpty() {
        return count == 0 && heldCount == 0 && pinned == null;
    }

    /** Makes room for {@link #add}, which so cannot fail after the frame is written. */
    void reserve() {
        if (count == waiting.length) {
            grow();
        }
    }

    void add(long number, Slot change) {
        change.retain();
        waiting[index(count)] = change;
        numbers[index(count++)] = number;
        waitingBytes += change.capacity();
    }

    /** The slot of a waiting frame, or null if that lends none. */
    @Nullable
    Slot find(long number) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (numbers[index(middle)] < number) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < count && numbers[index(low)] == number ? waiting[index(low)] : null;
    }

    /** Releases what is before the head and not held. The head must have been read, or the start moved, before
     * the frame that is being read was. */
    void release(long head, long reading, RingHeader header) {
        if (pinned != null && pinnedNumber != reading) {
            pinned.releaseAndWarm();
            pinned = null;
        }
        followHolds(header);
        while (count > 0 && numbers[first] < head) {
            Slot change = Objects.requireNonNull(waiting[first]);
            long number = numbers[first];
            waiting[first] = null;
            first = index(1);
            count--;
            waitingBytes -= change.capacity();
            if (number == reading) {
                pinned = change;
                pinnedNumber = number;
            } else {
                change.releaseAndWarm();
            }
        }
    }

    /** Passes on all its references. */
    void drainTo(List<Slot> slots) {
        Stream.concat(Stream.of(pinned), Stream.concat(Stream.of(waiting), Stream.of(held)))
                .filter(Objects::nonNull)
                .forEach(slots::add);
    }

    private void followHolds(RingHeader header) {
        int inUse = header.holdsInUse();
        if (inUse > holds.length) {
            held = Arrays.copyOf(held, BitUtil.findNextPositivePowerOfTwo(inUse));
            holds = Arrays.copyOf(holds, held.length);
        }
        for (int i = 0; i < inUse; i++) {
            long hold = header.hold(i);
            if (hold != holds[i]) {
                holds[i] = hold;
                replaceHeld(i, hold == 0 ? null : find(hold - 1));
            }
        }
    }

    private void replaceHeld(int index, @Nullable Slot change) {
        Slot before = held[index];
        held[index] = change;
        if (change != null) {
            change.retain();
            heldCount++;
        }
        if (before != null) {
            before.releaseAndWarm();
            heldCount--;
        }
    }

    private void grow() {
        @Nullable Slot[] moreWaiting = new Slot[2 * count];
        long[] moreNumbers = new long[2 * count];
        for (int i = 0; i < count; i++) {
            moreWaiting[i] = waiting[index(i)];
            moreNumbers[i] = numbers[index(i)];
        }
        waiting = moreWaiting;
        numbers = moreNumbers;
        first = 0;
    }

    private int index(int place) {
        return (first + place) & (waiting.length - 1);
    }
}
