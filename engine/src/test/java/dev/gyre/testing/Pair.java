package dev.gyre.testing;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import java.util.List;
import java.util.function.Consumer;

/** A writer and a reader on two simulated hosts, matched. */
public record Pair(
        Simulation simulation,
        Participant publisher,
        Participant subscriber,
        DataWriter<Reading, Reading.Builder> writer,
        DataReader<Reading.View> reader) {
    public static void run(Qos offered, Qos requested, Consumer<Pair> scenario) {
        Simulation.run(matched(offered, requested, scenario));
    }

    public static void runOver(Medium medium, Qos offered, Qos requested, Consumer<Pair> scenario) {
        Simulation.runOver(medium, matched(offered, requested, scenario));
    }

    private static Consumer<Simulation> matched(Qos offered, Qos requested, Consumer<Pair> scenario) {
        return simulation -> {
            Participant publisher = simulation.participant();
            Participant subscriber = simulation.participant();
            var writer = Readings.writer(publisher, offered);
            var reader = Readings.reader(subscriber, requested);
            Readings.awaitMatch(writer, 1);
            scenario.accept(new Pair(simulation, publisher, subscriber, writer, reader));
        };
    }

    /** Writes, and lets the millisecond pass in which that arrives. */
    public void send(int sensor, long... values) {
        Readings.write(writer, sensor, values);
        advance(1);
    }

    public void advance(long millis) {
        simulation.advanceMillis(millis);
    }

    public List<String> events() {
        advance(1);
        return Readings.events(reader);
    }

    public long count(Counter counter) {
        return reader.metrics().count(counter);
    }

    /** Another matched writer, on a third host. */
    public DataWriter<Reading, Reading.Builder> otherWriter(Qos qos) {
        var other = Readings.writer(simulation.participant(), qos);
        Readings.awaitMatch(other, 1);
        return other;
    }
}
