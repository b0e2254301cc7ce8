package dev.gyre.internal.cli.shapes;

import dev.gyre.DataReader;
import dev.gyre.InstanceHandle;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Selector;
import dev.gyre.internal.cli.common.Shutdown;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints what one reader has. It prints after the reader's call, so that a slow terminal holds no sample. */
final class ReaderPrinter implements SampleHandler<ShapeType.View> {
    private static final InstanceHandle ANY_INSTANCE = new InstanceHandle(0, 0);

    private final DataReader<ShapeType.View> reader;
    private final String topic;
    private final SubscriberOptions options;
    private final ShapeType shape = new ShapeType();
    private final Map<InstanceHandle, List<String>> lines = new LinkedHashMap<>();

    ReaderPrinter(DataReader<ShapeType.View> reader, String topic, SubscriberOptions options) {
        this.reader = reader;
        this.topic = topic;
        this.options = options;
    }

    void print(Selector selector) {
        if (options.leavesSamples()) {
            reader.read(selector, this, Integer.MAX_VALUE);
        } else {
            reader.take(selector, this, Integer.MAX_VALUE);
        }
        // The suite stops reading before it signals, so printing a backlog then would block for ever.
        lines.values().stream()
                .flatMap(List::stream)
                .takeWhile(_ -> !Shutdown.isRequested())
                .forEach(System.out::println);
        lines.clear();
    }

    @Override
    public void onSample(ShapeType.View view, SampleInfo info) {
        view.copyTo(shape);
        add(info, Lines.sample(topic, shape));
    }

    @Override
    public void onInstanceState(ShapeType.View key, SampleInfo info) {
        add(info, Lines.instance(topic, key.color().toString(), info.instanceState()));
    }

    private void add(SampleInfo info, String line) {
        InstanceHandle group = options.keepsReaderOrder() ? ANY_INSTANCE : info.instance();
        lines.computeIfAbsent(group, _ -> new ArrayList<>()).add(line);
    }
}
