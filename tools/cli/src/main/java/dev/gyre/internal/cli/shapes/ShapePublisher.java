package dev.gyre.internal.cli.shapes;

import dev.gyre.DataWriter;
import dev.gyre.GroupQos;
import dev.gyre.Participant;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.shapes.PublisherOptions.Farewell;
import dev.gyre.internal.participant.LocalParticipant;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Writes one moving shape, in each color, to each topic. */
final class ShapePublisher implements Role {
    private static final Duration ACKNOWLEDGMENT_TIMEOUT = Duration.ofSeconds(1);

    private final GroupQos groupQos;
    private final Qos qos;
    private final List<String> colors;
    private final MovingShape shape;
    private final Loop loop;
    private final boolean printsSamples;
    private final int iterationsPerSet;
    private final Farewell farewell;
    private final Map<String, DataWriter<ShapeType, ?>> writersByTopic = new LinkedHashMap<>();
    private boolean isInSet;

    ShapePublisher(PolicyOptions policies, PublisherOptions options, String color, long iterations) {
        groupQos = policies.groupQos();
        qos = options.qos(policies.qos());
        colors = options.colors(color);
        shape = options.shape();
        loop = new Loop(iterations, options.period());
        printsSamples = options.printsSamples();
        iterationsPerSet = groupQos.presentation().coherentAccess() ? options.iterationsPerSet() : 0;
        farewell = options.farewell();
    }

    @Override
    public void run(Participant participant, List<Topic<ShapeType, ShapeType.View, ShapeType.Builder>> topics) {
        Publisher publisher = participant.publisher(groupQos);
        for (var topic : topics) {
            System.out.println("Create writer for topic: " + topic.name() + " color: " + colors.getFirst());
            var writer = publisher.writer(topic, qos);
            LocalParticipant.expectRefusals(writer);
            StatusPrinter.watch(writer, topic.name());
            writersByTopic.put(topic.name(), writer);
        }
        loop.run(iteration -> step(publisher, iteration));
        if (isInSet) {
            endSet(publisher);
        }
        writersByTopic.values().forEach(this::takeLeave);
        writersByTopic.values().forEach(writer -> writer.waitForAcknowledgments(ACKNOWLEDGMENT_TIMEOUT));
    }

    private void step(Publisher publisher, long iteration) {
        if (iterationsPerSet > 0 && !isInSet) {
            System.out.println("Started Coherent Set");
            publisher.beginCoherentChanges();
            isInSet = true;
        }
        shape.move();
        writersByTopic.forEach(this::write);
        if (isInSet && (iteration + 1) % iterationsPerSet == 0) {
            endSet(publisher);
        }
    }

    private void endSet(Publisher publisher) {
        System.out.println("Finished Coherent Set");
        publisher.endCoherentChanges();
        isInSet = false;
    }

    private void write(String topic, DataWriter<ShapeType, ?> writer) {
        for (String color : colors) {
            ShapeType sample = shape.colored(color);
            if (insist(() -> writer.write(sample)) && printsSamples) {
                System.out.println(Lines.sample(topic, sample));
            }
        }
    }

    private void takeLeave(DataWriter<ShapeType, ?> writer) {
        for (String color : colors) {
            ShapeType key = shape.colored(color);
            switch (farewell) {
                case UNREGISTER -> insist(() -> writer.unregister(key));
                case DISPOSE -> insist(() -> writer.dispose(key));
                case NONE -> {}
            }
        }
    }

    /** Offers a change until there is room for it or a signal comes, and returns whether it was written. */
    private static boolean insist(Supplier<WriteResult> change) {
        WriteResult result = change.get();
        while (result == WriteResult.BACK_PRESSURED && !Shutdown.isRequested()) {
            result = change.get();
        }
        return result == WriteResult.WRITTEN;
    }
}
