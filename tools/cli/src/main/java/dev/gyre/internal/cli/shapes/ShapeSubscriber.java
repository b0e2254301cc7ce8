package dev.gyre.internal.cli.shapes;

import dev.gyre.DataReader;
import dev.gyre.GroupQos;
import dev.gyre.Participant;
import dev.gyre.Presentation;
import dev.gyre.Qos;
import dev.gyre.SampleState;
import dev.gyre.Selector;
import dev.gyre.Subscriber;
import dev.gyre.Topic;
import dev.gyre.TopicDescription;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.shapes.SubscriberOptions.Filter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the shapes of each topic, once a period. */
final class ShapeSubscriber implements Role {
    private static final Selector UNREAD = Selector.all().sampleState(SampleState.NOT_READ);

    private final GroupQos groupQos;
    private final Qos qos;
    private final SubscriberOptions options;
    private final Optional<Filter> filter;
    private final Loop loop;
    private final Map<DataReader<?>, ReaderPrinter> printers = new LinkedHashMap<>();

    ShapeSubscriber(PolicyOptions policies, SubscriberOptions options, @Nullable String color, long iterations) {
        this.options = options;
        groupQos = policies.groupQos();
        qos = options.qos(policies.qos());
        filter = options.filter(color);
        loop = new Loop(iterations, options.period());
    }

    @Override
    public void run(Participant participant, List<Topic<ShapeType, ShapeType.View, ShapeType.Builder>> topics) {
        Subscriber subscriber = participant.subscriber(groupQos);
        for (var topic : topics) {
            TopicDescription<ShapeType.View> source = filter.isPresent() ? filtered(topic, filter.get()) : topic;
            String name = filter.isPresent() ? topic.name() + "_filtered" : topic.name();
            System.out.println("Create reader for topic: " + name);
            DataReader<ShapeType.View> reader = readerOf(subscriber, source);
            StatusPrinter.watch(reader, name);
            printers.put(reader, new ReaderPrinter(reader, name, options));
        }
        loop.run(iteration -> step(subscriber, iteration));
    }

    private DataReader<ShapeType.View> readerOf(Subscriber subscriber, TopicDescription<ShapeType.View> source) {
        try {
            return subscriber.reader(source, qos);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput("failed to create a reader: " + e.getMessage());
        }
    }

    private static TopicDescription<ShapeType.View> filtered(Topic<?, ShapeType.View, ?> topic, Filter filter) {
        try {
            return topic.filtered(filter.expression(), filter.parameters().toArray());
        } catch (IllegalArgumentException e) {
            // The suite looks for these words.
            throw CommandFailure.badInput("failed to create content filtered topic: " + e.getMessage());
        }
    }

    private void step(Subscriber subscriber, long iteration) {
        Presentation presentation = groupQos.presentation();
        if (!presentation.coherentAccess() && !presentation.orderedAccess()) {
            printEachReader();
            return;
        }
        if (presentation.coherentAccess()) {
            System.out.println("Reading coherent sets, iteration " + iteration);
        }
        if (presentation.orderedAccess()) {
            System.out.println("Reading with ordered access, iteration " + iteration);
        }
        subscriber.beginAccess();
        if (presentation.orderedAccess() && presentation.scope() == Presentation.Scope.GROUP) {
            printInGroupOrder(subscriber);
        } else {
            printEachReader();
        }
        subscriber.endAccess();
    }

    private void printEachReader() {
        printers.values().forEach(printer -> printer.print(Selector.all()));
    }

    private void printInGroupOrder(Subscriber subscriber) {
        for (DataReader<?> next = subscriber.nextReader(); next != null; next = subscriber.nextReader()) {
            Objects.requireNonNull(printers.get(next)).print(UNREAD);
        }
    }
}
