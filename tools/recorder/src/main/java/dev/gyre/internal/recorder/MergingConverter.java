package dev.gyre.internal.recorder;

import dev.gyre.Qos;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagConverter;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.ConvertOptions;
import dev.gyre.recorder.TopicTally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;

/** Keeps a cursor in each input, and copies the earliest of their messages. */
public final class MergingConverter implements BagConverter {
    /** Among messages of one log time, those of an earlier input come first. */
    private record Input(int order, BagCursor cursor) {}

    private final PriorityQueue<Input> inputs = new PriorityQueue<>(
            Comparator.<Input>comparingLong(input -> input.cursor.logTimeNs()).thenComparingInt(Input::order));

    /** The selected channels. */
    private final IdentityHashMap<BagChannel, Integer> ids = new IdentityHashMap<>();

    private final List<BagException> damage = new ArrayList<>();
    private final LatchedMessages latched = new LatchedMessages();
    private final LocalBagWriter writer;
    private final long offsetNs;
    private final long durationNs;
    private long firstNs;
    private boolean hasReachedOffset;

    private MergingConverter(LocalBagWriter writer, ConvertOptions options) {
        this.writer = writer;
        offsetNs = TimeUnit.NANOSECONDS.convert(options.startOffset());
        durationNs = TimeUnit.NANOSECONDS.convert(options.duration());
    }

    public static BagConverter open(List<Path> paths, Path output, ConvertOptions options) {
        List<Bag> bags = paths.stream().map(Bag::open).toList();
        paths.forEach(input -> checkApart(input, output));
        List<BagChannel> selected = bags.stream()
                .flatMap(bag -> bag.channels().stream())
                .filter(channel -> options.includes(channel.topic()))
                .toList();
        check(selected);
        var converter =
                new MergingConverter(new LocalBagWriter(output, options.output().syncInterval(Qos.INFINITE)), options);
        try {
            converter.start(bags, selected);
            return converter;
        } catch (BagException e) {
            converter.close();
            throw e;
        }
    }

    @Override
    public boolean convert(Duration time) {
        var deadline = new Deadline(time);
        while (!inputs.isEmpty()) {
            BagCursor message = inputs.element().cursor;
            long sinceOffsetNs = message.logTimeNs() - firstNs - offsetNs;
            if (sinceOffsetNs >= 0 && !hasReachedOffset) {
                hasReachedOffset = true;
                latched.writeTo(writer.output(), firstNs + offsetNs);
            }
            if (sinceOffsetNs >= durationNs) {
                closeInputs();
                break;
            }
            copy(message);
            advance(inputs.remove());
            if (!deadline.hasTime()) {
                break;
            }
        }
        return !inputs.isEmpty();
    }

    @Override
    public List<TopicTally> tallies() {
        return writer.output().messageCounts().entrySet().stream()
                .<TopicTally>map(topic -> new Tally(topic.getKey(), topic.getValue(), 0))
                .toList();
    }

    @Override
    public long bytes() {
        return writer.bytes();
    }

    @Override
    public List<BagException> damage() {
        return List.copyOf(damage);
    }

    @Override
    public void close() {
        try (writer) {
            closeInputs();
        }
    }

    /** Refuses before the output is touched. */
    private static void check(List<BagChannel> selected) {
        if (selected.isEmpty()) {
            throw new BagException("there is no topic to copy: none is selected, or the input has none");
        }
        Map<String, String> types = new HashMap<>();
        for (BagChannel channel : selected) {
            var _ = NewChannels.copyOf(channel);
            String first = types.computeIfAbsent(channel.topic(), _ -> channel.type());
            if (!first.equals(channel.type())) {
                Log.warning("%s is both %s and %s. The new bag has both, but rosbag2 knows only the first"
                        .formatted(channel.topic(), first, channel.type()));
            }
        }
    }

    /** Replacing the output deletes it, so it must neither be an input nor hold one, nor be a file of one. */
    private static void checkApart(Path input, Path output) {
        try {
            if (Files.exists(output)) {
                Path read = input.toRealPath();
                Path written = output.toRealPath();
                if (read.startsWith(written) || read.equals(written.getParent())) {
                    throw new BagException("cannot write %s: that would replace the input %s".formatted(output, input));
                }
            }
        } catch (IOException e) {
            throw Failures.cannot("read", input, e);
        }
    }

    private void start(List<Bag> bags, List<BagChannel> selected) {
        for (BagChannel channel : selected) {
            int id = writer.idOf(channel);
            ids.put(channel, id);
            latched.addChannel(id, channel.topic(), channel.qos());
        }
        for (int i = 0; i < bags.size(); i++) {
            advance(new Input(i, bags.get(i).messages()));
        }
        firstNs = inputs.isEmpty() ? 0 : inputs.element().cursor.logTimeNs();
    }

    private void copy(BagCursor message) {
        Integer id = ids.get(message.channel());
        if (id == null) {
            return;
        }
        if (hasReachedOffset) {
            writer.output()
                    .write(
                            id,
                            message.sequenceNumber(),
                            message.logTimeNs(),
                            message.publishTimeNs(),
                            message.payload());
        } else {
            latched.offer(id, message.sequenceNumber(), message.publishTimeNs(), message.payload());
        }
    }

    private void advance(Input input) {
        try {
            if (input.cursor.next()) {
                inputs.add(input);
                return;
            }
        } catch (BagException e) {
            damage.add(e);
        }
        input.cursor.close();
    }

    private void closeInputs() {
        inputs.forEach(input -> input.cursor.close());
        inputs.clear();
    }
}
