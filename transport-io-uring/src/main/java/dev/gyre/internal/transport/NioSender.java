package dev.gyre.internal.transport;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BufferUtil;

/** Copies each datagram together and sends it by itself: an unconnected channel can neither gather nor batch. */
final class NioSender implements DatagramSender {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(DatagramBatch.MAX_DATAGRAM_LENGTH);
    private final long address = BufferUtil.address(bytes);
    private final DatagramChannel channel;
    private final AtomicLong errors;
    private boolean closed;

    NioSender(DatagramChannel channel, AtomicLong errors) {
        this.channel = channel;
        this.errors = errors;
    }

    @Override
    public int send(DatagramBatch batch) {
        if (closed || !channel.isOpen()) {
            throw new IllegalStateException("the sender is closed");
        }
        int done = 0;
        while (done < batch.size() && sendOrDrop(batch, done)) {
            done++;
        }
        return done;
    }

    @Override
    public void close() {
        closed = true;
    }

    private boolean sendOrDrop(DatagramBatch batch, int datagram) {
        int length = batch.length(datagram);
        if (length > bytes.capacity()) {
            errors.incrementAndGet();
            return true;
        }
        batch.gather(datagram, address);
        try {
            return channel.send(
                            bytes.clear().limit(length),
                            batch.destination(datagram).socketAddress())
                    == length;
        } catch (IOException e) {
            errors.incrementAndGet();
            return true;
        }
    }
}
