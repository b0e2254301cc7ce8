package dev.gyre.internal.rtps.core;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.ReaderSink;
import dev.gyre.internal.rtps.WriterState;
import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.rtps.reader.ReassemblyBudget;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.rtps.reader.StatelessReader;
import dev.gyre.internal.rtps.reader.WriterProxies;
import dev.gyre.internal.rtps.wire.AgentContext;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.shm.link.ReaderState;
import dev.gyre.internal.shm.link.ShmContext;
import dev.gyre.internal.shm.ring.WriterFile;
import dev.gyre.internal.transport.DatagramSender;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One plane's endpoints and timers. An agent drives it. Any thread may add to it, which it does by command. */
public final class ProtocolCore {
    private final AgentContext agent;
    private final ShmContext shm;
    private final WriterProxies proxies;
    private final Dispatcher dispatcher;

    /** The budget is of the plane that it serves, and the rest is as {@link AgentContext} takes it. */
    public ProtocolCore(
            Guid participant,
            ReassemblyBudget reassemblyBudget,
            DatagramSender sender,
            Supplier<DatagramSender> otherSenders,
            @Nullable RemoteHosts hosts,
            Runnable doorbell) {
        this.agent = new AgentContext(participant, sender, otherSenders, hosts, doorbell);
        this.shm = new ShmContext(agent);
        this.proxies = new WriterProxies(reassemblyBudget);
        this.dispatcher = new Dispatcher(participant, reassemblyBudget.plane(), proxies);
    }

    /** Has the agent run a command, before it handles another datagram. */
    public void execute(Runnable command) {
        agent.execute(command);
    }

    /** Null for discovery, which is not held to a link's rate. */
    public @Nullable RemoteHosts hosts() {
        return agent.hosts();
    }

    public ShmContext shm() {
        return shm;
    }

    /** The file is the one that the pool's payloads lie in, if there is one. */
    public RtpsWriter newWriter(int writerId, Qos qos, SlotPool pool, @Nullable WriterFile file, Counters counters) {
        var writer = new RtpsWriter(shm, new WriterState(writerId, qos, pool, counters), file, dispatcher::remove);
        execute((Repeatable) () -> dispatcher.add(writer));
        return writer;
    }

    public Intake newIntake() {
        return new Intake(shm);
    }

    public RtpsReader newReader(
            Intake intake,
            int readerId,
            Qos qos,
            int maxSampleLength,
            SlotPool pool,
            ReaderSink sink,
            Counters counters) {
        return new RtpsReader(proxies, new ReaderState(intake, readerId, maxSampleLength, pool, counters), qos, sink);
    }

    public void readAnnouncementsWith(StatelessReader reader) {
        execute(() -> dispatcher.readAnnouncementsWith(reader));
    }

    /** From now on, tells the peer when it is heard. */
    public void add(Peer peer) {
        execute((Repeatable) () -> dispatcher.add(peer));
    }

    public void remove(Peer peer) {
        execute(() -> dispatcher.remove(peer));
    }

    /** As {@link AgentContext#isBacklogged()}. */
    public boolean isBacklogged() {
        return agent.isBacklogged();
    }

    public boolean hasCommands() {
        return agent.hasCommands();
    }

    public Scheduler scheduler() {
        return agent.scheduler();
    }

    /** For the agent's thread: the time of this cycle. */
    public long nowNs() {
        return agent.nowNs();
    }

    /** For the agent's thread. */
    public Outbox outbox() {
        return agent.outbox();
    }

    /** Every datagram that had arrived by this time has been handled. */
    public long drainedNs() {
        return agent.drainedNs();
    }

    /** For the agent: starts a cycle with commands, the rings and due tasks, and returns how much work that was. */
    public int beginCycle(long nowNs) {
        agent.beginCycle(nowNs);
        return agent.runCommands() + shm.cycle(nowNs) + agent.scheduler().runDue(nowNs);
    }

    /** For the agent: returns whether the datagram was well formed. */
    public boolean onDatagram(DirectBuffer buffer, int offset, int length, int sourceKey, long arrivalNs) {
        agent.onDatagram(arrivalNs);
        agent.runCommands();
        return dispatcher.dispatch(buffer, offset, length, sourceKey, agent.nowNs());
    }

    /** For the agent: says that this cycle found no datagram waiting. */
    public void onDrained() {
        agent.onDrained();
    }

    /** For the agent: whether the last datagram had submessages for the other plane. */
    public boolean hasOtherPlane() {
        return dispatcher.hasOtherPlane();
    }

    /** For the agent: whether any match sends its samples by UDP. If none does, datagrams are few and not urgent. */
    public boolean expectsDatagrams() {
        return agent.datagramMatches().get() > 0;
    }

    /** For the agent: asks to be woken, and returns when there will be work if no datagram comes and no doorbell rings. */
    public long prepareToSleep(long timeNs) {
        return hasCommands()
                ? 0
                : Math.min(shm.prepareToSleep(timeNs), agent.scheduler().nextDeadlineNs());
    }

    /** For whoever has stopped the agent: runs the commands that are left, and nothing that is only due. */
    public void runCommands() {
        agent.runCommands();
    }
}
