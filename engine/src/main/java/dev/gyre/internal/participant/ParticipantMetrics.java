package dev.gyre.internal.participant;

import dev.gyre.Counter;
import dev.gyre.Latency;
import dev.gyre.Metrics;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.ProtocolAgent;
import org.HdrHistogram.Histogram;

/** Adds up what the two agents and their transports count. */
record ParticipantMetrics(Host host, ProtocolAgent data, ProtocolAgent discovery) implements Metrics {
    @Override
    public long count(Counter counter) {
        long byTransports = switch (counter) {
            case SEND_ERRORS ->
                host.dataTransport().sendErrors() + host.discoveryTransport().sendErrors();
            case DATAGRAMS_DROPPED ->
                host.dataTransport().receiveDrops() + host.discoveryTransport().receiveDrops();
            default -> 0;
        };
        return byTransports
                + data.counters().get(counter)
                + discovery.counters().get(counter);
    }

    @Override
    public Histogram histogram(Latency latency) {
        return data.cycleTimes().copy(latency);
    }
}
