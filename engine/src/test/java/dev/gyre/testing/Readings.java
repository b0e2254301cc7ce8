package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Endpoints and samples for tests. A sample's payload follows from its value, so that any reader can check it. */
public final class Readings {
    public static final String TOPIC = "readings";
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private Readings() {}

    public static DataWriter<Reading, Reading.Builder> writer(Participant participant, Qos qos) {
        return participant.writer(participant.topic(TOPIC, Reading.TYPE), qos);
    }

    public static DataReader<Reading.View> reader(Participant participant, Qos qos) {
        return participant.reader(participant.topic(TOPIC, Reading.TYPE), qos);
    }

    public static Reading reading(int sensor, long value, int payloadLength) {
        var reading = new Reading();
        reading.sensor = sensor;
        reading.value = value;
        reading.payload = new byte[payloadLength];
        new Random(value).nextBytes(reading.payload);
        return reading;
    }

    public static void write(DataWriter<Reading, ?> writer, int sensor, long... values) {
        for (long value : values) {
            assertThat(writer.write(reading(sensor, value, 0))).isEqualTo(WriteResult.WRITTEN);
        }
    }

    public static void awaitMatch(DataWriter<?, ?> writer, int readers) {
        assertThat(writer.waitForMatch(readers, PATIENCE)).as("matched").isTrue();
    }

    public static void awaitAcknowledgments(DataWriter<?, ?> writer) {
        assertThat(writer.waitForAcknowledgments(PATIENCE)).as("acknowledged").isTrue();
    }

    /** The value of a sample whose payload is intact. */
    public static long checkedValue(Reading.View view) {
        Reading reading = view.copyTo(null);
        assertThat(reading.equals(reading(reading.sensor, reading.value, reading.payload.length)))
                .as("the payload of %d is intact", reading.value)
                .isTrue();
        return reading.value;
    }

    /** The values of the samples that are there now. */
    public static List<Long> takeAll(DataReader<Reading.View> reader) {
        List<Long> values = new ArrayList<>();
        reader.poll((view, _) -> values.add(checkedValue(view)), Integer.MAX_VALUE);
        return values;
    }

    /** The values of the next samples, for which it waits. */
    public static List<Long> take(DataReader<Reading.View> reader, int count) {
        List<Long> values = new ArrayList<>();
        while (values.size() < count && reader.waitForData(PATIENCE)) {
            reader.poll((view, _) -> values.add(checkedValue(view)), count - values.size());
        }
        return values;
    }

    public static List<Long> range(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }

    /** Takes all that is there now: a sample as {@code sensor=value}, and a change of state as {@code sensor:STATE}. */
    public static List<String> events(DataReader<Reading.View> reader) {
        var events = new Events();
        reader.poll(events, Integer.MAX_VALUE);
        return events.drain();
    }
}
