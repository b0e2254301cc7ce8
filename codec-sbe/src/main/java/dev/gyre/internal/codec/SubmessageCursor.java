package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/** Reads through one submessage, in its byte order. Callers check {@link #has} first. */
final class SubmessageCursor {
    private final UnsafeBuffer swapped = new UnsafeBuffer(new byte[Block.MAX_LENGTH]);

    DirectBuffer buffer = swapped;
    ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    int position;
    int limit;
    private int flags;

    void wrap(DirectBuffer buffer, int position, int limit, int flags) {
        this.buffer = buffer;
        this.position = position;
        this.limit = limit;
        this.flags = flags;
        order = hasFlag(Rtps.ENDIANNESS_FLAG) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    boolean hasFlag(int flag) {
        return (flags & flag) != 0;
    }

    boolean has(long length) {
        return length <= limit - position;
    }

    /**
     * Shows the next block through a flyweight, until the next call, or returns false if the submessage ends first. A
     * big-endian block is swapped in a copy, because the other agent may yet have to parse the same datagram.
     */
    boolean next(Block block, MessageDecoderFlyweight flyweight) {
        if (!has(block.length)) {
            return false;
        }
        if (order == ByteOrder.LITTLE_ENDIAN) {
            flyweight.wrap(buffer, position, block.length, 0);
        } else {
            swapped.putBytes(0, buffer, position, block.length);
            block.swap(swapped, 0);
            flyweight.wrap(swapped, 0, block.length, 0);
        }
        position += block.length;
        return true;
    }

    int nextInt() {
        int value = buffer.getInt(position, order);
        position += Integer.BYTES;
        return value;
    }
}
