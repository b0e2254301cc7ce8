package dev.gyre.internal.recorder.mcap;

import org.agrona.DirectBuffer;

/** Goes through the messages of one file. Its methods are as in {@link dev.gyre.recorder.BagCursor}. */
public interface MessageReader extends AutoCloseable {
    boolean next();

    int channelId();

    long sequence();

    long logTimeNs();

    long publishTimeNs();

    DirectBuffer payload();

    /** Where the message is, for an error: {@code byte 120}, or {@code row 7}. */
    String place();

    @Override
    void close();
}
