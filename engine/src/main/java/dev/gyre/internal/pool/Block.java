package dev.gyre.internal.pool;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The slots that one segment is cut into. Memory comes from the system and goes back to it a block at a time. */
final class Block {
    private static final VarHandle RETIRED = VarHandles.field(MethodHandles.lookup(), "retired", int.class);
    static final Slot[] NO_SLOTS = {};

    final SizeClass sizeClass;
    final long length;

    /** Empty before it has its memory, and after. */
    volatile Slot[] slots = NO_SLOTS;

    /** The application has asked for it, so it stays until the close. */
    volatile boolean isKept;

    /** Another process may still be reading one of its slots. */
    volatile boolean isForfeited;

    /** For the thread that is reclaiming: whether it is to go, and how many of its slots that thread has in hand. */
    boolean isChosen;

    int inHand;

    @SuppressWarnings("UnusedVariable") // Read through its VarHandle.
    private int retired;

    Block(SizeClass sizeClass, long length) {
        this.sizeClass = sizeClass;
        this.length = length;
    }

    /** Counts a slot that will never be used again, and returns whether it was the last. */
    boolean retireOne() {
        return (int) RETIRED.getAndAdd(this, 1) == slots.length - 1;
    }

    long freeBytes() {
        long bytes = 0;
        for (Slot slot : slots) {
            bytes += slot.isFree() ? Blocks.stride(sizeClass) : 0;
        }
        return bytes;
    }

    /** Whether it could be given back, as far as can be told while other threads use the pool. */
    boolean isSpare() {
        return isSpareSince(Integer.MAX_VALUE);
    }

    /** As {@link #isSpare}, if none of its slots has been in use since before a tick. */
    boolean isSpareSince(int tick) {
        Slot[] all = slots;
        if (isKept || isForfeited || all.length == 0) {
            return false;
        }
        for (Slot slot : all) {
            if (!slot.isFree() || slot.releasedTick >= tick) {
                return false;
            }
        }
        return true;
    }
}
