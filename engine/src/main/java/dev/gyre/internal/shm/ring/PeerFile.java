package dev.gyre.internal.shm.ring;

/** A writer's file, as one reader has it open. Until the close, the writer takes back nothing that it has lent. */
public interface PeerFile {
    long OUT_OF_BOUNDS = 0;

    /** The only part that can be written to. After the close it can still be read, but holds nonsense. */
    long ringAddress();

    /** As {@link RingHeader#tryAttach}. */
    default boolean tryAttach(RingHeader ring, long token) {
        return ring.tryAttach(token);
    }

    /** Where a range can be read, or {@link #OUT_OF_BOUNDS}. For one thread at a time. No read of it ever crashes. */
    long address(long position, int length);

    /** Whether the writer's process is known to have ended. */
    default boolean isWriterGone() {
        return false;
    }

    void close();
}
