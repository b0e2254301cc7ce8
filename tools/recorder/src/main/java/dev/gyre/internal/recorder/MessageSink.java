package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Channel;
import org.agrona.DirectBuffer;

/** What the recorder writes to: a bag, or the memory in which messages wait for a snapshot. */
interface MessageSink {
    /** Returns its id. They count from 1. */
    int add(Channel channel);

    /** The longest payload that it takes. */
    int maxPayloadLength();

    void write(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload);
}
