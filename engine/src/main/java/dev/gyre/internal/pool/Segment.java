package dev.gyre.internal.pool;

/**
 * The start of some memory, on a cache line.
 *
 * @param filePosition where other processes find it, or {@link #PRIVATE}
 */
public record Segment(long address, long filePosition) {
    public static final long PRIVATE = -1;

    Segment at(long offset) {
        return new Segment(address + offset, filePosition == PRIVATE ? PRIVATE : filePosition + offset);
    }
}
