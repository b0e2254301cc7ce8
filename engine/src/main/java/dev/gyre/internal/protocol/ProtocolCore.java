package dev.gyre.internal.protocol;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.runtime.CommandQueue;
import dev.gyre.internal.runtime.CommandQueue.Repeatable;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.WriterFile;
import dev.gyre.internal.transport.DatagramSender;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One plane's endpoints and timers. An agent drives it. Any thread may add to it, which it does by command. */
public final class ProtocolCore {
    private static final int MAX_BACKLOG = 16_384;

    final ReassemblyBudget reassemblyBudget;

    private final AtomicInteger backlog = new AtomicInteger();
    private final CommandQueue commands = new CommandQueue(backlog);
    private final ActiveIntakes intakes = new ActiveIntakes();
    private final AtomicInteger datagramMatches = new AtomicInteger();
    private final Runnable doorbell;
    private final Scheduler scheduler;
    private final Outbox outbox;
    private final OutboxPool outboxes;
    private final Dispatcher dispatcher;
    private long nowNs;
    private long drainedNs;
    private long arrivalNs;
    private @Nullable SharedMemory sharedMemory;
    private Executor background = Runnable::run;
    private Runnable fallbackListener = () -> {};

    /**
     * Makes a core that sends through senders that others own.
     *
     * @param reassemblyBudget of the plane that it serves
     * @param sender the agent's
     * @param otherSenders makes them for threads that write
     * @param doorbell wakes the agent, if it sleeps
     */
    public ProtocolCore(
            Guid participant,
            ReassemblyBudget reassemblyBudget,
            DatagramSender sender,
            Supplier<DatagramSender> otherSenders,
            Runnable doorbell) {
        this.doorbell = doorbell;
        this.reassemblyBudget = reassemblyBudget;
        this.scheduler = new Scheduler(doorbell, () -> {});
        this.outbox = new Outbox(participant, sender);
        this.outboxes = new OutboxPool(participant, otherSenders);
        this.dispatcher = new Dispatcher(participant, reassemblyBudget.plane());
    }

    /** Has the agent run a command, before it handles another datagram. */
    public void execute(Runnable command) {
        commands.add(command);
        doorbell.run();
    }

    /** Lets readers open writers' files, which they do on the executor. Call it before the agent starts. */
    public void share(SharedMemory memory, Executor executor) {
        sharedMemory = memory;
        background = executor;
    }

    /** The listener runs on any thread when a match falls to UDP, and must not block. Call it before the agent starts. */
    public void reportFallbacksTo(Runnable listener) {
        fallbackListener = listener;
    }

    /** The file is the one that the pool's payloads lie in, if there is one. */
    public RtpsWriter newWriter(int writerId, Qos qos, SlotPool pool, @Nullable WriterFile file, Counters counters) {
        var writer = new RtpsWriter(this, writerId, qos, pool, file, counters);
        execute((Repeatable) () -> dispatcher.add(writer));
        return writer;
    }

    public Intake newIntake() {
        return new Intake(this);
    }

    public RtpsReader newReader(
            Intake intake,
            int readerId,
            Qos qos,
            int maxSampleLength,
            SlotPool pool,
            ReaderSink sink,
            Counters counters) {
        return new RtpsReader(this, intake, readerId, qos, maxSampleLength, pool, sink, counters);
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

    /** Whether so many commands are waiting, as when the application has stopped polling, that no more should come. */
    public boolean isBacklogged() {
        return backlog.get() > MAX_BACKLOG;
    }

    public boolean hasCommands() {
        return !commands.isEmpty();
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** For the agent's thread: the time of this cycle. */
    public long nowNs() {
        return nowNs;
    }

    /** For the agent's thread. */
    public Outbox outbox() {
        return outbox;
    }

    /** For the agent: starts a cycle with the rings, commands and due tasks, and returns how much work that was. */
    public int beginCycle(long nowNs) {
        this.nowNs = nowNs;
        return intakes.cycle(nowNs) + commands.runAll() + scheduler.runDue(nowNs);
    }

    /** For the agent: returns whether the datagram was well formed. */
    public boolean onDatagram(DirectBuffer buffer, int offset, int length, int sourceKey, long arrivalNs) {
        this.arrivalNs = arrivalNs;
        commands.runAll();
        return dispatcher.dispatch(buffer, offset, length, sourceKey, nowNs);
    }

    /** For the agent: says that this cycle found no datagram waiting. */
    public void onDrained() {
        drainedNs = nowNs;
    }

    /** For the agent: whether the last datagram had submessages for the other plane. */
    public boolean hasOtherPlane() {
        return dispatcher.hasOtherPlane();
    }

    /** For the agent: whether any match sends its samples by UDP. If none does, datagrams are few and not urgent. */
    public boolean expectsDatagrams() {
        return datagramMatches.get() > 0;
    }

    /** For the agent: asks to be woken, and returns when there will be work if no datagram comes and no doorbell rings. */
    public long prepareToSleep(long timeNs) {
        return commands.isEmpty() ? Math.min(intakes.prepareToSleep(timeNs), scheduler.nextDeadlineNs()) : 0;
    }

    /** For whoever has stopped the agent: runs the commands that are left, and nothing that is only due. */
    public void runCommands() {
        commands.runAll();
    }

    void remove(RtpsWriter writer) {
        execute(() -> {
            dispatcher.remove(writer);
            scheduler.cancel(writer);
            writer.discardCommands();
        });
    }

    /** Every datagram that had arrived by this time has been handled. */
    public long drainedNs() {
        return drainedNs;
    }

    void onFallback() {
        fallbackListener.run();
    }

    /** When the datagram that is being handled reached this host. */
    long arrivalNs() {
        return arrivalNs;
    }

    void offload(Runnable work) {
        background.execute(work);
    }

    SharedMemory sharedMemory() {
        return Objects.requireNonNull(sharedMemory);
    }

    ActiveIntakes intakes() {
        return intakes;
    }

    AtomicInteger datagramMatches() {
        return datagramMatches;
    }

    CommandQueue newCommandQueue() {
        return new CommandQueue(backlog);
    }

    OutboxPool outboxes() {
        return outboxes;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }
}
