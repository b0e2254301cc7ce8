package dev.gyre.internal.agent;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.Latency;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.LatencyRecorder;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.rtps.Plane;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.rtps.reader.ReassemblyBudget;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.transport.DatagramHandler;
import dev.gyre.internal.transport.Readiness;
import dev.gyre.internal.transport.Standby;
import dev.gyre.internal.transport.Transport;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.agrona.BitUtil;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.jspecify.annotations.Nullable;

/** The duty cycle of one plane: read the clock, run what is due, then feed the core a bounded number of datagrams. */
public final class ProtocolAgent implements Agent {
    private static final int DATAGRAMS_PER_CYCLE = 16;

    /** The least in which Agrona's ring takes the longest datagram. */
    private static final int FORWARDING_RING_LENGTH = 512 << 10;

    private static final int FORWARDED_DATAGRAM = 1;

    // A forwarded datagram follows its time of arrival and its source address.
    private static final int FORWARDED_SOURCE = Long.BYTES;
    private static final int FORWARDED_BYTES = FORWARDED_SOURCE + Integer.BYTES;

    private static final long PAUSE_AFTER_ERROR_NS = 1_000_000;

    /** Looking at an empty socket takes longer than a sample does through shared memory. */
    private static final long QUIET_POLL_INTERVAL_NS = 100_000;

    private final DatagramHandler onReceived = new Handler();
    private final MessageHandler onForwarded = this::onForwarded;
    private final LatencyRecorder cycleTimes;
    private final Counters counters;
    private final AgentErrors errors;
    private final ArrivalTimes arrivals;

    /** Datagrams that came to the other agent's sockets with submessages for this one, each after its origin. */
    private final RingBuffer forwarded = new OneToOneRingBuffer(new UnsafeBuffer(BufferUtil.allocateDirectAligned(
            FORWARDING_RING_LENGTH + RingBufferDescriptor.TRAILER_LENGTH, BitUtil.CACHE_LINE_LENGTH)));

    private final Plane plane;
    private final Transport transport;
    private final Clock clock;
    private final ProtocolCore core;
    private @Nullable ProtocolAgent other;
    private @Nullable Readiness readiness;
    private long quietUntilNs;
    private long busyUntilNs;
    private boolean hasWoken;
    private volatile boolean isSleeping;

    /** Spares each cycle a look at the ring, which is nearly always empty. */
    private volatile boolean hasForwarded;

    public ProtocolAgent(
            Guid participant, ReassemblyBudget budget, Transport transport, Clock clock, MetricsFile metricsFile) {
        this.plane = budget.plane();
        this.counters = new Counters(metricsFile.add(MetricsFile.Subject.agent(plane == Plane.DATA)));
        this.cycleTimes = new LatencyRecorder(Latency.DUTY_CYCLE, counters.record());

        this.errors = new AgentErrors(roleName(), counters);
        this.arrivals = new ArrivalTimes(clock);
        this.transport = transport;
        this.clock = clock;
        RemoteHosts hosts = plane == Plane.DATA ? new RemoteHosts(transport::openSendSocket, metricsFile) : null;
        this.core = new ProtocolCore(
                participant, budget, transport.sender(), transport::newSender, hosts, this::ringDoorbell);
    }

    /** Lets two agents pass each other what arrives at the wrong socket. Call it before they start. */
    public static void pair(ProtocolAgent a, ProtocolAgent b) {
        a.other = b;
        b.other = a;
    }

    public ProtocolCore core() {
        return core;
    }

    public Counters counters() {
        return counters;
    }

    public LatencyRecorder cycleTimes() {
        return cycleTimes;
    }

    /** It throws only if the agent cannot carry on: one bad cycle must not end every topic. */
    @Override
    public int doWork() {
        try {
            if (waitsForHeap()) {
                return 0;
            }
            flushMetrics();
            long nowNs = clock.nowNs();
            int work = core.beginCycle(nowNs);
            if (nowNs >= quietUntilNs || (core.expectsDatagrams() && mayHaveDatagram(nowNs))) {
                work += receive(nowNs);
            }
            if (work > 0 && cycleTimes.isDue(nowNs)) {
                cycleTimes.hold(nowNs, clock.nowNs());
            }
            errors.onCycleCompleted();
            return work;
        } catch (RuntimeException | Error e) {
            if (!errors.isRecoverable(e, clock.nowNs())) {
                throw e;
            }
            return 0;
        }
    }

    @Override
    public String roleName() {
        return "gyre-" + plane.name().toLowerCase(Locale.ROOT);
    }

    /** Asks to be woken, and returns when there will be work if no datagram comes and no doorbell rings. */
    public long prepareToSleep() {
        return prepareToSleep(clock.nowNs());
    }

    /** For an agent that spins. Call it before the agent starts. */
    void useReadiness() {
        readiness = transport.openReadiness().orElse(null);
    }

    /** Sleeps until there may be work. The flag is up before the last look, so either it or the doorbell sees new work. */
    void sleep(long maxNs) {
        isSleeping = true;
        try {
            flushMetrics();
            long timeoutNs = Math.min(timeToSleepNs(), maxNs);
            if (waitsForHeap()) {
                LockSupport.parkNanos(Math.min(maxNs, HeapReserve.RETRY_NS));
            } else if (timeoutNs > 0) {
                transport.await(timeoutNs);
                hasWoken = true;
            }
        } catch (RuntimeException | Error e) {
            if (!errors.isRecoverable(e, clock.nowNs())) {
                throw e;
            }
            LockSupport.parkNanos(PAUSE_AFTER_ERROR_NS);
        } finally {
            isSleeping = false;
        }
    }

    /** As the start of {@link #sleep}, for another thread's sleep. What is due sooner than the delay waits that long. */
    void handOver(Standby standby, long minDelayNs) {
        isSleeping = true;
        long timeoutNs = PAUSE_AFTER_ERROR_NS;
        try {
            timeoutNs = timeToSleepNs();
        } catch (RuntimeException | Error e) {
            if (!errors.isRecoverable(e, clock.nowNs())) {
                throw e;
            }
        } finally {
            standby.handOver(Math.max(timeoutNs, minDelayNs));
        }
    }

    /** As the end of {@link #sleep}, for the thread that stood by. */
    void takeBack(Standby standby) {
        standby.takeBack();
        hasWoken = true;
        isSleeping = false;
    }

    /** Ends this sleep or the next, with or without work. */
    void wake() {
        transport.wake();
    }

    /** Discovery and commands allocate, and would leave their work half done. Samples flow on without the heap. */
    boolean waitsForHeap() {
        return (plane == Plane.DISCOVERY || core.hasCommands()) && !HeapReserve.isHeld();
    }

    private long prepareToSleep(long nowNs) {
        quietUntilNs = 0;
        return hasForwarded ? 0 : core.prepareToSleep(nowNs);
    }

    private long timeToSleepNs() {
        long nowNs = clock.nowNs();
        return prepareToSleep(nowNs) - nowNs;
    }

    /** Being told costs each datagram some time, so it pays only beside rings, and while datagrams are not streaming in. */
    private boolean mayHaveDatagram(long nowNs) {
        if (readiness == null
                || !core.shm().hasRings()
                || nowNs < busyUntilNs
                || hasForwarded
                || readiness.mayHaveNews()) {
            quietUntilNs = 0;
            return true;
        }
        return false;
    }

    private int receive(long nowNs) {
        if (hasWoken) {
            hasWoken = false;
            arrivals.onWoken(nowNs);
        }
        int datagrams = hasForwarded ? readForwarded() : 0;
        int polled = transport.poll(onReceived, DATAGRAMS_PER_CYCLE);
        arrivals.onPolled(polled, DATAGRAMS_PER_CYCLE, nowNs);
        datagrams += polled;
        if (datagrams == 0) {
            core.onDrained();
            quietUntilNs = nowNs + QUIET_POLL_INTERVAL_NS;
        } else {
            busyUntilNs = nowNs + QUIET_POLL_INTERVAL_NS;
        }
        return datagrams;
    }

    private int readForwarded() {
        hasForwarded = false;
        try {
            return forwarded.read(onForwarded, DATAGRAMS_PER_CYCLE);
        } finally {
            if (forwarded.size() > 0) {
                hasForwarded = true;
            }
        }
    }

    /** After the cycle that was timed, so that an application which runs the cycles has its samples first. */
    private void flushMetrics() {
        if (cycleTimes.flush()) {
            showSendErrors();
        }
    }

    /** Transports count their own. Discovery has work every second, and time to spare, so it shows both. */
    private void showSendErrors() {
        if (plane == Plane.DISCOVERY && other != null) {
            counters.record().set(Counter.SEND_ERRORS, transport.sendErrors() + other.transport.sendErrors());
        }
    }

    private void ringDoorbell() {
        if (isSleeping) {
            transport.wake();
        }
    }

    private boolean offer(DirectBuffer buffer, int offset, int length, int sourceKey, long arrivalNs) {
        int index = forwarded.tryClaim(FORWARDED_DATAGRAM, FORWARDED_BYTES + length);
        if (index < 0) {
            return false;
        }
        forwarded.buffer().putLong(index, arrivalNs);
        forwarded.buffer().putInt(index + FORWARDED_SOURCE, sourceKey);
        forwarded.buffer().putBytes(index + FORWARDED_BYTES, buffer, offset, length);
        forwarded.commit(index);
        hasForwarded = true;
        ringDoorbell();
        return true;
    }

    @SuppressWarnings("UnusedVariable") // The ring carries one type of message.
    private void onForwarded(int messageType, DirectBuffer buffer, int index, int length) {
        core.onDatagram(
                buffer,
                index + FORWARDED_BYTES,
                length - FORWARDED_BYTES,
                buffer.getInt(index + FORWARDED_SOURCE),
                buffer.getLong(index));
    }

    private final class Handler implements DatagramHandler {
        private long arrivalNs;

        /** Only a participant's announcement needs its source, and few peers send discovery's traffic to the data socket. */
        private boolean hasSeenOtherPlane;

        @Override
        public boolean wantsSource() {
            return plane == Plane.DISCOVERY || hasSeenOtherPlane;
        }

        @Override
        public void onArrival(long stampNs) {
            arrivalNs = arrivals.of(stampNs, core.nowNs());
        }

        @Override
        public void onDatagram(DirectBuffer buffer, int offset, int length, int sourceKey) {
            counters.addAsOwner(Counter.DATAGRAMS_RECEIVED, 1);
            if (!core.onDatagram(buffer, offset, length, sourceKey, arrivalNs)) {
                counters.addAsOwner(Counter.DATAGRAMS_MALFORMED, 1);
            }
            if (core.hasOtherPlane()) {
                hasSeenOtherPlane = true;
                if (other != null && !other.offer(buffer, offset, length, sourceKey, arrivalNs)) {
                    counters.addAsOwner(Counter.DATAGRAMS_DROPPED, 1);
                }
            }
        }
    }
}
