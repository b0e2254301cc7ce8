package dev.gyre.internal.shm.ring;

import org.agrona.UnsafeApi;

/** A reader's position among a ring's frames. It stays within a chunk whatever the frames say. */
final class FrameCursor {
    /** Any frame from here fits its chunk, with a link after it. */
    static final int LAST_OFFSET = Frame.CHUNK_LENGTH - Frame.MAX_LENGTH - Frame.LINE;

    long number;
    long address;

    long chunkPosition;
    long chunkAddress;

    boolean isPublished() {
        return UnsafeApi.getIntAcquire(null, address + Frame.STAMP) == Frame.stamp(number);
    }

    /** Whether a frame could begin at a later address. */
    boolean isInChunk(long frame) {
        return frame - chunkAddress <= LAST_OFFSET;
    }

    /** As {@link RingHeader} has it. */
    long place() {
        return chunkPosition + ((address - chunkAddress) >> Frame.LINE_SHIFT);
    }

    /** Returns false, and stays where it is, if the place is not one that a frame can have. */
    boolean moveTo(PeerFile file, long newNumber, long place) {
        long position = place & -Frame.LINE;
        long offset = (place - position) * Frame.LINE;
        long chunk = position < 0 || position > Long.MAX_VALUE / 2 || offset > LAST_OFFSET
                ? PeerFile.OUT_OF_BOUNDS
                : file.address(position, Frame.CHUNK_LENGTH);
        if (chunk == PeerFile.OUT_OF_BOUNDS) {
            return false;
        }
        chunkPosition = position;
        chunkAddress = chunk;
        address = chunk + offset;
        number = newNumber;
        return true;
    }

    void moveTo(FrameCursor other) {
        chunkPosition = other.chunkPosition;
        chunkAddress = other.chunkAddress;
        address = other.address;
        number = other.number;
    }

    /** Moves past a published frame. Returns false, and stays where it is, if what follows that is out of bounds. */
    boolean advance(PeerFile file) {
        int type = UnsafeApi.getInt(address + Frame.TYPE);
        long end = address + Frame.length(type);
        if ((type & Frame.LAST_IN_CHUNK) != 0) {
            return moveTo(file, number + 1, UnsafeApi.getLong(end));
        }
        if (!isInChunk(end)) {
            return false;
        }
        address = end;
        number++;
        return true;
    }
}
