package dev.gyre.internal.protocol;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.runtime.Backoff;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.Borrower;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.SharedMemory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Moves a reader's match into shared memory and out again, on the agent's thread. The stream is either a ring's or the
 * datagrams', and the next sequence number passes from one to the other, so nothing is delivered twice or skipped.
 */
final class RingLink extends Task {
    private static final long RETRY_NS = 1_000_000;

    private final Backoff questions = new Backoff();
    private final AtomicBoolean wantsHeartbeat = new AtomicBoolean();
    private final WriterProxy proxy;
    private final RtpsReader reader;
    private final Intake intake;
    private final Match match;
    private @Nullable RingFeed feed;
    private DataPath path = DataPath.PENDING;
    private long token;
    private int shownPlace;
    private boolean isOpening;
    private boolean wasBroken;
    private boolean isClosed;

    /** Whether it has a claim on the intake, as it must for datagrams to be delivered. */
    private boolean hasClaim = true;

    /** The caller has made the first claim. */
    RingLink(WriterProxy proxy, Match match) {
        this.proxy = proxy;
        this.reader = proxy.reader;
        this.intake = reader.intake;
        this.match = match;
        reader.scheduler.runBy(this, 0);
    }

    boolean hasRing() {
        return feed != null;
    }

    /** For whoever has the intake. */
    void askForHeartbeat() {
        wantsHeartbeat.set(true);
        reader.scheduler.wake(this);
    }

    void onNotice(RingNotice notice, long nowNs) {
        DataPath writersPath = Notices.path(notice);
        if (feed != null) {
            feed.ring.header().onAwake();
            intake.activate();
        }
        if (!takesDatagrams(nowNs)) {
            if (writersPath == DataPath.PENDING && notice.token() != token) {
                send(DataPath.SHARED_MEMORY, token); // It is too full to finish the last ring, but it is there.
            }
            return;
        }
        if (Notices.isUdp(writersPath)) {
            moveTo(writersPath);
        } else if (writersPath == DataPath.PENDING && wasBroken) {
            refuse(DataPath.UDP_UNAVAILABLE, notice.token());
        } else if (writersPath == DataPath.PENDING && !isOpening) {
            reader.core.offload(new Opening(notice));
            isOpening = true;
        }
    }

    /** Whether there is no ring, or no longer: one that has ended is closed as soon as all of it is delivered. */
    boolean takesDatagrams(long nowNs) {
        RingFeed current = feed;
        if (current != null && (current.isBroken() || current.ring.header().isEnded())) {
            if (drain(current, nowNs) && !current.hasEntry()) {
                wasBroken = current.isBroken();
                detach(current);
                moveTo(DataPath.PENDING);
                reader.scheduler.runBy(proxy, nowNs);
            }
            reader.scheduler.runBy(this, nowNs + (current.isStalled() ? WriterProxy.STALLED_RETRY_NS : RETRY_NS));
        }
        return feed == null;
    }

    /** For a writer that has gone: delivers what is left, and returns false if that has to wait. */
    boolean finish(long nowNs) {
        RingFeed current = feed;
        if (current == null) {
            return true;
        }
        if (!drain(current, nowNs)
                || (current.isStalled() && reader.departed.mayWait(proxy, current.ring.waitingBytes()))) {
            return false;
        }
        long dropped = current.isStalled() ? current.abandon() : 0;
        if (dropped > 0) {
            proxy.sink.onRefused(dropped);
        }
        detach(current);
        return true;
    }

    /** The writer that had gone has come back. Call it under a claim. */
    void resume() {
        if (feed != null) {
            giveUpClaim();
        } else if (path == DataPath.SHARED_MEMORY) {
            moveTo(DataPath.PENDING);
            reader.scheduler.runBy(this, 0);
        }
    }

    /** Call it under a claim. It leaves one, as a match without a ring has. */
    void close() {
        isClosed = true;
        claim();
        if (feed != null) {
            detach(feed);
        }
        reader.scheduler.cancel(this);
    }

    @Override
    protected long run(long nowNs) {
        if (isClosed) {
            return NEVER;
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

    private void attach(Borrower ring, long offered, long position, RingLayout layout) {
        if (isClosed) {
            ring.close();
            return;
        }
        if (feed == null) {
            var opened = new RingFeed(proxy, match, ring, () -> reader.scheduler.wake(this));
            intake.add(opened);
            feed = opened;
            token = offered;
            proxy.resumeAt(opened.nextSn, opened.firstLiveSn);
            shownPlace = reader.shownRings.add(proxy.guid, RingLayout.lineOf(position), layout.capacity());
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
        reader.shownRings.remove(shownPlace);
        proxy.resumeAt(current.nextSn, current.firstLiveSn);
        proxy.onWriterEnded(current.ring.finalSampleSn());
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
        path = newPath;
        questions.restart();
        reader.paths.put(proxy.guid, newPath);
        if (Notices.isUdp(newPath)) {
            reader.core.onFallback();
        }
    }

    private void send(DataPath said, long ringToken) {
        Outbox outbox = reader.core.outbox();
        outbox.noticeToWriter(proxy.route, reader.readerId, proxy.guid, said, ringToken);
        outbox.flush();
    }

    /** Opens a ring that is on offer, off the agent's thread since that makes system calls. Each step can be repeated. */
    private final class Opening implements Repeatable {
        private final long offered;
        private final long position;
        private final RingLayout layout;
        private @Nullable Borrower ring;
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
                reader.core.execute(this::conclude);
                throw e;
            }
            reader.core.execute((Repeatable) this::conclude);
        }

        private @Nullable Borrower open() throws SharedMemory.Refusal {
            if (!layout.isValid()) {
                throw new SharedMemory.Refusal(DataPath.UDP_OTHER_VERSION);
            }
            PeerFile file = reader.core.sharedMemory().open(proxy.guid, position, layout.length());
            try {
                return Borrower.attach(file, layout, offered, reader.pool, reader.counters);
            } catch (OutOfMemoryError e) {
                file.close();
                throw e;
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
