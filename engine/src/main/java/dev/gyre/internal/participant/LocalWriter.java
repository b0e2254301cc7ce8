package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.Loan;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.history.Slot;
import dev.gyre.internal.protocol.RtpsWriter;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.function.Supplier;
import org.agrona.BitUtil;

/** The application's side of a writer. A sample is serialized into its slot before the writer's guard is taken. */
final class LocalWriter<T, B> extends AbstractEndpoint implements DataWriter<T, B> {
    /** Never changed, so threads can share it. */
    static final WriteOptions NO_OPTIONS = new WriteOptions();

    private static final int LOANS_IN_ROTATION = 4;

    final RtpsWriter rtps;

    private final Reusables<WriterLoan<T, B>> loans;
    private final Reusables<WriterLoan<T, B>> writes;
    private final long maxBlockingNs;

    LocalWriter(LocalParticipant participant, Guid guid, Topic<T, ?, B> topic, Qos qos) {
        super(participant, guid, true, topic, qos);
        DataType<T, ?, B> type = topic.type();

        // Only a keep-last history tells instances apart.
        boolean needsKeys = type.isKeyed() && !qos.isKeepAll();
        Supplier<WriterLoan<T, B>> factory = () -> new WriterLoan<>(
                this, type.newEncoder(discovered.representation()), needsKeys ? type.newKeyHasher() : null);
        loans = new Reusables<>(LOANS_IN_ROTATION, MAX_LOANS, factory);
        writes = new Reusables<>(1, Integer.MAX_VALUE, factory);
        maxBlockingNs = toNanos(qos.maxBlockingTime());
        rtps = participant.dataCore().newWriter(guid.entityId(), qos, pool, metrics.counters());
        discovered.drive(rtps);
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
    public Loan<B> loan(int maxBytes) {
        return claim(loans).open(maxBytes);
    }

    @Override
    public void flush() {
        rtps.flush(false, clock.nowNs());
    }

    @Override
    public boolean waitForMatch(int count, Duration timeout) {
        return await(rtps.progress(), () -> rtps.readyReaders() >= count, toNanos(timeout));
    }

    @Override
    public boolean waitForAcknowledgments(Duration timeout) {
        return waitForDelivery(toNanos(timeout));
    }

    @Override
    boolean isClosed() {
        return rtps.isClosed();
    }

    @Override
    void linger(long timeoutNs) {
        waitForDelivery(timeoutNs);
    }

    @Override
    void release() {
        rtps.close();
        pool.close();
    }

    static int capacityFor(int length) {
        if (length < 0 || length > MAX_SAMPLE_LENGTH) {
            throw new IllegalArgumentException("A sample must be from 0 to 64 MiB long, not " + length + " bytes");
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

    /** Offers a serialized sample to the history, which takes over the loan's reference if it is written. */
    WriteResult publish(Slot sample, WriteOptions options, WriterLoan<T, B> loan, long startNs) {
        long timestampNs = options.sourceTimestampNs();
        sample.sourceTimestampNs = timestampNs == WriteOptions.NOW ? clock.epochNs(startNs) : timestampNs;
        sample.audience = options.audience();
        sample.inlineQos(options.inlineQos(), 0, options.inlineQosLength(), ByteOrder.LITTLE_ENDIAN);

        WriteResult result = tryWrite(sample, loan, startNs);
        while (result == WriteResult.BACK_PRESSURED
                && maxBlockingNs > 0
                && host.await(rtps.progress(), loan, maxBlockingNs - (clock.nowNs() - startNs))) {
            result = tryWrite(sample, loan, clock.nowNs());
        }
        if (result != WriteResult.WRITTEN) {
            metrics.counters().add(Counter.WRITES_REFUSED, 1);
        } else if (metrics.latency().isDue(startNs)) {
            metrics.latency().record(startNs, clock.nowNs());
        }
        return result;
    }

    private WriteResult tryWrite(Slot sample, WriterLoan<T, B> loan, long nowNs) {
        loan.deliveredSnSeen = rtps.deliveredSn();
        WriteResult result = rtps.write(sample, nowNs);
        if (result == null) {
            throw closed();
        }
        return result;
    }

    private boolean waitForDelivery(long timeoutNs) {
        long lastSn = rtps.flush(true, clock.nowNs());
        return await(rtps.progress(), () -> rtps.deliveredSn() >= lastSn, timeoutNs);
    }

    private WriterLoan<T, B> claim(Reusables<WriterLoan<T, B>> from) {
        WriterLoan<T, B> loan = from.claim();
        if (loan == null) {
            throw new IllegalStateException("This writer has " + MAX_LOANS + " loans open: close each after use");
        }
        return loan;
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("The writer is closed");
    }
}
