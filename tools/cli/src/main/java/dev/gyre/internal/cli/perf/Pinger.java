package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.WriteOptions;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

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
    private final KeyedSeq ping;
    private final Pace pace;
    private final RoundTrips roundTrips;
    private final WriteOptions options = new WriteOptions();
    private final SampleHandler<KeyedSeq.View> pongHandler = this::onPong;
    private boolean probing = true;
    private int pongsAwaited;
    private long timedFromNs;
    private long deadlineNs;
    private long timeouts;

    Pinger(PerfNode node, KeyedSeq ping, Pace pace, HistogramLog log) {
        this.pingWriter = node.pingWriter();
        this.pongReader = node.pongReader();
        this.ping = ping;
        this.pace = pace;
        this.roundTrips = new RoundTrips(log);
    }

    @Override
    public int doWork() {
        int pongs = pongReader.poll(pongHandler, POLL_LIMIT);
        int peers = pongReader.matched();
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
        long dueNs = probing ? nowNs : pace.dueNs(nowNs);
        if (dueNs > nowNs) {
            return pongs;
        }
        ping.seq++;
        pingWriter.write(ping, options.sourceTimestampNs(dueNs | PerfNode.ANSWER_BIT));
        pace.advance();
        pongsAwaited = peers;
        deadlineNs = nowNs + (probing ? PROBE_TIMEOUT_NS : PONG_TIMEOUT_NS);
        return pongs + 1;
    }

    @Override
    public void awaitPeer(Duration timeout) {
        Role.awaitMatch(pongReader, timeout);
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

    private void onPong(KeyedSeq.View pong, SampleInfo info) {
        long nowNs = EpochClock.nowNs();
        if (probing) {
            // Any answer ends the probing. Answers to the other probes are still to come, and are older than this.
            probing = false;
            pongsAwaited = 0;
            pace.restart(nowNs);
            timedFromNs = nowNs;
        } else if (info.sourceTimestampNs() >= timedFromNs) {
            roundTrips.record(nowNs - info.sourceTimestampNs());
            pongsAwaited -= pong.seq() == ping.seq ? 1 : 0;
        }
    }
}
