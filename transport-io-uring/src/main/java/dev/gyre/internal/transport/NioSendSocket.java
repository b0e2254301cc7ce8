package dev.gyre.internal.transport;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import org.agrona.CloseHelper;

/** A {@link SendSocket} of the JDK's. */
record NioSendSocket(DatagramChannel channel, NioMulticast multicast) implements SendSocket {
    @Override
    public void bufferLength(int bytes) {
        try {
            channel.setOption(StandardSocketOptions.SO_SNDBUF, bytes);
        } catch (IOException _) {
            // It is closed, or keeps the length that it had.
        }
    }

    @Override
    public void close() {
        CloseHelper.quietClose(channel);
    }
}
