package dev.gyre.internal.rtps.writer;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.history.KeyMap;
import dev.gyre.internal.history.SubmessageLog;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.ReaderProgress;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.wire.OutboxPool;
import dev.gyre.internal.shm.link.ShmContext;
import dev.gyre.internal.shm.link.ShmReaderProxies;
import dev.gyre.internal.shm.link.ShmReaderProxy;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A writer's readers: those in shared memory, and the others, grouped into destinations by route. */
final class MatchedReaders {
    final ShmReaderProxies shared;

    private final WriterState writer;
    private final AtomicInteger datagramMatches;
    private final ShmContext context;
    private final KeyMap<ReaderProxy> byGuid = new KeyMap<>();
    private final List<ReaderProxy> readers = new ArrayList<>(1);
    private final List<Destination> destinations = new ArrayList<>(1);

    /** Null until a reader has left shared memory for want of space. */
    private @Nullable SpaceProbe probe;

    private boolean hasFallen;
    private boolean haveLongDatagrams;
    private boolean hasStartsToTell;

    MatchedReaders(ShmContext context, WriterState writer, @Nullable WriterFile file) {
        this.writer = writer;
        this.context = context;
        this.shared = new ShmReaderProxies(context, writer, file, this::adopt);
        this.datagramMatches = context.agent.datagramMatches();
    }

    /** A reader that is matched already only changes its route. */
    void match(Match match) {
        // A late joiner is to hear nothing of an instance that the others know to be gone.
        shared.collect();
        settle();
        writer.history.restoreLogged();

        long lastSn = writer.history.lastSn();
        ReaderProxy reader = get(match.guid().high(), match.guid().low());
        if (reader == null && !shared.match(match)) {
            add(new ReaderProxy(match, destinationFor(match.route(), lastSn + 1), lastSn));
        } else if (reader != null && !reader.destination.matchedRoute.equals(match.route())) {
            reader.match = match;
            leaveDestination(reader);
            destinationFor(match.route(), lastSn + 1).add(reader);
        }
    }

    void unmatch(Guid guid) {
        writer.paths.remove(guid);
        shared.unmatch(guid);
        ReaderProxy reader = get(guid.high(), guid.low());
        if (reader != null) {
            writer.counters.addAsOwner(Counter.SAMPLES_ABANDONED, reader.destination.undelivered(reader));
            remove(reader);
        }
    }

    /** As {@link RtpsWriter#confirm}. */
    void confirm(Guid guid) {
        ReaderProxy reader = get(guid.high(), guid.low());
        ShmReaderProxy sharing = shared.get(guid.high(), guid.low());
        if (reader != null) {
            reader.awaitsStart |= !reader.isReady && reader.peer.isGyre();
            hasStartsToTell |= reader.awaitsStart;
            reader.isReady = true;
        } else if (sharing != null) {
            sharing.isReady = true;
        }
    }

    /** A reader that is on UDP already is told why, each time that it asks. */
    void onNotice(long guidHigh, long guidLow, DataPath readersPath, long token, Outbox outbox) {
        ShmReaderProxy sharing = shared.get(guidHigh, guidLow);
        ReaderProxy reader = get(guidHigh, guidLow);
        if (sharing != null) {
            sharing.onNotice(readersPath, token);
        } else if (reader != null && readersPath == DataPath.PENDING) {
            DataPath path = writer.paths.getOrDefault(reader.guid, reader.peer.path());
            outbox.noticeToReader(reader.match, writer.writerId, path, 0, 0, 0);
        }
    }

    /** Tells the readers what it can, and forgets them even if it cannot. */
    void close(OutboxPool outboxes) {
        Outbox outbox = null;
        try {
            outbox = outboxes.acquire();
            shared.forward(outbox);
            for (ReaderProxy reader : readers) {
                reader.destination.sendClosingHeartbeat(outbox, reader);
            }
            outbox.flush();
        } finally {
            shared.close();
            List.copyOf(readers).forEach(reader -> unmatch(reader.guid));
            if (outbox != null) {
                outboxes.release(outbox);
            }
        }
    }

    /** As {@link RtpsWriter#advances()}. */
    long advances() {
        shared.collect();
        return writer.advances;
    }

    @Nullable
    ReaderProxy get(long guidHigh, long guidLow) {
        return byGuid.get(guidHigh, guidLow);
    }

    @Nullable
    ReaderProgress progressOf(Guid guid) {
        ReaderProxy reader = get(guid.high(), guid.low());
        if (reader != null) {
            long acknowledgedSn = reader.isReliable ? reader.acknowledgedSn : reader.destination.lastSentSn();
            return new ReaderProgress(reader.sinceSn, acknowledgedSn, reader.isReady);
        }
        ShmReaderProxy sharing = shared.get(guid.high(), guid.low());
        if (sharing == null) {
            return null;
        }
        sharing.collect();
        return new ReaderProgress(sharing.firstSn, sharing.deliveredSn(), sharing.isReady);
    }

    int countReady() {
        int ready = shared.countReady();
        for (int i = 0; i < readers.size(); i++) {
            ready += readers.get(i).isReady ? 1 : 0;
        }
        return ready;
    }

    /** Those on UDP. */
    List<ReaderProxy> proxies() {
        return readers;
    }

    boolean areAllInSharedMemory() {
        return destinations.isEmpty();
    }

    /** Whether there are readers, all on UDP, and on routes that can carry any logged sample whole. */
    boolean mayUseLog() {
        return haveLongDatagrams && shared.count() == 0;
    }

    /** Null unless all the readers are on UDP, and share a route that can carry any small sample whole. */
    @Nullable
    Destination onlyDestination() {
        return destinations.size() == 1 && mayUseLog() ? destinations.get(0) : null;
    }

    /** Stores the samples that only the log or the rings have. */
    void restoreHistory() {
        writer.history.restoreLogged();
        shared.restoreHistory();
    }

    /** Puts what is released in the readers' rings, and returns whether that leaves nothing to send or to settle. */
    boolean push(long nowNs) {
        if (!shared.push(nowNs) || !destinations.isEmpty()) {
            return false;
        }
        writer.history.onSecured(writer.releasedSn);
        writer.showBacklog();
        return true;
    }

    /** Sends to every destination in one batch, and returns when one of them next has something to do. */
    long send(Outbox outbox, boolean isUrgent, long nowNs) {
        if (probe != null && nowNs >= probe.dueNs()) {
            probe.onAsked(!returnToSharedMemory(), nowNs);
        }
        long deadlineNs = shared.service(outbox, isUrgent, nowNs);
        if (hasFallen) {
            probe = probe == null ? new SpaceProbe() : probe;
            probe.onFall(nowNs);
            hasFallen = false;
        }
        deadlineNs = probe == null ? deadlineNs : Math.min(deadlineNs, probe.dueNs());
        if (hasStartsToTell) {
            tellStarts(outbox, nowNs);
        }
        for (int i = 0; i < destinations.size(); i++) {
            destinations.get(i).send(outbox, isUrgent, nowNs);
        }
        outbox.flush();

        for (int i = 0; i < destinations.size(); i++) {
            deadlineNs = Math.min(deadlineNs, destinations.get(i).afterFlush(nowNs));
        }
        return deadlineNs;
    }

    void heartbeatAll(Outbox outbox, boolean assertsLiveliness, long nowNs) {
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (assertsLiveliness) {
                reader.destination.assertLiveliness(outbox, reader);
            } else {
                reader.destination.sendHeartbeat(outbox, reader, nowNs);
            }
        }
        outbox.flush();
    }

    /** Tells the history up to where every reader has had what its reliability promises, and returns that. */
    long settle() {
        long sentSn = writer.history.lastSn();
        for (int i = 0; i < destinations.size(); i++) {
            sentSn = Math.min(sentSn, destinations.get(i).deliveredSn());
        }
        long deliveredSn = Math.min(sentSn, shared.deliveredSn());
        writer.history.onDelivered(deliveredSn);
        writer.history.onSecured(Math.min(sentSn, shared.securedSn()));
        return deliveredSn;
    }

    private void tellStarts(Outbox outbox, long nowNs) {
        hasStartsToTell = false;
        for (int i = 0; i < readers.size(); i++) {
            ReaderProxy reader = readers.get(i);
            if (reader.awaitsStart) {
                reader.awaitsStart = false;
                reader.destination.sendHeartbeat(outbox, reader, nowNs);
            }
        }
    }

    /** Goes on by UDP from where a ring ended. A reliable reader asks for what it lacks. */
    private void adopt(ShmReaderProxy from, Outbox outbox) {
        Match match = from.match;

        Destination destination =
                destinationFor(match.route(), match.isReliable() ? writer.history.lastSn() + 1 : from.nextSn);
        if (!match.isReliable()) {
            from.catchUp(destination.lastSentSn(), outbox);
        }
        var reader = new ReaderProxy(match, destination, from.firstSn - 1);
        reader.acknowledgedSn = from.acknowledgedSn;
        reader.isReady = from.isReady;
        add(reader);
        hasFallen |= hasLeftForSpace(reader);
        context.onFallback();
    }

    /** Offers rings to the readers that left for want of space, if there is some. Returns whether none is left. */
    private boolean returnToSharedMemory() {
        boolean isAnyLeft = false;
        boolean hasSpace = false;
        for (int i = readers.size() - 1; i >= 0; i--) {
            ReaderProxy reader = readers.get(i);
            if (hasLeftForSpace(reader)) {
                hasSpace = hasSpace || (!isAnyLeft && writer.pool.hasSharedSpace());
                if (hasSpace && reader.isReady) {
                    long deliveredSn = reader.isReliable
                            ? reader.acknowledgedSn
                            : Math.max(reader.destination.lastSentSn(), reader.firstSn - 1);
                    writer.history.restoreLogged();
                    shared.takeOver(reader.match, Math.min(reader.sinceSn, deliveredSn + 1), deliveredSn);
                    remove(reader);
                } else {
                    isAnyLeft = true;
                }
            }
        }
        return !isAnyLeft;
    }

    private boolean hasLeftForSpace(ReaderProxy reader) {
        return writer.paths.get(reader.guid) == DataPath.UDP_NO_SPACE;
    }

    private void remove(ReaderProxy reader) {
        byGuid.remove(reader.guid.high(), reader.guid.low());
        readers.remove(reader);
        datagramMatches.decrementAndGet();
        leaveDestination(reader);
    }

    private void add(ReaderProxy reader) {
        try {
            readers.add(reader);
            reader.destination.add(reader);
            byGuid.put(reader.guid.high(), reader.guid.low(), reader);
        } catch (OutOfMemoryError e) {
            readers.remove(reader);
            leaveDestination(reader);
            throw e;
        }
        datagramMatches.incrementAndGet();
    }

    private Destination destinationFor(Route route, long nextSn) {
        for (Destination destination : destinations) {
            if (destination.matchedRoute.equals(route)) {
                return destination;
            }
        }
        // Readers on this host, whose datagrams are the longest, go first.
        var destination = new Destination(writer, route, context.agent.hosts(), nextSn);
        try {
            destinations.add(
                    route.maxDatagramLength() == Route.MAX_DATAGRAM_LENGTH ? 0 : destinations.size(), destination);
        } catch (OutOfMemoryError e) {
            destination.close();
            throw e;
        }
        onDestinationsChanged();
        return destination;
    }

    private void leaveDestination(ReaderProxy reader) {
        reader.destination.remove(reader);
        if (reader.destination.isEmpty() && destinations.remove(reader.destination)) {
            reader.destination.close();
            onDestinationsChanged();
        }
    }

    private void onDestinationsChanged() {
        writer.crowd = Plane.of(writer.writerId).crowdOf(destinations.size());
        int needed = MessageWriter.HEADER_LENGTH + SubmessageLog.MAX_SUBMESSAGES_LENGTH;
        boolean areLong = !destinations.isEmpty();
        for (int i = 0; i < destinations.size(); i++) {
            areLong &= destinations.get(i).matchedRoute.maxDatagramLength() >= needed;
        }
        haveLongDatagrams = areLong;
    }
}
