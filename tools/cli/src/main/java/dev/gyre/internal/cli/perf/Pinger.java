package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.WriteOptions;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/**
 * Sends a ping when every peer has answered the last one and the next is due. A ping carries the time at which it was
 * due, so a stall counts against every ping that it held up.
 */
final class Pinger implements Role {
    private static final long PONG_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(1);
    /** A peer drops pings until it has discovered this process, so the first are repeated sooner, and not timed. */
    private static final long PROBE_TIMEOUT_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int POLL_LIMIT = 16;

    private final DataWriter<KeyedSeq, KeyedSeq.Builder> pingWriter;
    private final DataReader<KeyedSeq.View> pongReader;
    private final Payload payload;
    private final int baggageLength;
    private final Pace pace;
    private final RoundTrips roundTrips;
    private final WriteOptions options = new WriteOptions();
    private final SampleHandler<KeyedSeq.View> pongHandler = this::onPong;
    private final IntSupplier exchange = this::exchange;
    private boolean probing = true;
    private int peers;
    private int seq;
    private int pongsAwaited;
    private long timedFromNs;
    private long deadlineNs;
    private long timeouts;

    Pinger(PerfNode node, int baggageLength, Pace pace, HistogramLog log) {
        this.pingWriter = node.pingWriter();
        this.pongReader = node.pongReader();
        this.payload = node.payload();
        this.baggageLength = baggageLength;
        this.pace = pace;
        this.roundTrips = new RoundTrips(log);
    }

    @Override
    public int doWork() {
        int pongs = pongReader.poll(pongHandler, POLL_LIMIT);
        peers = pongReader.matched();
        if (peers == 0) {
            probing = true;
            return pongs;
        }
        long nowNs = EpochClock.nowNs();
        if (pongsAwaited > 0) {
            if (nowNs < deadlineNs) {
                return pongs;
            }
            pongsAwaited = 0;
            timeouts += probing ? 0 : 1;
        }
        return pongs + (sendIfDue(nowNs) ? 1 : 0);
    }

    @Override
    public int spin() {
        return probing ? 0 : Spin.on(exchange);
    }

    @Override
    public void awaitPeer(Duration timeout) {
        Role.awaitMatch(pongReader, timeout);
    }

    @Override
    public List<Endpoint> endpoints() {
        return List.of(pingWriter, pongReader);
    }

    @Override
    public long samples() {
        return roundTrips.samples();
    }

    @Override
    public void report(Results line, boolean isWarm) {
        roundTrips.report(line, isWarm);
    }

    @Override
    public void summarize(Results summary, boolean isWarm) {
        roundTrips.summarize(summary, isWarm);
        summary.count("timeouts", timeouts);
    }

    /** Time-outs and changes of peers are left to {@link #doWork}. */
    private int exchange() {
        if (pongsAwaited > 0) {
            return pongReader.poll(pongHandler, POLL_LIMIT);
        }
        sendIfDue(EpochClock.nowNs());
        return 0;
    }

    private boolean sendIfDue(long nowNs) {
        long dueNs = probing ? nowNs : pace.dueNs(nowNs);
        if (dueNs > nowNs) {
            return false;
        }
        options.sourceTimestampNs(dueNs | PerfNode.ANSWER_BIT);
        payload.write(pingWriter, ++seq, PerfNode.KEY, baggageLength, options);
        pace.advance();
        pongsAwaited = peers;
        deadlineNs = nowNs + (probing ? PROBE_TIMEOUT_NS : PONG_TIMEOUT_NS);
        return true;
    }

    private void onPong(KeyedSeq.View pong, SampleInfo info) {
        payload.read(pong);
        long nowNs = EpochClock.nowNs();
        if (probing) {
            // Any answer ends the probing. Answers to the other probes are still to come, and are older than this.
            probing = false;
            pongsAwaited = 0;
            pace.restart(nowNs);
            timedFromNs = nowNs;
        } else if (info.sourceTimestampNs() >= timedFromNs) {
            roundTrips.record(nowNs - info.sourceTimestampNs());
            pongsAwaited -= pong.seq() == seq ? 1 : 0;
        }
    }
}
