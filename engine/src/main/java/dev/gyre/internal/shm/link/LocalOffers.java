package dev.gyre.internal.shm.link;

import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.LocalRing;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a participant's writers and its own readers meet, with no datagram. Either may come first. It is the agent's. */
final class LocalOffers {
    /** A ring on offer, and then the way by which its writer wakes its reader. */
    static final class Offer implements Wakeups.Remote {
        final LocalRing ring;

        private final ShmContext context;
        private final Pair pair;
        private final WriterState writer;
        private volatile @Nullable RingLink link;

        /** When the oldest change that waits for room in the ring was written. */
        private volatile long backlogSinceNs = Task.NEVER;

        Offer(ShmContext context, WriterState writer, int readerId, LocalRing ring) {
            this.context = context;
            this.writer = writer;
            this.pair = new Pair(writer.writerId, readerId);
            this.ring = ring;
        }

        /** For the writer. */
        void post() {
            context.agent.execute((Repeatable) () -> context.localOffers.add(this));
        }

        @Override
        public void wake(int requests) {
            if ((requests & Wakeups.NEWS) != 0) {
                context.onLocalNews();
            }
            RingLink reader = link;
            if (reader != null && requests != Wakeups.NEWS) {
                reader.onLocalFrame();
            }
        }

        /** For the writer. */
        void showBacklog(long sinceNs) {
            if (backlogSinceNs != sinceNs) {
                backlogSinceNs = sinceNs;
            }
            RingLink reader = link;
            if (reader != null && sinceNs != Task.NEVER) {
                reader.onLocalBacklog();
            }
        }

        /** For an application thread of the reader: has the writer fill the ring, and returns since when the rest waits. */
        long fetchBacklog(long nowNs) {
            if (backlogSinceNs != Task.NEVER) {
                writer.service.accept(nowNs);
            }
            return backlogSinceNs;
        }

        /** For the writer: has the agent drain the ring. */
        void ringDoorbell() {
            RingLink reader = link;
            if (reader != null) {
                context.agent.scheduler().wake(reader);
            }
        }

        @Override
        public void close() {
            context.agent.execute(() -> context.localOffers.offers.remove(pair, this));
        }
    }

    private record Pair(int writerId, int readerId) {}

    private final Map<Pair, Offer> offers = new HashMap<>();
    private final Map<Pair, RingLink> links = new HashMap<>();

    void add(int writerId, int readerId, RingLink link) {
        links.put(new Pair(writerId, readerId), link);
    }

    void remove(int writerId, int readerId) {
        links.remove(new Pair(writerId, readerId));
    }

    /** The ring that is on offer to a link, if there is one. It stays so until its writer ends it. */
    @Nullable
    Offer find(int writerId, int readerId, RingLink link) {
        Offer offer = offers.get(new Pair(writerId, readerId));
        if (offer != null) {
            offer.link = link;
        }
        return offer;
    }

    private void add(Offer offer) {
        offers.put(offer.pair, offer);
        RingLink link = links.get(offer.pair);
        if (link != null) {
            link.onLocalOffer();
        }
    }
}
