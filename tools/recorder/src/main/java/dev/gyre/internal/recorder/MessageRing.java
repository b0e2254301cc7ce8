package dev.gyre.internal.recorder;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gyre.recorder.BagException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A queue of messages in a fixed amount of memory off the heap. Each is a head and its payload in one piece. Where one
 * does not fit before the end of the memory, a channel id of 0 says that the next is at the start.
 */
final class MessageRing implements AutoCloseable {
    /** The payload is valid only during the call. */
    interface Handler {
        void onMessage(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload);
    }

    private static final int CHANNEL_OFFSET = 0;
    private static final int LENGTH_OFFSET = 4;
    private static final int SEQUENCE_OFFSET = 8;
    private static final int LOG_TIME_OFFSET = 16;
    private static final int PUBLISH_TIME_OFFSET = 24;
    private static final int HEAD_LENGTH = 32;

    private final UnsafeBuffer payload = new UnsafeBuffer(0, 0);
    private final Arena arena = Arena.ofShared();
    private final MemorySegment memory;
    private final long capacity;

    // Positions count bytes for ever, and lie in the memory modulo its capacity.
    private long oldest;
    private long end;

    MessageRing(long bytes) {
        capacity = bytes - bytes % Long.BYTES;
        try {
            memory = arena.allocate(capacity, Long.BYTES);
        } catch (OutOfMemoryError e) {
            throw new BagException("the system refuses %d MiB of memory for snapshots".formatted(bytes >> 20), e);
        }
    }

    long maxPayloadLength() {
        return capacity - HEAD_LENGTH;
    }

    /** Makes room by removing the oldest messages, which it shows to a handler. */
    void add(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer bytes, Handler onRemoved) {
        int size = sizeOf(bytes.capacity());
        long start = end % capacity + size <= capacity ? end : nextLap(end);
        while (oldest < end && start + size - oldest > capacity) {
            oldest = show(oldest, onRemoved);
        }
        if (oldest == end) {
            oldest = start;
        } else if (start != end) {
            memory.set(JAVA_INT, end % capacity + CHANNEL_OFFSET, 0);
        }
        long at = start % capacity;
        memory.set(JAVA_INT, at + CHANNEL_OFFSET, channelId);
        memory.set(JAVA_INT, at + LENGTH_OFFSET, bytes.capacity());
        memory.set(JAVA_LONG, at + SEQUENCE_OFFSET, sequence);
        memory.set(JAVA_LONG, at + LOG_TIME_OFFSET, logTimeNs);
        memory.set(JAVA_LONG, at + PUBLISH_TIME_OFFSET, publishTimeNs);
        payload.wrap(memory.address() + at + HEAD_LENGTH, bytes.capacity());
        payload.putBytes(0, bytes, 0, bytes.capacity());
        end = start + size;
    }

    /** Shows the messages in the order in which they were added. */
    void forEach(Handler handler) {
        for (long position = oldest; position < end; ) {
            position = show(position, handler);
        }
    }

    void clear() {
        oldest = end;
    }

    @Override
    public void close() {
        arena.close();
    }

    /** Returns the position of the next message. */
    private long show(long position, Handler handler) {
        long at = position % capacity;
        int channelId = memory.get(JAVA_INT, at + CHANNEL_OFFSET);
        if (channelId == 0) {
            return nextLap(position);
        }
        int length = memory.get(JAVA_INT, at + LENGTH_OFFSET);
        payload.wrap(memory.address() + at + HEAD_LENGTH, length);
        handler.onMessage(
                channelId,
                memory.get(JAVA_LONG, at + SEQUENCE_OFFSET),
                memory.get(JAVA_LONG, at + LOG_TIME_OFFSET),
                memory.get(JAVA_LONG, at + PUBLISH_TIME_OFFSET),
                payload);
        return position + sizeOf(length);
    }

    private long nextLap(long position) {
        return position - position % capacity + capacity;
    }

    private static int sizeOf(int payloadLength) {
        return BitUtil.align(HEAD_LENGTH + payloadLength, Long.BYTES);
    }
}
