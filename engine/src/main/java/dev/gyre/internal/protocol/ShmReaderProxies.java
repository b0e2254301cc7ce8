package dev.gyre.internal.protocol;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.Lender;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A writer's readers in shared memory, and the rings of those that have left but may still hold its samples. */
final class ShmReaderProxies {
    private static final long RECLAIM_INTERVAL_NS = 250_000_000;

    private final List<ShmReaderProxy> readers = new ArrayList<>();
    private final List<Lender> ended = new ArrayList<>();
    private final WriterState writer;
    private final @Nullable WriterFile file;
    private final BiConsumer<ShmReaderProxy, Outbox> onFallback;
    private long reclaimNs;
    private boolean haveChanged;

    /** A reader that cannot go on sharing is passed to the consumer. */
    ShmReaderProxies(WriterState writer, @Nullable WriterFile file, BiConsumer<ShmReaderProxy, Outbox> onFallback) {
        this.writer = writer;
        this.file = file;
        this.onFallback = onFallback;
    }

    /** Returns false if the reader is not to be offered a ring. One that is matched already only changes its route. */
    boolean match(Match match) {
        ShmReaderProxy reader = get(match.guid().high(), match.guid().low());
        if (reader != null) {
            reader.match = match;
        } else if (file != null && match.mayShare()) {
            readers.add(new ShmReaderProxy(writer, match, file, ended::add));
        } else {
            return false;
        }
        return true;
    }

    void unmatch(Guid guid) {
        ShmReaderProxy reader = get(guid.high(), guid.low());
        if (reader != null) {
            writer.counters.addAsOwner(Counter.SAMPLES_ABANDONED, reader.countUndelivered());
            remove(reader);
        }
    }

    /** As {@link ShmReaderProxy#forward}, for all. */
    void forward(Outbox outbox) {
        readers.forEach(reader -> reader.forward(outbox));
    }

    void close() {
        readers.forEach(ShmReaderProxy::onWriterClosing);
        List.copyOf(readers).forEach(reader -> unmatch(reader.match.guid()));
        ended.forEach(Lender::forfeit);
        ended.clear();
        if (file != null) {
            file.unlink();
        }
    }

    @Nullable
    ShmReaderProxy get(long guidHigh, long guidLow) {
        for (int i = 0; i < readers.size(); i++) {
            Guid guid = readers.get(i).match.guid();
            if (guid.high() == guidHigh && guid.low() == guidLow) {
                return readers.get(i);
            }
        }
        return null;
    }

    int countReady() {
        int ready = 0;
        for (int i = 0; i < readers.size(); i++) {
            ready += readers.get(i).isReady ? 1 : 0;
        }
        return ready;
    }

    /** Whether a reader has become ready, or has gone, since this was last asked. */
    boolean takeChanged() {
        boolean had = haveChanged;
        haveChanged = false;
        return had;
    }

    /** The application has written. Returns whether there are readers, and this has left nothing to do for any. */
    boolean push(long nowNs) {
        int count = readers.size();
        for (int i = 0; i < count; i++) {
            ShmReaderProxy reader = readers.get(i);
            reader.push(nowNs);
            reader.onSignOfLife();
        }
        for (int i = 0; i < count; i++) {
            if (!readers.get(i).isQuiet()) {
                return false;
            }
        }
        return count > 0;
    }

    void oweHeartbeats(boolean assertsLiveliness) {
        for (int i = 0; i < readers.size(); i++) {
            readers.get(i).oweHeartbeat(assertsLiveliness);
            if (assertsLiveliness) {
                readers.get(i).onSignOfLife();
            }
        }
    }

    void collect() {
        readers.forEach(ShmReaderProxy::collect);
    }

    /** Does all that is due, and returns the next deadline. */
    long service(Outbox outbox, boolean isUrgent, long nowNs) {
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

    long deliveredSn() {
        long delivered = Long.MAX_VALUE;
        for (int i = 0; i < readers.size(); i++) {
            delivered = Math.min(delivered, readers.get(i).deliveredSn());
        }
        return delivered;
    }

    /** Up to where every change is in each reader's ring, or has been. */
    long securedSn() {
        long secured = Long.MAX_VALUE;
        for (int i = 0; i < readers.size(); i++) {
            secured = Math.min(secured, readers.get(i).nextSn - 1);
        }
        return secured;
    }

    private void onChanged(ShmReaderProxy reader, Outbox outbox) {
        haveChanged = true;
        writer.paths.put(reader.match.guid(), reader.path);
        reader.publishedPath = reader.path;
        showCount();
        if (reader.isDead) {
            unmatch(reader.match.guid());
        } else if (Notices.isUdp(reader.path)) {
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
        reclaimNs = 0;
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
