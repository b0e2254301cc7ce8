package dev.gyre.internal.codec;

/** A submessage between a writer and a reader. The parser reuses each one, so it is valid only while handled. */
public abstract sealed class EntitySubmessage
        permits Data, Heartbeat, HeartbeatFrag, Gap, AckNack, NackFrag, RingNotice {
    private int readerId;
    private int writerId;

    EntitySubmessage() {}

    /** {@link EntityId#UNKNOWN} stands for every reader that is matched with the writer. */
    public final int readerId() {
        return readerId;
    }

    public final int writerId() {
        return writerId;
    }

    final void between(int readerOctets, int writerOctets) {
        readerId = Rtps.octets(readerOctets);
        writerId = Rtps.octets(writerOctets);
    }

    /** Reads the submessage's body, and returns whether it is valid by section 8.3.8. */
    abstract boolean read(SubmessageCursor cursor);
}
