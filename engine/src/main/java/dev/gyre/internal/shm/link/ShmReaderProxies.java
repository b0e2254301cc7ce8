package dev.gyre.internal.shm.link;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.RingNotices;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.RingProducer;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A writer's readers in shared memory, and the rings of those that have left but may still hold its samples. */
public final class ShmReaderProxies {
    private static final long RECLAIM_INTERVAL_NS = 250_000_000;

    final WriterState writer;
    final RingOpener opener;

    /** Counts a change that is leaving a ring, unless the history still has it. */
    final Consumer<Slot> countIfReplaced;

    private final ShmContext context;
    private final Consumer<Slot> restore;
    private final List<ShmReaderProxy> readers = new ArrayList<>(1);
    private final List<RingProducer> ended = new ArrayList<>();
    private final @Nullable WriterFile file;
    private final BiConsumer<ShmReaderProxy, Outbox> onFallback;
    private long reclaimNs;
    private boolean haveChanged;
    private long lastReplacedSn;

    /** A reader that cannot go on sharing is passed to the consumer. */
    public ShmReaderProxies(
            ShmContext context,
            WriterState writer,
            @Nullable WriterFile file,
            BiConsumer<ShmReaderProxy, Outbox> onFallback) {
        this.context = context;
        this.writer = writer;
        this.file = file;
        this.opener = new RingOpener(context, writer, file);
        this.restore = writer.history::restore;
        this.countIfReplaced =
                change -> onReplaced(writer.history.contains(change.sequenceNumber) ? 0 : change.sequenceNumber);
        this.onFallback = onFallback;
    }

    /** Returns false if the reader is not to be offered a ring. One that is matched already only changes its route. */
    public boolean match(Match match) {
        ShmReaderProxy reader = get(match.guid().high(), match.guid().low());
        if (reader != null) {
            reader.match = match;
        } else if (opener.canReach(match)) {
            add(new ShmReaderProxy(this, match));
        } else {
            return false;
        }
        return true;
    }

    /** Offers a ring to a reader that is on UDP, where it has had all up to a change. */
    public void takeOver(Match match, long firstSn, long deliveredSn) {
        add(new ShmReaderProxy(this, match, firstSn, deliveredSn));
    }

    private void add(ShmReaderProxy reader) {
        readers.add(reader);
        try {
            reader.tryOpen();
        } catch (OutOfMemoryError _) {
            // The reader has been added, and each service tries again.
        }
    }

    public void unmatch(Guid guid) {
        ShmReaderProxy reader = get(guid.high(), guid.low());
        if (reader != null) {
            writer.counters.addAsOwner(Counter.SAMPLES_ABANDONED, reader.countUndelivered());
            remove(reader);
        }
    }

    /** As {@link ShmReaderProxy#forward}, for all. */
    public void forward(Outbox outbox) {
        readers.forEach(reader -> reader.forward(outbox));
    }

    public void close() {
        readers.forEach(ShmReaderProxy::onWriterClosing);
        List.copyOf(readers).forEach(reader -> unmatch(reader.match.guid()));
        ended.forEach(RingProducer::leave);
        ended.clear();
        if (file != null) {
            file.unlink();
        }
    }

    @Nullable
    public ShmReaderProxy get(long guidHigh, long guidLow) {
        for (int i = 0; i < readers.size(); i++) {
            Guid guid = readers.get(i).match.guid();
            if (guid.high() == guidHigh && guid.low() == guidLow) {
                return readers.get(i);
            }
        }
        return null;
    }

    public int countReady() {
        int ready = 0;
        for (int i = 0; i < readers.size(); i++) {
            ready += readers.get(i).isReady ? 1 : 0;
        }
        return ready;
    }

    /** Whether a reader has become ready, or has gone, since this was last asked. */
    public boolean takeChanged() {
        boolean had = haveChanged;
        haveChanged = false;
        return had;
    }

    public int count() {
        return readers.size();
    }

    ShmReaderProxy get(int index) {
        return readers.get(index);
    }

    /** As {@link ShmReaderProxy#onAddedDirectly}, for all. */
    void onAddedDirectly(long lastNs, boolean mustWake) {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).onAddedDirectly(lastNs, mustWake);
        }
    }

    /** Whether a batch would take too much of some ring if it grew any longer. */
    public boolean isBatchLong() {
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).isBatchLong()) {
                return true;
            }
        }
        return false;
    }

    /** The application has written. Returns whether there are readers, and this has left nothing to do for any. */
    public boolean push(long nowNs) {
        int count = readers.size();
        for (int i = 0; i < count; i++) {
            readers.get(i).push(nowNs);
        }
        boolean isQuiet = count > 0;
        for (int i = 0; i < count; i++) {
            isQuiet &= readers.get(i).afterWrite(nowNs);
        }
        return isQuiet;
    }

    /** Copies into the history what only the rings hold and a reliable reader lacks, for whatever needs it there. */
    public void restoreHistory() {
        if (!writer.history.hasUnstored()) {
            return;
        }
        collect();
        ShmReaderProxy slowest = null;
        for (int i = 0; i < readers.size(); i++) {
            ShmReaderProxy reader = readers.get(i);
            if (reader.match.isReliable() && (slowest == null || reader.acknowledgedSn < slowest.acknowledgedSn)) {
                slowest = reader;
            }
        }
        if (slowest != null) {
            slowest.forEachWaiting(slowest.acknowledgedSn, restore);
        }
        writer.history.onRestored();
    }

    /** A change has made way in a ring. It counts once, however many rings it leaves. */
    void onReplaced(long sequenceNumber) {
        if (sequenceNumber > lastReplacedSn) {
            lastReplacedSn = sequenceNumber;
            writer.counters.addAsOwner(Counter.SAMPLES_REPLACED, 1);
        }
    }

    DataPath fallback() {
        return opener.fallback();
    }

    void onEnded(RingProducer ring) {
        ended.add(ring);
        reclaimNs = 0;
    }

    public void oweHeartbeats(boolean assertsLiveliness) {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).oweHeartbeat(assertsLiveliness);
        }
    }

    public void collect() {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).collect();
        }
    }

    /** Does all that is due, and returns the next deadline. */
    public long service(Outbox outbox, boolean isUrgent, long nowNs) {
        writer.awaitedSn = isUrgent ? writer.releasedSn : writer.awaitedSn;
        long deadlineNs = Task.NEVER;
        for (int i = readers.size() - 1; i >= 0; i--) {
            ShmReaderProxy reader = readers.get(i);
            deadlineNs = Math.min(deadlineNs, reader.service(outbox, isUrgent, nowNs));
            if (reader.path != reader.publishedPath || reader.isDead) {
                onChanged(reader, outbox);
            }
        }
        return ended.isEmpty() ? deadlineNs : Math.min(deadlineNs, reclaim(nowNs));
    }

    public long deliveredSn() {
        long delivered = Long.MAX_VALUE;
        for (int i = 0; i < readers.size(); i++) {
            delivered = Math.min(delivered, readers.get(i).deliveredSn());
        }
        return delivered;
    }

    /** Up to where every change is in each reader's ring, or has been. */
    public long securedSn() {
        long secured = Long.MAX_VALUE;
        for (int i = 0; i < readers.size(); i++) {
            secured = Math.min(secured, readers.get(i).nextSn - 1);
        }
        return secured;
    }

    private void onChanged(ShmReaderProxy reader, Outbox outbox) {
        haveChanged = true;
        if (writer.paths.put(reader.match.guid(), reader.path) == DataPath.UDP_NO_SPACE) {
            context.onFallback(); // It is one no more.
        }
        reader.publishedPath = reader.path;
        showCount();
        if (reader.isDead) {
            unmatch(reader.match.guid());
        } else if (RingNotices.isUdp(reader.path)) {
            restoreHistory();
            reader.forward(outbox);
            remove(reader);
            outbox.noticeToReader(reader.match, writer.writerId, reader.path, 0, 0, 0);
            onFallback.accept(reader, outbox);
        }
    }

    private void remove(ShmReaderProxy reader) {
        readers.remove(reader);
        showCount();
        reader.endRing();
    }

    private void showCount() {
        int shared = 0;
        for (int i = 0; i < readers.size(); i++) {
            shared += readers.get(i).path == DataPath.SHARED_MEMORY ? 1 : 0;
        }
        writer.counters.record().set(Gauge.SHARED, shared);
    }

    private long reclaim(long nowNs) {
        if (nowNs >= reclaimNs) {
            reclaimNs = nowNs + RECLAIM_INTERVAL_NS;
            for (int i = ended.size() - 1; i >= 0; i--) {
                if (ended.get(i).tryFree()) {
                    ended.remove(i);
                }
            }
        }
        return reclaimNs;
    }
}
