package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.AuxiliaryRecords;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.recorder.mcap.TimeRange;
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
import java.util.Objects;
import java.util.PriorityQueue;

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
    private final Excerpt excerpt;
    private boolean hasWrittenLatched;

    private MergingConverter(LocalBagWriter writer, Excerpt excerpt) {
        this.writer = writer;
        this.excerpt = excerpt;
    }

    public static BagConverter open(List<Path> paths, Path output, ConvertOptions options) {
        List<StoredBag> bags =
                paths.stream().map(path -> (StoredBag) Bag.open(path)).toList();
        paths.forEach(input -> checkApart(input, output));
        var times = new TimeRange();
        for (StoredBag bag : bags) {
            bag.files().forEach(file -> checkApart(file, output));
            times.add(bag.messageCount(), bag.startTimeNs(), bag.endTimeNs());
        }
        Excerpt excerpt = Excerpt.of(
                bags.stream().flatMap(bag -> bag.storedChannels().stream()).toList(),
                times.startNs(),
                Duration.ofNanos(times.endNs() - times.startNs()),
                options.selection());
        check(excerpt.channels());
        var converter =
                new MergingConverter(new LocalBagWriter(output, options.output().syncInterval(Qos.INFINITE)), excerpt);
        excerpt.warnOfUnmatched();
        bags.forEach(bag -> bag.warnings().forEach(Log::warning));
        try {
            for (StoredBag bag : bags) {
                bag.storedFiles().forEach(file -> file.auxiliaryRecords().ifPresent(converter::copyAll));
            }
            converter.start(bags);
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
            copy(inputs.element().cursor);
            advance(inputs.remove());
            if (inputs.isEmpty()) {
                writeLatched();
            } else if (!deadline.hasTime()) {
                return true;
            }
        }
        return false;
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
    private static void check(List<StoredChannel> selected) {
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

    /** A durable channel is read from the bag's start, for what it holds when the excerpt begins. */
    private void start(List<StoredBag> bags) {
        var firstNs = new IdentityHashMap<StoredChannel, Long>();
        for (StoredChannel channel : excerpt.channels()) {
            int id = writer.idOf(channel);
            ids.put(channel, id);
            latched.addChannel(id, channel);
            firstNs.put(
                    channel, channel.qos().durability() == Durability.VOLATILE ? excerpt.firstNs() : Long.MIN_VALUE);
        }
        for (int i = 0; i < bags.size(); i++) {
            advance(new Input(i, bags.get(i).messages(firstNs, excerpt.lastNs())));
        }
    }

    /** rosbag2's own record describes the file that it is in, so the new bag gets another. */
    private void copyAll(AuxiliaryRecords records) {
        try (records) {
            while (advance(records)) {
                if (!records.isMetadata(BagMetadata.RECORD)) {
                    writer.output().beginFile().copy(records);
                }
            }
        }
    }

    private void copy(BagCursor message) {
        int id = Objects.requireNonNull(ids.get(message.channel()));
        if (message.logTimeNs() < excerpt.firstNs() && !hasWrittenLatched) {
            latched.offer(
                    id, message.sequenceNumber(), message.logTimeNs(), message.publishTimeNs(), message.payload());
        } else {
            writeLatched();
            writer.output()
                    .write(
                            id,
                            message.sequenceNumber(),
                            message.logTimeNs(),
                            message.publishTimeNs(),
                            message.payload());
        }
    }

    private void writeLatched() {
        if (!hasWrittenLatched) {
            hasWrittenLatched = true;
            latched.writeTo(writer.output(), excerpt.firstNs());
        }
    }

    private boolean advance(AuxiliaryRecords records) {
        try {
            return records.next();
        } catch (BagException e) {
            damage.add(e);
            return false;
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
