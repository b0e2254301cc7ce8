package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.Plane;
import java.util.concurrent.atomic.AtomicLong;

/** Bounds the memory of one plane's changes that have come in part or out of order, in all and for each peer. */
public final class ReassemblyBudget {
    private final AtomicLong used = new AtomicLong();
    private final Plane plane;
    private final long maxBytes;
    private final long maxBytesPerPeer;

    public ReassemblyBudget(Plane plane, long maxBytes, long maxBytesPerPeer) {
        this.plane = plane;
        this.maxBytes = maxBytes;
        this.maxBytesPerPeer = maxBytesPerPeer;
    }

    public Plane plane() {
        return plane;
    }

    /** Changes that wait for an earlier one get only half, or they could keep out the one that they wait for. */
    boolean hasRoom(Peer peer, long bytes, boolean waitsForAnother) {
        int shift = waitsForAnother ? 1 : 0;
        return used.get() + bytes <= maxBytes >> shift
                && peer.reassemblyBytes(plane).get() + bytes <= maxBytesPerPeer >> shift;
    }

    void charge(Peer peer, long bytes) {
        used.addAndGet(bytes);
        peer.reassemblyBytes(plane).addAndGet(bytes);
    }
}
