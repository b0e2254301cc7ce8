package dev.gyre.testing;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A topic that is written at a steady rate in a simulation, and what each of its readers has had. */
public final class Flow {
    /** A reader, and how long its samples took, in milliseconds. */
    public static final class Sink {
        private final List<Double> agesMs = new ArrayList<>();
        private final DataReader<Reading.View> reader;
        private long bytes;

        private Sink(DataReader<Reading.View> reader) {
            this.reader = reader;
        }

        public DataReader<Reading.View> reader() {
            return reader;
        }

        public int samples() {
            return agesMs.size();
        }

        public long bytes() {
            return bytes;
        }

        public double ageMs(double quantile) {
            return agesMs.stream().sorted().toList().get((int) (quantile * (agesMs.size() - 1)));
        }
    }

    private final List<Sink> sinks = new ArrayList<>();
    private final DataWriter<Reading, Reading.Builder> writer;
    private final String topic;
    private final Reading sample;
    private final int length;
    private final int periodMs;
    private int written;

    public Flow(Participant publisher, String topic, Qos qos, int length, int periodMs) {
        this.topic = topic;
        this.writer = publisher.writer(publisher.topic(topic, Reading.TYPE), qos.maxBlockingTime(Duration.ZERO));
        this.sample = Readings.reading(0, 0, length);
        this.length = length;
        this.periodMs = periodMs;
    }

    /** Writes them all for a time. What was counted before is forgotten. */
    public static void run(Simulation simulation, int millis, Flow... flows) {
        for (Flow flow : flows) {
            flow.written = 0;
            flow.sinks.forEach(sink -> {
                sink.agesMs.clear();
                sink.bytes = 0;
            });
        }
        for (int ms = 0; ms < millis; ms++) {
            for (Flow flow : flows) {
                if (ms % flow.periodMs == 0 && flow.writer.write(flow.sample) == WriteResult.WRITTEN) {
                    flow.written++;
                }
            }
            drain(simulation, 1, flows);
        }
    }

    /** Lets time pass, and takes what has arrived. */
    public static void drain(Simulation simulation, int millis, Flow... flows) {
        simulation.advanceMillis(millis);
        for (Flow flow : flows) {
            flow.sinks.forEach(flow::take);
        }
    }

    public Sink to(Participant subscriber) {
        Qos qos = Qos.reliable().reliability(writer.qos().reliability()).keepAll();
        sinks.add(new Sink(subscriber.reader(subscriber.topic(topic, Reading.TYPE), qos)));
        Readings.awaitMatch(writer, sinks.size());
        return sinks.getLast();
    }

    public DataWriter<Reading, Reading.Builder> writer() {
        return writer;
    }

    public int written() {
        return written;
    }

    private void take(Sink sink) {
        sink.reader.poll(
                (_, info) -> {
                    sink.agesMs.add((info.receptionTimestampNs() - info.sourceTimestampNs()) / 1e6);
                    sink.bytes += length;
                },
                Integer.MAX_VALUE);
    }
}
