package dev.gyre.internal.cli.perf;

import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Latency;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;

/** Only answers pings, which the node does in every role. */
final class Ponger implements Role {
    private final PerfNode node;
    private final HistogramLog log;
    private final IntSupplier answerPings;

    Ponger(PerfNode node, HistogramLog log) {
        this.node = node;
        this.log = log;
        this.answerPings = node::answerPings;
    }

    @Override
    public int doWork() {
        return 0;
    }

    @Override
    public int spin() {
        return Spin.on(answerPings);
    }

    @Override
    public void awaitPeer(Duration timeout) {
        Role.awaitMatch(node.pingReader(), timeout);
    }

    @Override
    public List<Endpoint> endpoints() {
        return List.of(node.pingReader());
    }

    @Override
    public boolean hasMeasured(Guid participant) {
        return node.hasAnswered(participant);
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
