package dev.gyre.internal.pool;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a pool's free blocks go back to the system: some when another size needs memory, and all that have
 * been idle. It learns from memory that is soon wanted again, so that a steady stream ends up making no system call.
 * One thread at a time reclaims, and another that would have does without. Times are in ticks, which are seconds.
 */
final class Reclaimer {
    /** A size that has not been used for longer than this has ended its burst. */
    static final int IDLE_TICKS = 3;

    /** A size that is in use keeps what its backlog needed for this long, since backlogs come again. */
    static final int BACKLOG_TICKS = 30;

    /** A stream may pause for this long between samples, and still be a steady one. */
    static final int MAX_PAUSE_TICKS = 60;

    /** Other sizes may have this much free while one grows. */
    private static final long MIN_ALLOWANCE = 1 << 20;

    /** An idle pool keeps this much, so that a rare small sample finds a slot. */
    private static final long IDLE_BYTES = 16 << 10;

    private static final int IDLE_SLOTS = 8;

    /** At least this part of the excess goes at once, since finding it takes as long as there are free slots. */
    private static final int EVICTION_DIVISOR = 16;

    private final AtomicBoolean isReclaiming = new AtomicBoolean();
    private final Blocks blocks;

    /** The most that has been in use at once. */
    private long peakBytes;

    /** What was taken from sizes that then needed it again. */
    private long missedBytes;

    Reclaimer(Blocks blocks) {
        this.blocks = blocks;
    }

    /** A size is about to grow. Other sizes give up as much, unless the stream is known to mix them. */
    void makeRoom(SizeClass growing, long length, int tick) {
        int pause = tick - growing.releasedTick;
        if (pause > MAX_PAUSE_TICKS) {
            growing.pauseTicks = 0;
            growing.evictedBytes = 0;
        } else {
            growing.pauseTicks = Math.max(growing.pauseTicks, pause);
        }
        if (length == 0 || !isReclaiming.compareAndSet(false, true)) {
            return;
        }
        try {
            long missed = Math.min(length, growing.evictedBytes);
            growing.evictedBytes -= missed;
            long spare = spareBytes(growing, false);
            peakBytes = Math.max(peakBytes, footprint() - spare + length);
            missedBytes = Math.min(missedBytes + missed, 2 * peakBytes);
            long excess = spare - MIN_ALLOWANCE - missedBytes;
            if (excess > 0) {
                evict(growing, Math.min(excess, Math.max(length, excess / EVICTION_DIVISOR)), false);
            }
        } finally {
            isReclaiming.set(false);
        }
    }

    /** The file is full, so other sizes give up all that they have free in it. */
    void makeRoomInFile(SizeClass growing) {
        if (isReclaiming.compareAndSet(false, true)) {
            try {
                evict(growing, Long.MAX_VALUE, true);
            } finally {
                isReclaiming.set(false);
            }
        }
    }

    /** Gives back what has been idle. While there is none it makes no garbage, and disturbs no other thread. */
    void trim(int tick) {
        if (!isReclaiming.compareAndSet(false, true)) {
            return;
        }
        try {
            long keptBytes = 0;
            int keptSlots = 0;
            @Nullable Block[] table = blocks.table();
            for (Block block : table) {
                if (block != null && block.isSpareSince(tick - ticksToKeep(block.sizeClass, tick))) {
                    if (keptBytes + block.length <= IDLE_BYTES && keptSlots + block.slots.length <= IDLE_SLOTS) {
                        keptBytes += block.length;
                        keptSlots += block.slots.length;
                    } else {
                        block.isChosen = true;
                    }
                }
            }
            long released = releaseChosen(table);
            if (released > 0) {
                missedBytes = Math.max(0, missedBytes - released);
                peakBytes = Math.min(peakBytes, footprint());
            }
        } finally {
            isReclaiming.set(false);
        }
    }

    /** The bytes of all blocks, in use or not. */
    long footprint() {
        long bytes = 0;
        for (Block block : blocks.table()) {
            bytes += block == null ? 0 : block.length;
        }
        return bytes;
    }

    long spareBytes(@Nullable SizeClass except, boolean isInFile) {
        long bytes = 0;
        for (Block block : blocks.table()) {
            bytes += block != null && isEvictable(block, except, isInFile) ? block.length : 0;
        }
        return bytes;
    }

    static boolean isIdle(SizeClass sizeClass, int tick) {
        return tick - sizeClass.releasedTick > idleTicks(sizeClass);
    }

    private static int idleTicks(SizeClass sizeClass) {
        return Math.max(IDLE_TICKS, 2 * sizeClass.pauseTicks + 1);
    }

    private static int ticksToKeep(SizeClass sizeClass, int tick) {
        return isIdle(sizeClass, tick) ? idleTicks(sizeClass) : Math.max(idleTicks(sizeClass), BACKLOG_TICKS);
    }

    private static boolean isEvictable(Block block, @Nullable SizeClass except, boolean isInFile) {
        return block.length > 0
                && !block.sizeClass.equals(except)
                && (!isInFile || block.sizeClass.isShared())
                && block.isSpare();
    }

    /** It takes the longest blocks, since the short ones save little and are mostly rings' and indexes'. */
    private void evict(SizeClass growing, long wanted, boolean isInFile) {
        @Nullable Block[] table = blocks.table();
        long chosen = 0;
        for (long minLength = 1 << 30; minLength > 0 && chosen < wanted; minLength >>= 3) {
            for (Block block : table) {
                if (chosen < wanted
                        && block != null
                        && !block.isChosen
                        && block.length >= minLength
                        && isEvictable(block, growing, isInFile)) {
                    block.isChosen = true;
                    block.sizeClass.evictedBytes += block.length;
                    chosen += block.length;
                }
            }
        }
        releaseChosen(table);
    }

    /** Gives back the chosen blocks that are still free, and returns their bytes. */
    private long releaseChosen(@Nullable Block[] table) {
        long released = 0;
        for (Block block : table) {
            if (block != null && block.isChosen) {
                if (block.inHand == 0) {
                    withdrawChosen(block.sizeClass, table);
                }
                if (block.isChosen) {
                    block.isChosen = false;
                    blocks.remove(block);
                    released += block.length;
                }
            }
        }
        return released;
    }

    /**
     * Takes the slots of a size's chosen blocks off its stack. A block with a slot in use is chosen no more. The other
     * slots are back before any system call is made, since a thread that found the stack empty would grow the pool.
     */
    private void withdrawChosen(SizeClass sizeClass, @Nullable Block[] table) {
        int top = sizeClass.popAll();
        for (int handle = top; handle != SlotPool.NO_HANDLE; handle = blocks.slot(handle).nextFree) {
            Block block = blocks.blockOf(blocks.slot(handle));
            block.inHand += block.isChosen ? 1 : 0;
        }
        for (Block block : table) {
            if (block != null
                    && block.sizeClass.equals(sizeClass)
                    && (block.inHand < Math.max(1, block.slots.length) || block.isKept)) {
                block.isChosen = false;
                block.inHand = 0;
            }
        }
        Slot first = null;
        Slot last = null;
        for (int handle = top; handle != SlotPool.NO_HANDLE; ) {
            Slot slot = blocks.slot(handle);
            handle = slot.nextFree;
            if (!blocks.blockOf(slot).isChosen) {
                if (last == null) {
                    first = slot;
                } else {
                    last.nextFree = slot.handle;
                }
                last = slot;
            }
        }
        if (first != null && last != null) {
            sizeClass.pushAll(first, last);
        }
    }
}
