package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.MutableLong;
import org.jspecify.annotations.Nullable;

/** What a file holds and where, from its summary or else from a walk through it. */
public final class Contents implements BagFile {
    /** Each definition counts for this much more, for the objects that hold it. */
    private static final int DEFINITION_OVERHEAD = 64;

    final List<Span> spans = new ArrayList<>();

    /** To be reported after the messages that precede it. */
    @Nullable
    BagException damage;

    /** Where the walk through an unfinished file ended. */
    long end;

    final Int2ObjectHashMap<MutableLong> counts = new Int2ObjectHashMap<>();

    /** Most spans have the same channels as some other, and share one set. */
    private final Map<IntHashSet, IntHashSet> channelSets = new HashMap<>();

    private final Map<Integer, Schema> schemas = new HashMap<>(Map.of(0, Schema.NONE));
    private final Map<Integer, Definition> channels = new TreeMap<>();
    private final TimeRange messages = new TimeRange();
    private final Path path;
    private final boolean isFinished;

    private String library = "";
    private long definitionsLength;

    Contents(Path path, boolean isFinished) {
        this.path = path;
        this.isFinished = isFinished;
    }

    static Contents read(Path path) {
        return read(path, path);
    }

    /** Reads the file at {@code bytes}, which starts with MCAP's magic and which errors call {@code path}. */
    public static Contents read(Path path, Path bytes) {
        try (Input input = Input.open(path, bytes)) {
            Contents contents = SummaryReader.hasFooter(input) ? ofFinished(input) : Scan.of(input, false);
            if (contents.damage != null && contents.messages.count() == 0) {
                throw contents.damage;
            }
            contents.spans.sort(Span.BY_TIME);
            return contents;
        }
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public Optional<Long> unfinishedAt() {
        return isFinished ? Optional.empty() : Optional.of(end);
    }

    @Override
    public Optional<BagException> damage() {
        return Optional.ofNullable(damage);
    }

    @Override
    public boolean isGyresFirstFormat() {
        return library.equals(Format.LIBRARY);
    }

    boolean isGyres() {
        return isGyresFirstFormat() || library.startsWith(Format.VERSIONED_LIBRARY);
    }

    @Override
    public Map<Integer, Definition> channels() {
        return channels;
    }

    @Override
    public TimeRange messages() {
        return messages;
    }

    @Override
    public boolean hasCounts() {
        return true;
    }

    @Override
    public long messageCount(int channelId) {
        MutableLong count = counts.get(channelId);
        return count == null ? 0 : count.get();
    }

    @Override
    public MessageReader read(Path bytes, Query query) {
        return new McapReader(this, bytes, query);
    }

    boolean isFinished() {
        return isFinished;
    }

    void count(int channelId, long messageCount) {
        counts.computeIfAbsent(channelId, (int _) -> new MutableLong()).addAndGet(messageCount);
    }

    /** It keeps the set, which must not change again. */
    void addSpan(long offset, int looseLength, long startNs, long endNs, IntHashSet channelIds) {
        spans.add(new Span(offset, looseLength, startNs, endNs, channelSets.computeIfAbsent(channelIds, ids -> ids)));
    }

    void readHeader(Records header) {
        header.take(header.u32());
        library = header.string();
    }

    void addSchema(Records record) {
        int id = record.u16();
        if (!schemas.containsKey(id)) {
            admit(record);
            schemas.put(id, new Schema(record.string(), record.string(), record.string()));
        }
    }

    /** Returns false if its schema is not known. */
    boolean addChannel(Records record) {
        int id = record.u16();
        Schema schema = schemas.get(record.u16());
        if (schema != null && !channels.containsKey(id)) {
            admit(record);
            var channel = new Channel(record.string(), record.string(), schema, record.map());
            channels.put(id, new Definition(channel, record.offset()));
        }
        return schema != null;
    }

    /** Reads the first field of a message's record. */
    int channelOf(Records message) {
        int channelId = message.u16();
        if (!channels.containsKey(channelId)) {
            throw message.damage("a message is on channel %d, which nothing defines".formatted(channelId));
        }
        return channelId;
    }

    /** Reads on from a message's channel, and returns its log time. */
    static long logTimeOf(Records message) {
        message.take(Integer.BYTES);
        long logTimeNs = message.u64();
        message.take(Long.BYTES);
        return logTimeNs;
    }

    private void admit(Records definition) {
        definitionsLength += definition.remaining() + DEFINITION_OVERHEAD;
        if (definitionsLength > HeapLimits.DEFINITIONS) {
            throw definition.damage(HeapLimits.ofDefinitions());
        }
    }

    /** The messages do not depend on the summary, so damage to that costs none. */
    private static Contents ofFinished(Input input) {
        Optional<Contents> summary;
        try {
            summary = SummaryReader.read(input);
        } catch (BagException e) {
            Contents scanned = Scan.of(input, true);
            scanned.damage = Objects.requireNonNullElse(scanned.damage, e);
            return scanned;
        }
        return summary.orElseGet(() -> Scan.of(input, true));
    }
}
