package dev.gyre.internal.rtps.reader;

import dev.gyre.DataPath;
import dev.gyre.Durability;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.CountFilter;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.ReaderSink;
import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.shm.link.ReaderState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stateful reader of section 8.4.12. Its state belongs to the agent. The public methods are for any thread, and
 * take effect before the agent handles another datagram.
 */
public final class RtpsReader extends Task {
    private static final int SMALL_FRAGMENT_SIZE = 256;

    final AgentContext agent;
    final ReaderState state;
    final ReassemblyBudget budget;
    final NumberSet numbers;
    final Intake intake;
    final int readerId;
    final SlotPool pool;
    final ReaderSink sink;
    final Counters counters;
    final Scheduler scheduler;
    final long maxReorderBytes;
    final int maxSampleLength;
    final DepartedWriters departed;

    /** Whether a writer that returns is to send its history again: the instances that it left hold a state, not events. */
    final boolean restoresHistory;

    private final WriterProxies proxies;
    private final List<WriterProxy> writers = new ArrayList<>(1);
    private int count;
    private boolean isClosed;
    private volatile boolean isStalled;

    public RtpsReader(WriterProxies proxies, ReaderState state, Qos qos, ReaderSink sink) {
        this.proxies = proxies;
        this.budget = proxies.budget;
        this.numbers = proxies.numbers;
        this.state = state;
        this.intake = state.intake;
        this.agent = intake.agent();
        this.readerId = state.readerId;
        this.pool = state.pool;
        this.sink = sink;
        this.counters = state.counters;
        this.scheduler = agent.scheduler();
        this.maxReorderBytes = qos.maxBytes();
        this.maxSampleLength = state.maxSampleLength;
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
                if (!proxy.qos.equals(writer.qos())) {
                    intake.drainBeforeChange();
                    proxy.qos = writer.qos();
                }
                proxy.route = writer.route();
                proxy.sink.onChanged(writer);
                proxy.retireAt(NEVER);
                departed.stopWaiting(proxy);
                if (proxy.link != null) {
                    proxy.link.resume();
                    proxy.link.onLocalOffer();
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
                proxy.retireAt(agent.nowNs() + graceNs);
                scheduler.runBy(proxy, agent.nowNs() + graceNs);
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
        return state.paths.get(writer);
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
        return agent.drainedNs();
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
        assert agent.isAgent();
        writers.remove(writer);
        proxies.remove(writer);
        scheduler.cancel(writer);
        departed.stopWaiting(writer);
        if (writer.link != null) {
            writer.link.close();
        }
        state.paths.remove(writer.guid);
        writer.discardAll();
        writer.sink.close();
        intake.releaseFromDatagrams();
    }

    private void attach(WriterProxy writer) {
        intake.claimForDatagrams();
        try {
            writers.add(writer);
            proxies.add(writer);
            scheduler.runBy(writer, agent.nowNs());
            if (writer.link != null) {
                writer.link.start();
            }
        } catch (OutOfMemoryError e) {
            detach(writer);
            throw e;
        }
    }

    private @Nullable WriterProxy find(Guid writer) {
        return writers.stream().filter(w -> w.guid.equals(writer)).findFirst().orElse(null);
    }
}
