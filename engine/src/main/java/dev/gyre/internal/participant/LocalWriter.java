package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.InstanceHandle;
import dev.gyre.Liveliness;
import dev.gyre.Loan;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.discovery.ParticipantMessages;
import dev.gyre.internal.metrics.LatencyRecorder;
import dev.gyre.internal.policy.Keys;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.publication.ChangeSets;
import dev.gyre.internal.publication.Publication;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.status.Statuses;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** The application's side of a writer. A sample is serialized into its slot before the writer's guard is taken. */
final class LocalWriter<T, B> extends AbstractEndpoint implements DataWriter<T, B> {
    /** Never changed, so threads can share it. */
    static final WriteOptions NO_OPTIONS = new WriteOptions();

    private static final int LOANS_IN_ROTATION = 2;

    /**
     * A reader that keeps up with a stream makes room within microseconds, so a refused write first tries again this
     * often. It pauses in between, since each look takes a cache line from the reader.
     */
    private static final int SPINS_FOR_ROOM = 32;

    private static final int PAUSES_PER_SPIN = 32;

    final RtpsWriter rtps;
    final Publication publication;

    private final Reusables<WriterLoan<T, B>> loans;
    private final Reusables<WriterLoan<T, B>> writes;
    private final Reusables<Delivery> deliveries = new Reusables<>(1, Integer.MAX_VALUE, Delivery::new);
    private final Statuses statuses;
    private final ParticipantMessages messages;
    private final long maxBlockingNs;
    private final boolean isKeyed;
    private final LatencyRecorder latency;
    private final int maxSampleLength;
    private final int typesLoanSize;

    /** The longest sample yet. Threads may race on it: it is only a guide. */
    private int longestLength;

    private volatile boolean expectsRefusals;

    /** To the application. The RTPS writer stays open while the close waits for readers. */
    private volatile boolean isClosed;

    LocalWriter(LocalPublisher publisher, Guid guid, Topic<T, ?, B> topic, Qos qos) {
        super(publisher, guid, topic, qos);
        DataType<T, ?, B> type = topic.type();
        isKeyed = type.isKeyed();
        DataRepresentation representation = discovered.description().representation();
        Supplier<WriterLoan<T, B>> factory = () -> new WriterLoan<>(
                this,
                WireType.of(type).newEncoder(representation),
                isKeyed ? new Keys(WireType.of(type).newKeyHasher()) : null);
        loans = new Reusables<>(LOANS_IN_ROTATION, MAX_LOANS, factory);
        writes = new Reusables<>(1, Integer.MAX_VALUE, factory);
        latency = metrics.latency();
        maxSampleLength = participant.limits().maxSampleLength();
        typesLoanSize = WireType.of(type).newEncoder(representation).loanSize();
        maxBlockingNs = toNanos(qos.maxBlockingTime());
        rtps = participant.dataCore().newWriter(guid.entityId(), qos, pool, file, metrics.counters());
        statuses = new Statuses(metrics.counters(), null);
        messages = participant.messages();
        ChangeSets.Member member = publisher.sets == null ? null : publisher.sets.join(rtps, pool, losses);
        publication =
                new Publication(participant.dataCore(), clock, rtps, type, qos, statuses, messages.self(), member);
        discovered.drive(rtps, statuses);
    }

    @Override
    public WriteResult write(T sample) {
        return write(sample, NO_OPTIONS);
    }

    @Override
    public WriteResult write(T sample, WriteOptions options) {
        return claim(writes).write(sample, options, clock.nowNs());
    }

    @Override
    public Loan<B> loan() {
        int typical = Math.max(qos().reservedSampleLength(), longestLength + longestLength / 4);
        int size = Math.max(
                typesLoanSize,
                typesLoanSize > 0 && longestLength <= typesLoanSize ? qos().reservedSampleLength() : typical);
        if (size <= 0) {
            throw new IllegalStateException(
                    topic.type().name() + " has no bound on its size, and no typical size is known:"
                            + " call loan(maxBytes), or give one by Qos.reserve, Participant.warmUp or a first write");
        }
        return loan(Math.min(size, maxSampleLength));
    }

    @Override
    public Loan<B> loan(int maxBytes) {
        return claim(loans).open(maxBytes);
    }

    @Override
    public @Nullable InstanceHandle register(T key) {
        return claimForKey().register(key);
    }

    @Override
    public WriteResult dispose(T key) {
        return dispose(key, NO_OPTIONS);
    }

    @Override
    public WriteResult dispose(T key, WriteOptions options) {
        return claimForKey().writeKey(key, InlineQos.DISPOSED, options, clock.nowNs());
    }

    @Override
    public WriteResult unregister(T key) {
        return unregister(key, NO_OPTIONS);
    }

    @Override
    public WriteResult unregister(T key, WriteOptions options) {
        return claimForKey().writeKey(key, publication.unregistration(), options, clock.nowNs());
    }

    @Override
    public void assertLiveliness() {
        checkOpen();
        long nowNs = clock.nowNs();
        publication.renewLease(nowNs);
        messages.onAsserted(nowNs);
        if (qos().liveliness() == Liveliness.MANUAL_BY_TOPIC) {
            rtps.assertLiveliness(nowNs);
        }
    }

    @Override
    public void flush() {
        rtps.flush(false, clock.nowNs());
    }

    @Override
    public boolean waitForMatch(int count, Duration timeout) {
        // A reader can answer before discovery has reported it.
        long startNs = clock.nowNs();
        long timeoutNs = toNanos(timeout);
        return await(rtps.progress(), () -> rtps.readyReaders() >= count, timeoutNs)
                && await(
                        discovered.changed(),
                        () -> discovered.reported() >= count,
                        Math.max(0, timeoutNs - (clock.nowNs() - startNs)));
    }

    @Override
    public boolean waitForAcknowledgments(Duration timeout) {
        return waitForDelivery(askForAcknowledgments(), toNanos(timeout));
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    Statuses statuses() {
        return statuses;
    }

    @Override
    void apply(Qos changed) {
        publication.change(changed);
    }

    @Override
    void release() {
        isClosed = true;
        long abandonedBefore = metrics.count(Counter.SAMPLES_ABANDONED);
        try {
            publication.close();
        } finally {
            loans.all().forEach(WriterLoan::onWriterClosed);
            writes.all().forEach(WriterLoan::onWriterClosed);
            pool.close();
            losses.onAbandonedAtClose(metrics.count(Counter.SAMPLES_ABANDONED) - abandonedBefore);
        }
    }

    /**
     * Ends the application's writes, which could prolong the close without end and pass the history's limits. Returns the
     * changes to write last.
     */
    List<Slot> beginClosing() {
        isClosed = true;
        rtps.progress().raise();
        return publication.beginClosing();
    }

    /** Sends all that is written, and returns the last sequence number. */
    long askForAcknowledgments() {
        return rtps.flush(true, clock.nowNs());
    }

    boolean waitForDelivery(long lastSn, long timeoutNs) {
        Delivery delivery = Objects.requireNonNull(deliveries.claim());
        try {
            delivery.lastSn = lastSn;
            return host.await(rtps.progress(), delivery, timeoutNs) && !rtps.isClosed();
        } finally {
            delivery.giveBack();
        }
    }

    void writeFarewells(List<Slot> farewells) {
        for (Slot farewell : farewells) {
            try {
                publication.write(farewell, NO_OPTIONS, clock.nowNs());
            } finally {
                farewell.release();
            }
        }
    }

    void onSampleLength(int length) {
        if (length > longestLength) {
            longestLength = length;
        }
    }

    void expectRefusals() {
        expectsRefusals = true;
    }

    /** The application has let go of a change that was refused. */
    void onRefusalFinal() {
        if (!expectsRefusals) {
            losses.onWriteRefused();
        }
    }

    int capacityFor(int length) {
        if (length < 0 || length > maxSampleLength) {
            throw new IllegalArgumentException("A sample must be from 0 to maxSampleLength, %d bytes, long, not %d"
                    .formatted(maxSampleLength, length));
        }
        return BitUtil.align(length, Integer.BYTES);
    }

    Slot acquire(int capacity) {
        Slot slot = isClosed() ? null : pool.acquire(capacity);
        if (slot == null) {
            throw closed();
        }
        return slot;
    }

    /** Offers a serialized sample to the writer. The loan keeps its reference. */
    WriteResult publish(Slot sample, WriteOptions options, WriterLoan<T, B> loan, long startNs) {
        failure.check();
        WriteResult result = tryWrite(sample, options, loan, startNs);
        if (result != WriteResult.WRITTEN) {
            return onRefused(result, sample, options, loan, startNs);
        }
        onWritten(startNs);
        return result;
    }

    /** A write that began at a time has succeeded at its first try. */
    void onWritten(long startNs) {
        if (latency.isDue(startNs)) {
            latency.record(startNs, clock.nowNs());
        }
    }

    private WriteResult onRefused(
            WriteResult refusal, Slot sample, WriteOptions options, WriterLoan<T, B> loan, long startNs) {
        WriteResult result = refusal;
        for (int tries = 0; result == WriteResult.BACK_PRESSURED && awaitRoom(loan, tries, startNs); tries++) {
            loan.roomVersionSeen = rtps.roomVersion();
            result = tryWrite(sample, options, loan, clock.nowNs());
        }
        if (result == WriteResult.WRITTEN) {
            latency.record(startNs, clock.nowNs());
        } else {
            metrics.counters().add(Counter.WRITES_REFUSED, 1);
            publication.onRefused(sample);
        }
        return result;
    }

    /** Returns whether to try again. One that may block does so at least once, since only then has the loan noted what to wait for. */
    private boolean awaitRoom(WriterLoan<T, B> loan, int tries, long startNs) {
        boolean isForRings = rtps.isWaitingForRings();
        if (maxBlockingNs > 0 && tries < (isForRings ? SPINS_FOR_ROOM : 1)) {
            pause();
            return true;
        }
        if (isForRings) {
            askForAcknowledgments();
        }
        return maxBlockingNs > 0 && host.await(rtps.progress(), loan, maxBlockingNs - (clock.nowNs() - startNs));
    }

    private static void pause() {
        for (int i = 0; i < PAUSES_PER_SPIN; i++) {
            Thread.onSpinWait();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Other options may be empty too, and only take the longer way.
    private WriteResult tryWrite(Slot sample, WriteOptions options, WriterLoan<T, B> loan, long nowNs) {
        if (isClosed) {
            throw closed();
        }
        WriteResult result;
        if (loan.isSlotPlain && options == NO_OPTIONS && publication.isPlain()) {
            result = publication.writePlain(sample, options, !messages.awaitsAssertions(), nowNs);
        } else {
            loan.isSlotPlain = false;
            result = publication.write(sample, options, nowNs);
        }
        messages.onAsserted(nowNs);
        if (result == null) {
            throw closed();
        }
        return result;
    }

    private WriterLoan<T, B> claim(Reusables<WriterLoan<T, B>> from) {
        WriterLoan<T, B> loan = from.claim();
        if (loan == null) {
            throw new IllegalStateException("This writer has " + MAX_LOANS + " loans open: close each after use");
        }
        return loan;
    }

    private WriterLoan<T, B> claimForKey() {
        if (!isKeyed) {
            throw new IllegalStateException(topic.type().name() + " has no key, and so no instances to manage");
        }
        return claim(writes);
    }

    /** What one thread waits for. A lambda would be garbage. */
    private final class Delivery extends Reusables.Reusable implements BooleanSupplier {
        long lastSn;

        @Override
        public boolean getAsBoolean() {
            return rtps.isClosed() || rtps.deliveredSn() >= lastSn;
        }
    }
}
