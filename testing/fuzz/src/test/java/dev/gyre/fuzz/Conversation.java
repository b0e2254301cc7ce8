package dev.gyre.fuzz;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DestinationOrder;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Limits;
import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.Subscriber;
import dev.gyre.WriteResult;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** A participant with a reader and a writer of each manner, for an input to talk to. */
final class Conversation {
    private static final Qos KEEP_ALL = Qos.reliable().keepAll().maxSamples(16);
    private static final GroupQos COHERENT =
            GroupQos.defaults().presentation(new Presentation(Presentation.Scope.GROUP, true, true));

    final Participant participant;

    private final Subscriber subscriber;
    private final List<DataReader<Reading.View>> readers;
    private final List<DataWriter<Reading, ?>> writers;

    Conversation(Simulation simulation) {
        Limits limits = Limits.defaults().maxSampleLength(1 << 20);
        participant = simulation.unusualParticipant(
                simulation.options(ParticipantOptions.defaults().limits(limits)), UnaryOperator.identity());
        subscriber = participant.subscriber(COHERENT);
        Qos strict = Qos.reliable()
                .keepLast(2)
                .maxInstances(4)
                .ownership(Ownership.EXCLUSIVE)
                .destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP)
                .deadline(Duration.ofSeconds(1))
                .minimumSeparation(Duration.ofMillis(1))
                .liveliness(Liveliness.MANUAL_BY_TOPIC, Duration.ofSeconds(1));
        readers = List.of(
                reader(participant, KEEP_ALL.ignoreLocal(true)),
                reader(participant, Qos.bestEffort().maxInstances(16).ignoreLocal(true)),
                reader(participant, strict.ignoreLocal(true)),
                subscriber.reader(participant.topic(Readings.TOPIC, Reading.TYPE), KEEP_ALL.ignoreLocal(true)));
        writers = List.of(
                writer(participant, KEEP_ALL.transientLocal()),
                writer(participant, Qos.reliable().maxInstances(4)));
    }

    Guid durableWriter() {
        return writers.getFirst().guid();
    }

    /** Writes a small sample and a fragmented one, and takes whatever has come. */
    void work() {
        for (DataWriter<Reading, ?> writer : writers) {
            assertThat(writer.write(reading(0, 1, 10))).isEqualTo(WriteResult.WRITTEN);
            assertThat(writer.write(reading(1, 2, 3000))).isEqualTo(WriteResult.WRITTEN);
        }
        subscriber.beginAccess();
        readers.forEach(reader -> reader.poll((view, _) -> view.copyTo(null), Integer.MAX_VALUE));
        subscriber.endAccess();
    }
}
