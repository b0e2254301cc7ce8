package dev.gyre.internal.pool;

/** Reckons how much room a pool has in its writer's file. What the pool has free there counts as room. */
final class FileSpace {
    /** For a ring's first pages, and so that a match does not return only to leave again. */
    private static final long MARGIN = 64 << 10;

    /** A pool that has this part of its budget may be held back by it. */
    private static final int SCARCE_DIVISOR = 8;

    private final Blocks blocks;
    private final Reclaimer reclaimer;
    private volatile long budget = Long.MAX_VALUE;

    FileSpace(Blocks blocks, Reclaimer reclaimer) {
        this.blocks = blocks;
        this.reclaimer = reclaimer;
    }

    /** What the pool has in the file and what the file system had left, at the last measurement. */
    long budget() {
        return budget;
    }

    void measure() {
        long inFile = bytesInFile();
        budget = Math.min(blocks.availableInFile(), Long.MAX_VALUE - inFile) + inFile;
    }

    /** A pool that its budget holds back does not grow, and so would never see that others have made room. */
    void measureIfScarce() {
        if (bytesInFile() >= budget / SCARCE_DIVISOR) {
            measure();
        }
    }

    /** Whether another slot would fit, if the other classes gave up what they have free. */
    boolean couldHoldOneMore(SizeClass sizeClass) {
        return blocks.availableInFile() >= sizeClass.capacity() - reclaimer.spareBytes(sizeClass, true);
    }

    /** Whether two payloads of this capacity would fit, beside all that are in private memory for want of space. */
    boolean hasRoomToSpare(int capacity) {
        long wanted = 2L * capacity + MARGIN - reclaimer.spareBytes(null, true);
        for (Block block : blocks.table()) {
            if (block == null || block.sizeClass.exposure() != Exposure.BUILDERS) {
                continue;
            }
            if (!block.sizeClass.isShared()) {
                wanted += block.length - block.freeBytes();
            } else if (block.isKept && block.sizeClass.capacity() >= capacity) {
                wanted -= block.freeBytes();
            }
        }
        return blocks.availableInFile() >= wanted;
    }

    private long bytesInFile() {
        long bytes = 0;
        for (Block block : blocks.table()) {
            bytes += block != null && block.sizeClass.isShared() ? block.length : 0;
        }
        return bytes;
    }
}
