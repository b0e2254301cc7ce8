package dev.gyre.internal.ros2.testing;

import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramHandler;
import dev.gyre.internal.transport.DatagramSender;
import dev.gyre.internal.transport.SendSocket;
import dev.gyre.internal.transport.Transport;

/** Drops what is sent, and receives nothing. The endpoints of one participant reach each other through its own memory. */
final class NoSockets implements Transport, DatagramSender, SendSocket {
    /** Only announced, and nobody hears it. */
    static final int RECEIVE_BUFFER_LENGTH = 1 << 20;

    @Override
    public int poll(DatagramHandler handler, int limit) {
        return 0;
    }

    @Override
    public int send(DatagramBatch batch) {
        return batch.size();
    }

    @Override
    public void await(long timeoutNs) {}

    @Override
    public void wake() {}

    @Override
    public DatagramSender sender() {
        return this;
    }

    @Override
    public DatagramSender newSender() {
        return this;
    }

    @Override
    public SendSocket openSendSocket(int dscp) {
        return this;
    }

    @Override
    public void bufferLength(int bytes) {}

    @Override
    public void join(int interfaceIndex) {}

    @Override
    public void leave(int interfaceIndex) {}

    @Override
    public int receiveBufferLength() {
        return RECEIVE_BUFFER_LENGTH;
    }

    @Override
    public long sendErrors() {
        return 0;
    }

    @Override
    public long receiveDrops() {
        return 0;
    }

    @Override
    public void close() {}
}
