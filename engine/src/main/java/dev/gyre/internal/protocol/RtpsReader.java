package dev.gyre.internal.protocol;

import dev.gyre.DataPath;
import dev.gyre.Durability;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The stateful reader of section 8.4.12. Its state belongs to the agent. The public methods are for any thread, and
 * take effect before the agent handles another datagram.
 */
public final class RtpsReader extends Task {
    private static final int SMALL_FRAGMENT_SIZE = 256;

    /** The paths of the matches that have tried shared memory. */
    final Map<Guid, DataPath> paths = new ConcurrentHashMap<>();

    final ProtocolCore core;
    final Intake intake;
    final int readerId;
    final SlotPool pool;
    final ReaderSink sink;
    final Counters counters;
    final ShownRings shownRings;
    final Scheduler scheduler;
    final long maxReorderBytes;
    final int maxSampleLength;
    final DepartedWriters departed;

    /** Whether a writer that returns is to send its history again: the instances that it left hold a state, not events. */
    final boolean restoresHistory;

    private final List<WriterProxy> writers = new ArrayList<>();
    private int count;
    private boolean isClosed;
    private volatile boolean isStalled;

    RtpsReader(
            ProtocolCore core,
            Intake intake,
            int readerId,
            Qos qos,
            int maxSampleLength,
            SlotPool pool,
            ReaderSink sink,
            Counters counters) {
        this.core = core;
        this.intake = intake;
        this.readerId = readerId;
        this.pool = pool;
        this.sink = sink;
        this.counters = counters;
        this.shownRings = new ShownRings(counters.record());
        this.scheduler = core.scheduler();
        this.maxReorderBytes = qos.maxBytes();
        this.maxSampleLength = maxSampleLength;
        this.restoresHistory = qos.durability() != Durability.VOLATILE && !qos.isKeepAll();
        this.departed = new DepartedWriters(qos.maxBytes());
    }

    /** The slot that a sample needs if it arrives in fragments of any usual size. */
    public static int capacityFor(int sampleLength) {
        return Reassembly.capacity(sampleLength, SMALL_FRAGMENT_SIZE);
    }

    /** Matches a writer, or gives a matched one a new route. */
    public void match(Match writer) {
        intake.executeRepeatable(() -> {
            WriterProxy proxy = find(writer.guid());
            if (proxy != null) {
                proxy.route = writer.route();
                proxy.sink.onChanged(writer);
                proxy.retireAt(NEVER);
                departed.stopWaiting(proxy);
                if (proxy.link != null) {
                    proxy.link.resume();
                }
            } else if (!isClosed) {
                attach(
                        writer.isReliable()
                                ? new ReliableWriterProxy(this, writer)
                                : new BestEffortWriterProxy(this, writer));
            }
        });
    }

    /** Forgets a writer once the datagrams that it sent last, which come by another socket, have had time to arrive. */
    public void retire(Guid writer, long graceNs) {
        intake.executeRepeatable(() -> {
            WriterProxy proxy = find(writer);
            if (proxy != null) {
                proxy.sink.onLeaving();
                proxy.retireAt(core.nowNs() + graceNs);
                scheduler.runBy(proxy, core.nowNs() + graceNs);
            }
        });
    }

    /** Forgets a writer at once, with whatever has not been delivered. */
    public void unmatch(Guid writer) {
        intake.executeRepeatable(() -> {
            WriterProxy proxy = find(writer);
            if (proxy != null) {
                detach(proxy);
            }
        });
    }

    /** The path of a writer that has tried shared memory. */
    public @Nullable DataPath path(Guid writer) {
        return paths.get(writer);
    }

    /** Whether each reliable writer has said what it holds, and that has been delivered. It is for the agent alone. */
    public boolean isCaughtUp() {
        return writers.stream().allMatch(WriterProxy::isCaughtUp);
    }

    /** Says that the sink may have room again. It costs one read unless a change is waiting for that. */
    public void onRoom() {
        if (isStalled) {
            scheduler.wake(this);
        }
    }

    /** Forgets every writer and then closes the sink. Call it once. */
    public void close() {
        intake.execute(() -> {
            isClosed = true;
            List.copyOf(writers).forEach(this::detach);
            sink.close();
        });
    }

    /** Stalled writers take turns at being first, so that none of them starves. */
    @Override
    protected long run(long nowNs) {
        isStalled = false;

        if (writers.size() > 1) {
            writers.add(writers.removeFirst());
        }
        for (int i = writers.size() - 1; i >= 0; i--) {
            WriterProxy writer = writers.get(i);
            if (writer.isStalled) {
                scheduler.runBy(writer, writer.run(nowNs));
            }
        }
        return NEVER;
    }

    int crowd() {
        return Plane.of(readerId).crowdOf(writers.size());
    }

    long drainedNs() {
        return core.drainedNs();
    }

    void onStalled() {
        if (!isStalled) {
            isStalled = true;
        }
    }

    /** One count serves all writers, so it never goes back for one that is matched anew. */
    int nextCount() {
        count = CountFilter.next(count);
        return count;
    }

    void detach(WriterProxy writer) {
        writers.remove(writer);
        core.dispatcher().remove(writer);
        scheduler.cancel(writer);
        departed.stopWaiting(writer);
        if (writer.link != null) {
            writer.link.close();
        }
        paths.remove(writer.guid);
        writer.discardAll();
        writer.sink.close();
        intake.releaseFromDatagrams();
    }

    private void attach(WriterProxy writer) {
        intake.claimForDatagrams();
        try {
            writers.add(writer);
            core.dispatcher().add(writer);
            scheduler.runBy(writer, core.nowNs());
        } catch (OutOfMemoryError e) {
            detach(writer);
            throw e;
        }
    }

    private @Nullable WriterProxy find(Guid writer) {
        return writers.stream().filter(w -> w.guid.equals(writer)).findFirst().orElse(null);
    }
}
