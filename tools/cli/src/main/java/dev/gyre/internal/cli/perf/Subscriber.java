package dev.gyre.internal.cli.perf;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Latency;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.Results;
import java.time.Duration;
import java.util.List;

/** Takes the samples of every matching writer, and checks their numbering. */
final class Subscriber implements Role {
    private static final int POLL_LIMIT = PerfNode.MAX_DATA_SAMPLES;

    private final PerfNode node;
    private final HistogramLog log;
    private final DataReader<KeyedSeq.View> reader;
    private final SampleHandler<KeyedSeq.View> handler = this::onSample;
    private final Numbering numbering = new Numbering();

    Subscriber(PerfNode node, HistogramLog log) {
        this.node = node;
        this.log = log;
        this.reader = node.newDataReader();
    }

    @Override
    public int doWork() {
        return reader.poll(handler, POLL_LIMIT);
    }

    @Override
    public void awaitPeer(Duration timeout) {
        Role.awaitMatch(reader, timeout);
    }

    @Override
    public List<Endpoint> endpoints() {
        return List.of(reader);
    }

    @Override
    public boolean hasMeasured(Guid participant) {
        return numbering.hasHeardFrom(participant);
    }

    @Override
    public long samples() {
        return numbering.samples();
    }

    @Override
    public void report(Results line, boolean isWarm) {
        line.count("lost", numbering.lost()).count("out_of_order", numbering.outOfOrder());
    }

    @Override
    public void summarize(Results summary, boolean isWarm) {
        report(summary, isWarm);
        log.append(reader.metrics().histogram(Latency.RECEIVE_TO_DELIVERY));
    }

    private void onSample(KeyedSeq.View sample, SampleInfo info) {
        numbering.onSample(info.writer(), sample.seq());
        node.payload().read(sample);
        node.answerIfAsked(sample, info);
    }
}
