package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.Slot;
import java.util.List;

/** Where a writer has one ring's header, and how the ring's reader reaches the writer's slots. */
public interface RingMemory {
    long headerAddress();

    /** What the reader is to call a slot's memory, or {@link Segment#PRIVATE} if it cannot reach it. */
    long positionOf(Slot slot);

    /** As {@link RingHeader#tryWithdraw}. */
    default boolean tryWithdraw(RingHeader ring, long token) {
        return ring.tryWithdraw(token);
    }

    /** Whether it is proved that no reader has the ring open. A reader that is only stopped still has. */
    boolean isDeserted();

    /** Frees the header, which no reader has open. */
    void release();

    /** The writer is closing while a reader may go on reading these slots. It gives up its references to them. */
    void leave(List<Slot> slots);

    /** A ring in a writer's file, for a reader in another participant. */
    record InFile(WriterFile file, Segment header) implements RingMemory {
        @Override
        public long headerAddress() {
            return header.address();
        }

        @Override
        public long positionOf(Slot slot) {
            return slot.filePosition;
        }

        @Override
        public boolean isDeserted() {
            return file.isDeserted(header);
        }

        @Override
        public void release() {
            file.releaseRing(header, RingHeader.LENGTH);
        }

        @Override
        public void leave(List<Slot> slots) {
            slots.forEach(Slot::forfeit);
        }
    }
}
