package dev.gyre.internal.recorder;

import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.recorder.mcap.BagFile;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.TimeRange;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagSelection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.agrona.collections.Int2ObjectHashMap;

/** The contents of a bag's files. */
public final class StoredBag implements Bag {
    /** One file, and its channels by their ids there. */
    record Part(StoredFile file, Int2ObjectHashMap<StoredChannel> channels) {}

    private final List<Part> parts = new ArrayList<>();
    private final Map<StoredChannel, StoredChannel> channels = new LinkedHashMap<>();
    private final TimeRange messages = new TimeRange();
    private final BagDirectory listing;

    private StoredBag(BagDirectory listing) {
        this.listing = listing;
    }

    public static Bag open(Path path) {
        var bag = new StoredBag(BagDirectory.of(path));
        for (Path file : bag.listing.files()) {
            if (!bag.parts.isEmpty() && StoredFile.isUnbegun(file)) {
                Log.warning(file + " is empty, and is left out");
            } else {
                bag.add(StoredFile.open(file));
            }
        }
        bag.addSilentTopics();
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
    public Map<BagChannel, Long> messageCounts() {
        Map<BagChannel, Long> counts = new LinkedHashMap<>();
        // SQLite has no counts by topic, so those of metadata.yaml save going through every row.
        channels.keySet().forEach(channel -> counts.put(channel, listing.messageCount(channel.topic())));
        boolean isListed = counts.values().stream().mapToLong(Long::longValue).sum() == messages.count()
                && listing.topics().size() == channels.size()
                && parts.stream().noneMatch(part -> part.file.contents().hasCounts());
        if (!isListed) {
            counts.replaceAll((_, _) -> 0L);
            for (Part part : parts) {
                part.channels.forEach((id, channel) ->
                        counts.merge(channel, part.file.contents().messageCount(id), Long::sum));
            }
        }
        return counts;
    }

    @Override
    public long startTimeNs() {
        return messages.startNs();
    }

    @Override
    public Duration duration() {
        return Duration.ofNanos(messages.endNs()).minusNanos(messages.startNs());
    }

    @Override
    public List<Path> files() {
        return parts.stream().map(part -> part.file.path()).toList();
    }

    @Override
    public long size() {
        return parts.stream().mapToLong(part -> part.file.size()).sum();
    }

    @Override
    public boolean isFinished() {
        return warnings().isEmpty();
    }

    @Override
    public List<String> warnings() {
        return parts.stream()
                .map(part -> part.file.contents())
                .flatMap(file -> file.unfinishedAt().stream()
                        .map(offset -> "%s is unfinished: it stops at byte %d, and is read up to its last whole message"
                                .formatted(file.path(), offset)))
                .toList();
    }

    @Override
    public Optional<BagException> damage() {
        return parts.stream().flatMap(part -> part.file.damage().stream()).findFirst();
    }

    @Override
    public BagCursor messages() {
        return messages(channels.keySet(), Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    public BagCursor messages(BagSelection selection) {
        Excerpt excerpt = Excerpt.of(this, selection);
        excerpt.warnOfUnmatched();
        return messages(excerpt.channels(), excerpt.firstNs(), excerpt.lastNs());
    }

    @Override
    public List<BagChannel> channels(BagSelection selection) {
        return List.copyOf(Excerpt.of(this, selection).channels());
    }

    List<StoredFile> storedFiles() {
        return parts.stream().map(Part::file).toList();
    }

    List<StoredChannel> storedChannels() {
        return List.copyOf(channels.keySet());
    }

    long endTimeNs() {
        return messages.endNs();
    }

    /** Both times are included. */
    StoredCursor messages(Collection<StoredChannel> wanted, long firstNs, long lastNs) {
        var starts = new IdentityHashMap<StoredChannel, Long>();
        wanted.forEach(channel -> starts.put(channel, firstNs));
        return messages(starts, lastNs);
    }

    /** Each channel has its own first time. */
    StoredCursor messages(Map<StoredChannel, Long> firstNs, long lastNs) {
        return new StoredCursor(parts, firstNs, lastNs, listing.hasCompressedMessages());
    }

    private void add(StoredFile stored) {
        BagFile file = stored.contents();
        var part = new Part(stored, new Int2ObjectHashMap<>());
        file.channels().forEach((id, definition) -> {
            Map<String, String> listed = listing.metadata(definition.channel().topic());
            part.channels.put(id, channels.computeIfAbsent(StoredChannel.of(file, definition, listed), same -> same));
        });
        parts.add(part);
        messages.add(
                file.messages().count(),
                file.messages().startNs(),
                file.messages().endNs());
    }

    /** rosbag2 may write a topic's channel only with its first message. */
    private void addSilentTopics() {
        Set<String> found = channels.keySet().stream().map(StoredChannel::topic).collect(Collectors.toSet());
        for (BagDirectory.Topic listed : listing.topics().values()) {
            Channel channel = listed.channel();
            if (!found.contains(channel.topic()) && !channel.schema().name().isEmpty()) {
                channels.computeIfAbsent(StoredChannel.of(channel), same -> same);
            }
        }
    }
}
