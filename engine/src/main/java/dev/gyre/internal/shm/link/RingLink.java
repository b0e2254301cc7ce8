package dev.gyre.internal.shm.link;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.wire.RingNotices;
import dev.gyre.internal.runtime.Backoff;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.LocalRing;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.RingConsumer;
import dev.gyre.internal.shm.ring.RingHeader;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.SharedMemory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Moves a reader's match into shared memory and out again, on the agent's thread. The stream is either a ring's or the
 * datagrams', and the next sequence number passes from one to the other, so nothing is delivered twice or skipped.
 */
public final class RingLink extends Task {
    private static final long RETRY_NS = 1_000_000;

    private final Backoff questions = new Backoff(ShmContext.FIRST_REPEAT_NS);
    private final AtomicBoolean wantsHeartbeat = new AtomicBoolean();
    private final ReaderState reader;
    private final Intake intake;
    private final ShmContext context;
    private final Scheduler scheduler;
    private final Match match;
    private final ChangeSink sink;
    private final DatagramStream datagrams;
    private final boolean isLocal;

    private @Nullable RingFeed feed;
    private LocalOffers.@Nullable Offer localOffer;

    /** A ring can be attached to only once, so it is kept here while the rest of that may still run out of heap. */
    private @Nullable RingConsumer localRing;

    private DataPath path = DataPath.PENDING;
    private long token;
    private int shownPlace;
    private boolean isOpening;
    private boolean wasBroken;
    private boolean isClosed;

    /** Whether it has a claim on the intake, as it must for datagrams to be delivered. */
    private boolean hasClaim = true;

    /** The caller has made the first claim. */
    public RingLink(ReaderState reader, Match match, ChangeSink sink, DatagramStream datagrams) {
        this.reader = reader;
        this.intake = reader.intake;
        this.context = intake.context;
        this.scheduler = context.agent.scheduler();
        this.match = match;
        this.sink = sink;
        this.datagrams = datagrams;
        this.isLocal = context.agent.isLocal(match.guid());
    }

    /** Begins to look for a ring, once nothing else can fail in making the match. */
    public void start() {
        if (isLocal) {
            context.localOffers.add(match.guid().entityId(), reader.readerId, this);
        }
        scheduler.runBy(this, 0);
        onLocalOffer();
    }

    public boolean hasRing() {
        return feed != null;
    }

    /** Whether it has yet to learn if the match has a ring. */
    public boolean isPending() {
        return path == DataPath.PENDING;
    }

    /** For whoever has the intake. */
    public void askForHeartbeat() {
        wantsHeartbeat.set(true);
        scheduler.wake(this);
    }

    public void onNotice(RingNotice notice, long nowNs) {
        DataPath writersPath = RingNotices.path(notice);
        if (feed != null) {
            intake.onDoorbell(nowNs);
        }
        if (!takesDatagrams(nowNs)) {
            if (writersPath == DataPath.PENDING && notice.token() != token) {
                send(DataPath.SHARED_MEMORY, token); // It is too full to finish the last ring, but it is there.
            }
            return;
        }
        if (RingNotices.isUdp(writersPath)) {
            boolean wasPending = isPending();
            moveTo(writersPath);
            if (wasPending) {
                datagrams.onWithoutRing(nowNs);
            }
        } else if (writersPath == DataPath.PENDING && wasBroken) {
            refuse(DataPath.UDP_UNAVAILABLE, notice.token());
        } else if (writersPath == DataPath.PENDING && !isOpening && !isLocal) {
            context.offload(new Opening(notice));
            isOpening = true;
        }
    }

    /** Whether there is no ring, or no longer: one that has ended is closed as soon as all of it is delivered. */
    public boolean takesDatagrams(long nowNs) {
        RingFeed current = feed;
        if (current != null && (current.isBroken() || current.ring.header().isEnded())) {
            if (drain(current, nowNs) && !current.peek()) {
                wasBroken = current.isBroken();
                detach(current);
                moveTo(DataPath.PENDING);
                datagrams.onWithoutRing(nowNs);
            }
            scheduler.runBy(this, nowNs + (current.isStalled() ? Intake.STALLED_RETRY_NS : RETRY_NS));
        }
        return feed == null;
    }

    /** For a writer that has gone: delivers what is left, and returns false if that has to wait. */
    public boolean finish(long nowNs) {
        RingFeed current = feed;
        if (current == null) {
            return true;
        }
        if (!drain(current, nowNs) || (current.isStalled() && datagrams.mayWait(current.ring.waitingBytes()))) {
            return false;
        }
        long dropped = current.isStalled() ? current.abandon() : 0;
        if (dropped > 0) {
            sink.onRefused(dropped);
        }
        detach(current);
        return true;
    }

    /** The writer that had gone has come back. */
    public void resume() {
        assert intake.isClaimed();
        if (feed != null) {
            giveUpClaim();
        } else if (path == DataPath.SHARED_MEMORY) {
            moveTo(DataPath.PENDING);
            scheduler.runBy(this, 0);
        }
    }

    /** Detaches the ring. Keeps this match's claim, which the reader releases when it forgets the writer. */
    public void close() {
        assert intake.isClaimed();
        if (isLocal) {
            context.localOffers.remove(match.guid().entityId(), reader.readerId);
        }
        isClosed = true;
        claim();
        if (feed != null) {
            detach(feed);
        } else if (localRing != null) {
            localRing.close();
        }
        scheduler.cancel(this);
    }

    @Override
    protected long run(long nowNs) {
        if (isClosed) {
            return NEVER;
        }
        if (isLocal) {
            onLocalOffer();
            intake.onDoorbell(nowNs);
        }
        if (!takesDatagrams(nowNs)) {
            if (wantsHeartbeat.getAndSet(false)) {
                send(DataPath.SHARED_MEMORY, token);
            }
            return NEVER;
        }
        if (path == DataPath.PENDING && questions.take(nowNs)) {
            send(DataPath.PENDING, 0);
        }
        return path == DataPath.PENDING ? questions.dueNs() : NEVER;
    }

    /** For the agent: attaches to the ring that a writer of this participant has on offer, if it can. */
    public void onLocalOffer() {
        if (localRing == null && isLocal && takesDatagrams(context.agent.nowNs()) && !wasBroken) {
            LocalOffers.Offer offer = context.localOffers.find(match.guid().entityId(), reader.readerId, this);
            localOffer = offer;
            localRing = offer == null
                    ? null
                    : RingConsumer.attach(offer.ring, LocalRing.TOKEN, reader.pool, reader.counters);
        }
        if (localRing != null) {
            attach(localRing, LocalRing.TOKEN, 0, new RingLayout(0));
            localRing = null;
        }
    }

    /** For a writer of this participant, which has changes that its ring has no room for. */
    void onLocalBacklog() {
        intake.onBacklog();
    }

    /** For a writer of this participant, which has added a frame that the reader asked to be woken for. */
    void onLocalFrame() {
        intake.wakeAgentIfNeeded();
        intake.changed().raise();
    }

    /** An observer cannot look into a local ring, which is shown with no position and no capacity. */
    private void attach(RingConsumer ring, long offered, long position, RingLayout layout) {
        if (isClosed) {
            ring.close();
            return;
        }
        if (feed == null) {
            var opened = new RingFeed(reader, match, sink, datagrams, ring, localOffer, () -> scheduler.wake(this));
            intake.add(opened);
            feed = opened;
            token = offered;
            datagrams.resumeAt(opened.nextSn, opened.firstLiveSn);
            shownPlace = reader.shownRings.add(match.guid(), RingLayout.lineOf(position), layout.capacity());
        }
        moveTo(DataPath.SHARED_MEMORY);
        giveUpClaim();
        askForHeartbeat();
    }

    private void refuse(DataPath reason, long offered) {
        if (!isClosed) {
            moveTo(reason);
            send(reason, offered);
        }
    }

    /** Returns false if an application thread is in the way. */
    private boolean drain(RingFeed current, long nowNs) {
        claim();
        return intake.drainToEnd(current, nowNs);
    }

    private void detach(RingFeed current) {
        intake.remove(current);
        feed = null;
        localRing = null;
        reader.shownRings.remove(shownPlace);
        datagrams.resumeAt(current.nextSn, current.firstLiveSn);
        datagrams.onWriterEnded(current.ring.finalSampleSn());
        current.close();
    }

    private void claim() {
        if (!hasClaim) {
            hasClaim = true;
            intake.claimForDatagrams();
        }
    }

    private void giveUpClaim() {
        if (hasClaim) {
            hasClaim = false;
            intake.releaseFromDatagrams();
        }
    }

    private void moveTo(DataPath newPath) {
        boolean wasOnUdp = RingNotices.isUdp(path);
        path = newPath;
        questions.restart();
        reader.paths.put(match.guid(), newPath);
        if (wasOnUdp || RingNotices.isUdp(newPath)) {
            context.onFallback();
        }
    }

    private void send(DataPath said, long ringToken) {
        context.agent.outbox().noticeToWriter(datagrams.route(), reader.readerId, match.guid(), said, ringToken);
        context.agent.flushSoon();
    }

    /** Opens a ring that is on offer, off the agent's thread since that makes system calls. Each step can be repeated. */
    private final class Opening implements Repeatable {
        private final long offered;
        private final long position;
        private final RingLayout layout;
        private @Nullable RingConsumer ring;
        private @Nullable DataPath refusal;

        Opening(RingNotice offer) {
            offered = offer.token();
            position = RingLayout.positionOf(offer.line());
            layout = new RingLayout(offer.capacity());
        }

        @Override
        public void run() {
            try {
                ring = ring == null ? open() : ring;
            } catch (SharedMemory.Refusal e) {
                refusal = e.path();
            } catch (RuntimeException e) {
                context.agent.execute(this::conclude);
                throw e;
            }
            context.agent.execute((Repeatable) this::conclude);
        }

        private @Nullable RingConsumer open() throws SharedMemory.Refusal {
            if (!layout.isValid()) {
                throw new SharedMemory.Refusal(DataPath.UDP_OTHER_VERSION);
            }
            PeerFile file = context.memory().open(match.guid(), position, RingHeader.LENGTH);
            RingConsumer attached = null;
            try {
                attached = RingConsumer.attach(file, offered, reader.pool, reader.counters);
                return attached;
            } finally {
                if (attached == null) {
                    file.close();
                }
            }
        }

        private void conclude() {
            isOpening = false;
            if (ring != null) {
                attach(ring, offered, position, layout);
            } else if (refusal != null) {
                refuse(refusal, offered);
            }
        }
    }
}
