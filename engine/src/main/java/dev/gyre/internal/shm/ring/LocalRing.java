package dev.gyre.internal.shm.ring;

import dev.gyre.internal.pool.Slot;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A ring between two endpoints of one participant. Its positions are addresses, so it needs no file. They can be trusted,
 * since no builder can reach the memory of a ring. */
public final class LocalRing implements RingMemory, PeerFile {
    /** Any will do, since the offer does not pass through a datagram. */
    public static final long TOKEN = 1;

    private static final List<Slot> CLOSED = List.of();

    private enum Offer {
        OPEN,
        TAKEN,
        WITHDRAWN
    }

    /** It is settled here and not in the header, whose memory may be gone by the time that a reader comes. */
    private final AtomicReference<Offer> offer = new AtomicReference<>(Offer.OPEN);

    /** What the end that left first has left: the writer its slots, or the reader {@link #CLOSED}. */
    private final AtomicReference<@Nullable List<Slot>> left = new AtomicReference<>();

    private final Slot header;

    /** It takes over the reference to a slot with room for a {@link RingHeader}. */
    public LocalRing(Slot header) {
        this.header = header;
    }

    @Override
    public long headerAddress() {
        return header.address();
    }

    @Override
    public long positionOf(Slot slot) {
        return slot.address();
    }

    @Override
    public boolean tryWithdraw(RingHeader ring, long token) {
        return withdraw();
    }

    @Override
    public boolean isDeserted() {
        return left.get() != null;
    }

    @Override
    public void release() {
        header.release();
    }

    @Override
    public void leave(List<Slot> slots) {
        if (withdraw() || left.getAndSet(slots) != null) {
            releaseAll(slots);
        }
    }

    @Override
    public long ringAddress() {
        return header.address();
    }

    @Override
    public boolean tryAttach(RingHeader ring, long token) {
        return offer.compareAndSet(Offer.OPEN, Offer.TAKEN) && ring.tryAttach(token);
    }

    @Override
    public long address(long position, int length) {
        return position;
    }

    @Override
    public void close() {
        List<Slot> slots = left.getAndSet(CLOSED);
        if (slots != null) {
            releaseAll(slots);
        }
    }

    private boolean withdraw() {
        return offer.compareAndExchange(Offer.OPEN, Offer.WITHDRAWN) != Offer.TAKEN;
    }

    private void releaseAll(List<Slot> slots) {
        slots.forEach(Slot::release);
        release();
    }
}
