package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.Peer;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The writer liveliness protocol, section 8.4.13. It tells peers that this participant runs, often enough for the
 * shortest automatic lease of its writers, and passes on the application's assertions.
 */
public final class ParticipantMessages extends Task {
    private static final int AUTOMATIC = 1;
    private static final int MANUAL = 2;
    private static final int ENCAPSULATION_LENGTH = 4;
    private static final int KIND_OFFSET = ENCAPSULATION_LENGTH + 12;

    /** The GUID prefix, the kind, and the length of an empty sequence. */
    private static final int MESSAGE_LENGTH = KIND_OFFSET + 2 * Integer.BYTES;

    private static final int CDR_LE = 0x0001_0000;
    private static final int AUTOMATIC_PER_LEASE = 4;
    private static final int MANUAL_PER_LEASE = 8;
    private static final long MIN_INTERVAL_NS = 1_000_000;

    private final Map<Guid, Qos> writers = new HashMap<>();
    private final ProtocolCore core;
    private final Clock clock;
    private final SlotPool pool;
    private final Peer self;
    private final BuiltinChannel channel;
    private long automaticIntervalNs = NEVER;
    private long nextAutomaticNs;
    private long nextManualNs;
    private long sentAssertionNs;

    private volatile long manualIntervalNs = NEVER;

    /** Whether an assertion has to wake the agent, which otherwise looks again soon. */
    private volatile boolean isIdle = true;

    ParticipantMessages(ProtocolCore core, Clock clock, SlotPool pool, Peer self, BuiltinChannel channel) {
        this.core = core;
        this.clock = clock;
        this.pool = pool;
        this.self = self;
        this.channel = channel;
    }

    /** Whether a message is the application's assertion. The other kind does its work by being heard. */
    static boolean isManual(Slot message) {
        return message.isSample()
                && message.length >= KIND_OFFSET + Integer.BYTES
                && message.buffer().getInt(KIND_OFFSET, ByteOrder.BIG_ENDIAN) == MANUAL;
    }

    public Peer self() {
        return self;
    }

    /** For any thread: whether some writer needs {@link #onAsserted} to be called. */
    public boolean awaitsAssertions() {
        return manualIntervalNs != NEVER;
    }

    /** For any thread: the application has shown that it is alive. It costs one read unless a writer needs that. */
    public void onAsserted(long nowNs) {
        if (awaitsAssertions()) {
            self.onAsserted(nowNs);
            VarHandle.fullFence();
            if (isIdle) {
                core.scheduler().wake(this);
            }
        }
    }

    void add(Guid writer, Qos qos) {
        if (!qos.livelinessLease().equals(Qos.INFINITE)) {
            writers.put(writer, qos);
            plan();
        }
    }

    void remove(Guid writer) {
        if (writers.remove(writer) != null) {
            plan();
        }
    }

    @Override
    protected long run(long nowNs) {
        if (automaticIntervalNs != NEVER && nowNs >= nextAutomaticNs) {
            send(AUTOMATIC, nowNs);
            nextAutomaticNs = nowNs + automaticIntervalNs;
        }
        if (nowNs >= nextManualNs) {
            isIdle = true;
            long assertedNs = self.lastAssertedNs();
            if (assertedNs != sentAssertionNs && manualIntervalNs != NEVER) {
                isIdle = false;
                sentAssertionNs = assertedNs;
                send(MANUAL, nowNs);
                nextManualNs = nowNs + manualIntervalNs;
            }
        }
        return Math.min(automaticIntervalNs == NEVER ? NEVER : nextAutomaticNs, isIdle ? NEVER : nextManualNs);
    }

    private void plan() {
        automaticIntervalNs = interval(Liveliness.AUTOMATIC, AUTOMATIC_PER_LEASE);
        manualIntervalNs = interval(Liveliness.MANUAL_BY_PARTICIPANT, MANUAL_PER_LEASE);
        nextAutomaticNs = Math.min(nextAutomaticNs, after(core.nowNs(), automaticIntervalNs));
        nextManualNs = Math.min(nextManualNs, after(core.nowNs(), manualIntervalNs));
        core.scheduler().runBy(this, core.nowNs());
    }

    private long interval(Liveliness kind, int messagesPerLease) {
        return writers.values().stream()
                .filter(qos -> qos.liveliness() == kind)
                .mapToLong(
                        qos -> Math.max(MIN_INTERVAL_NS, qos.livelinessLease().toNanos() / messagesPerLease))
                .min()
                .orElse(NEVER);
    }

    private void send(int kind, long nowNs) {
        Slot message = Objects.requireNonNull(pool.acquire(MESSAGE_LENGTH));
        message.length = MESSAGE_LENGTH;
        message.sourceTimestampNs = clock.epochNs(nowNs);
        message.keyHashHigh = self.guid().high();
        message.keyHashLow = (self.guid().low() >>> Integer.SIZE << Integer.SIZE) | kind;
        message.hasKeyHash = true;
        UnsafeBuffer buffer = message.buffer();
        buffer.putInt(0, CDR_LE, ByteOrder.BIG_ENDIAN);
        buffer.putLong(ENCAPSULATION_LENGTH, message.keyHashHigh, ByteOrder.BIG_ENDIAN);
        buffer.putLong(ENCAPSULATION_LENGTH + Long.BYTES, message.keyHashLow, ByteOrder.BIG_ENDIAN);
        buffer.putInt(KIND_OFFSET + Integer.BYTES, 0);
        channel.write(message);
    }
}
