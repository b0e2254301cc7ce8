package dev.gyre.internal.cli.perf;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Latency;
import dev.gyre.WriteOptions;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Writes numbered samples while there is a reader. */
final class Publisher implements Role {
    /** How much is written between two duty cycles, which hear the readers' acknowledgments. */
    private static final int BURST_BYTES = 16 << 10;

    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(3);

    private final DataWriter<KeyedSeq, KeyedSeq.Builder> writer;
    private final Payload payload;
    private final int baggageLength;
    private final Pace pace;
    private final HistogramLog log;
    private final int burstLimit;
    private final WriteOptions options = new WriteOptions();
    private final AtomicLong written = new AtomicLong();
    private boolean hasReader;
    private int seq;

    Publisher(PerfNode node, int baggageLength, Pace pace, HistogramLog log) {
        this.writer = node.dataWriter();
        this.payload = node.payload();
        this.baggageLength = baggageLength;
        this.pace = pace;
        this.log = log;
        this.burstLimit = Math.ceilDiv(BURST_BYTES, PerfNode.MIN_SIZE + baggageLength);
    }

    @Override
    public int doWork() {
        hasReader &= writer.matched() > 0;
        if (!hasReader) {
            return 0;
        }
        long nowNs = EpochClock.nowNs();
        options.sourceTimestampNs(nowNs & ~PerfNode.ANSWER_BIT);
        int burst = 0;
        while (burst < burstLimit
                && pace.dueNs(nowNs) <= nowNs
                && payload.write(writer, seq, PerfNode.KEY, baggageLength, options)) {
            seq++;
            pace.advance();
            burst++;
        }
        written.setRelease(written.getPlain() + burst);
        return burst;
    }

    @Override
    public void awaitPeer(Duration timeout) {
        if (!hasReader && writer.waitForMatch(1, timeout)) {
            hasReader = true;
            pace.restart(EpochClock.nowNs());
        }
    }

    @Override
    public List<Endpoint> endpoints() {
        return List.of(writer);
    }

    @Override
    public long samples() {
        return written.getAcquire();
    }

    @Override
    public void summarize(Results summary, boolean isWarm) {
        writer.flush();
        if (!writer.waitForAcknowledgments(DRAIN_TIMEOUT)) {
            Messages.print("warning: a subscriber has not acknowledged the last samples, and may never get them");
        }
        summary.count("repairs", writer.metrics().count(Counter.REPAIRS_SENT));
        log.append(writer.metrics().histogram(Latency.WRITE));
    }
}
