package dev.gyre.internal.rtps.wire;

/** A stream of changes that can go back to where a full socket stopped it. */
public interface Pusher {
    /** The socket had no room for a datagram that began with this push. */
    void onUnsent(long sequenceNumber, long step);
}
