package dev.gyre.internal.recorder;

import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.Contents;
import dev.gyre.internal.recorder.mcap.McapReader;
import dev.gyre.internal.recorder.mcap.TimeRange;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagCursor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The contents of a bag's files. */
public final class StoredBag implements Bag {
    /** One file, and its channels by their ids there. */
    private record Part(Contents contents, Int2ObjectHashMap<StoredChannel> channels) {}

    private final List<Part> parts = new ArrayList<>();
    private final Map<StoredChannel, StoredChannel> channels = new LinkedHashMap<>();
    private final TimeRange messages = new TimeRange();

    private StoredBag() {}

    public static Bag open(Path path) {
        var bag = new StoredBag();
        BagDirectory listing =
                Files.isDirectory(path) ? BagDirectory.read(path) : new BagDirectory(List.of(path), Map.of());
        for (Path file : listing.files()) {
            // rosbag2 buffers its writes, so one that is killed just after a split leaves the new file empty.
            boolean isUnbegun = !bag.parts.isEmpty()
                    && Files.isRegularFile(file)
                    && file.toFile().length() == 0;
            if (isUnbegun) {
                Log.warning(file + " is empty, and is left out");
            } else {
                bag.add(Contents.read(file), listing);
            }
        }
        return bag;
    }

    @Override
    public List<BagChannel> channels() {
        return List.copyOf(channels.keySet());
    }

    @Override
    public long messageCount() {
        return messages.count();
    }

    @Override
    public Duration duration() {
        return Duration.ofNanos(messages.endNs()).minusNanos(messages.startNs());
    }

    @Override
    public boolean isFinished() {
        return parts.stream().allMatch(part -> part.contents.isFinished());
    }

    @Override
    public BagCursor messages() {
        return new Cursor(parts.iterator());
    }

    private void add(Contents file, BagDirectory listing) {
        var part = new Part(file, new Int2ObjectHashMap<>());
        file.channels().forEach((id, definition) -> {
            Map<String, String> listed =
                    listing.topics().getOrDefault(definition.channel().topic(), Map.of());
            part.channels.put(id, channels.computeIfAbsent(StoredChannel.of(file, definition, listed), same -> same));
        });
        parts.add(part);
        messages.add(
                file.messages().count(),
                file.messages().startNs(),
                file.messages().endNs());
    }

    private static final class Cursor implements BagCursor {
        private final Iterator<Part> remaining;
        private Part part;
        private McapReader reader;
        private @Nullable BagChannel channel;
        private boolean isClosed;

        Cursor(Iterator<Part> parts) {
            remaining = parts;
            part = parts.next();
            reader = new McapReader(part.contents);
        }

        @Override
        public boolean next() {
            if (isClosed) {
                throw new IllegalStateException("The cursor is closed");
            }
            channel = null;
            while (!reader.next()) {
                if (!remaining.hasNext()) {
                    return false;
                }
                part = remaining.next();
                McapReader finished = reader;
                reader = new McapReader(part.contents);
                finished.close();
            }
            channel = part.channels.get(reader.channelId());
            return true;
        }

        @Override
        public BagChannel channel() {
            if (channel == null) {
                throw new IllegalStateException("The cursor is at no message");
            }
            return channel;
        }

        @Override
        public long sequenceNumber() {
            return reader.sequence();
        }

        @Override
        public long logTimeNs() {
            return reader.logTimeNs();
        }

        @Override
        public long publishTimeNs() {
            return reader.publishTimeNs();
        }

        @Override
        public DirectBuffer payload() {
            return reader.payload();
        }

        @Override
        public void close() {
            if (!isClosed) {
                isClosed = true;
                reader.close();
            }
        }
    }
}
