package dev.gyre.internal.rtps.wire;

import dev.gyre.Guid;
import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.runtime.CommandQueue;
import dev.gyre.internal.runtime.Scheduler;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.transport.DatagramSender;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an agent lends its endpoints: its timers, its commands, its outboxes and the times of its cycle. */
public final class AgentContext {
    private static final int MAX_BACKLOG = 16_384;

    private final AtomicInteger backlog = new AtomicInteger();
    private final CommandQueue commands = new CommandQueue(backlog);
    private final AtomicInteger datagramMatches = new AtomicInteger();
    private final Guid participant;
    private final Runnable doorbell;
    private final Scheduler scheduler;
    private final Outbox outbox;
    private final @Nullable RemoteHosts hosts;
    private final OutboxPool outboxes;

    private final Task flush = new Task() {
        @Override
        protected long run(long timeNs) {
            outbox.flush();
            return NEVER;
        }
    };

    private long nowNs;
    private long drainedNs;
    private long arrivalNs;

    /** Kept only while assertions are on. */
    private @Nullable Thread agentThread;

    /**
     * Makes a context that sends through senders that others own.
     *
     * @param sender the agent's
     * @param otherSenders makes them for threads that write
     * @param hosts null if nothing is to be held to a link's rate
     * @param doorbell wakes the agent, if it sleeps
     */
    public AgentContext(
            Guid participant,
            DatagramSender sender,
            Supplier<DatagramSender> otherSenders,
            @Nullable RemoteHosts hosts,
            Runnable doorbell) {
        this.hosts = hosts;
        this.participant = participant;
        this.doorbell = doorbell;
        this.scheduler = new Scheduler(doorbell, () -> {});
        this.outbox = new Outbox(participant, sender);
        this.outboxes = new OutboxPool(participant, otherSenders);
    }

    /** Whether an endpoint is of this participant. */
    public boolean isLocal(Guid endpoint) {
        return endpoint.participant().equals(participant);
    }

    /** For any thread: has the agent run a command, before it handles another datagram. */
    public void execute(Runnable command) {
        commands.add(command);
        doorbell.run();
    }

    /** A queue whose commands count towards this agent's backlog. */
    public CommandQueue newCommandQueue() {
        return new CommandQueue(backlog);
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

    /** For threads that write. */
    public OutboxPool outboxes() {
        return outboxes;
    }

    public @Nullable RemoteHosts hosts() {
        return hosts;
    }

    /** How many matches send their samples by UDP. */
    public AtomicInteger datagramMatches() {
        return datagramMatches;
    }

    /** The agent's own. */
    public Outbox outbox() {
        assert isAgent();
        return outbox;
    }

    /** For the agent: sends its outbox after the tasks that are due, so that their answers to a peer share a datagram. */
    public void flushSoon() {
        scheduler.runBy(flush, nowNs + 1);
    }

    /** The time of this cycle. */
    public long nowNs() {
        return nowNs;
    }

    /** Every datagram that had arrived by this time has been handled. */
    public long drainedNs() {
        return drainedNs;
    }

    /** When the datagram that is being handled reached this host. */
    public long arrivalNs() {
        return arrivalNs;
    }

    /** For assertions alone: whether the caller is the thread that last began a cycle or ran commands, if any has. */
    @SuppressWarnings("ReferenceEquality") // Threads are compared by identity.
    public boolean isAgent() {
        return agentThread == null || agentThread == Thread.currentThread();
    }

    public void beginCycle(long timeNs) {
        assert noteAgent();
        nowNs = timeNs;
    }

    public void onDatagram(long timeNs) {
        arrivalNs = timeNs;
    }

    /** Says that this cycle found no datagram waiting. */
    public void onDrained() {
        drainedNs = nowNs;
    }

    /** Returns how many there were. */
    public int runCommands() {
        assert noteAgent();
        return commands.runAll();
    }

    private boolean noteAgent() {
        agentThread = Thread.currentThread();
        return true;
    }
}
