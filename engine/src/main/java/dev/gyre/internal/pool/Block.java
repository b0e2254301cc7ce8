package dev.gyre.internal.pool;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The slots that one segment is cut into. Memory comes from the system and goes back to it a block at a time. */
final class Block {
    private static final Slot[] NO_SLOTS = {};

    final SizeClass sizeClass;
    final long length;

    /** How many of its slots will never be used again. */
    final AtomicInteger retired = new AtomicInteger();

    /** Empty until it has its memory. */
    volatile Slot[] slots = NO_SLOTS;

    @Nullable
    Segment segment;

    /** The application has asked for it, so it stays until the close. */
    volatile boolean isKept;

    /** Another process may still be reading one of its slots. */
    volatile boolean isForfeited;

    /** For the thread that is reclaiming: whether it is to go, and how many of its slots that thread has in hand. */
    boolean isChosen;

    int inHand;

    Block(SizeClass sizeClass, long length) {
        this.sizeClass = sizeClass;
        this.length = length;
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
