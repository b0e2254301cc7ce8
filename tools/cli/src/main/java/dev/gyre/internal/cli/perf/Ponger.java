package dev.gyre.internal.cli.perf;

import dev.gyre.Latency;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;

/** Only answers pings, which the node does in every role. */
final class Ponger implements Role {
    private final PerfNode node;
    private final HistogramLog log;

    Ponger(PerfNode node, HistogramLog log) {
        this.node = node;
        this.log = log;
    }

    @Override
    public int doWork() {
        return 0;
    }

    @Override
    public void awaitPeer(Duration timeout) {
        Role.awaitMatch(node.pingReader(), timeout);
    }

    @Override
    public long samples() {
        return node.pingsAnswered();
    }

    @Override
    public void summarize(Results summary, boolean isWarm) {
        log.append(node.pingReader().metrics().histogram(Latency.RECEIVE_TO_DELIVERY));
    }
}
