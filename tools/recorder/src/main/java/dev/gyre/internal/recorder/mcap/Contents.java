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
import org.jspecify.annotations.Nullable;

/** What a file holds and where, from its summary or else from a walk through it. */
public final class Contents {
    /** The first eight bytes of what is easily taken for a bag. */
    private static final long SQLITE_MAGIC = 0x66206574694C5153L;

    /** A channel, with where it is defined. */
    public record Definition(Channel channel, long offset) {}

    final List<Span> spans = new ArrayList<>();

    /** To be reported after the messages that precede it. */
    @Nullable
    BagException damage;

    private final Map<Integer, Schema> schemas = new HashMap<>(Map.of(0, Schema.NONE));
    private final Map<Integer, Definition> channels = new TreeMap<>();
    private final TimeRange messages = new TimeRange();
    private final Path path;
    private final boolean isFinished;

    private boolean isGyres;

    Contents(Path path, boolean isFinished) {
        this.path = path;
        this.isFinished = isFinished;
    }

    public static Contents read(Path path) {
        try (Input input = Input.open(path)) {
            long magic = input.holds(0, Format.MAGIC_LENGTH) ? input.u64(0) : 0;
            if (magic == SQLITE_MAGIC) {
                throw new BagException(path + " is SQLite, not MCAP: convert it with 'ros2 bag convert'");
            }
            if (magic != Format.MAGIC) {
                throw new BagException("%s is not an MCAP file: %s"
                        .formatted(path, input.length() == 0 ? "it is empty" : "it lacks the magic at byte 0"));
            }
            Contents contents = SummaryReader.hasFooter(input) ? ofFinished(input) : Scan.of(input, false);
            if (contents.damage != null && contents.messages.count() == 0) {
                throw contents.damage;
            }
            contents.spans.sort(Span.BY_TIME);
            return contents;
        }
    }

    public Path path() {
        return path;
    }

    public boolean isFinished() {
        return isFinished;
    }

    /** Whether Gyre wrote it. */
    public boolean isGyres() {
        return isGyres;
    }

    /** By their ids. */
    public Map<Integer, Definition> channels() {
        return channels;
    }

    public TimeRange messages() {
        return messages;
    }

    void readHeader(Records header) {
        header.take(header.u32());
        isGyres = header.string().equals(Format.LIBRARY);
    }

    void addSchema(Records record) {
        schemas.putIfAbsent(record.u16(), new Schema(record.string(), record.string(), record.string()));
    }

    /** Returns false if its schema is not known. */
    boolean addChannel(Records record) {
        int id = record.u16();
        Schema schema = schemas.get(record.u16());
        if (schema != null) {
            var channel = new Channel(record.string(), record.string(), schema, record.map());
            channels.putIfAbsent(id, new Definition(channel, record.offset()));
        }
        return schema != null;
    }

    /** Reads a message's record up to its log time, and returns that. */
    long logTimeOf(Records message) {
        int channelId = message.u16();
        if (!channels.containsKey(channelId)) {
            throw message.damage("a message is on channel %d, which nothing defines".formatted(channelId));
        }
        message.take(Integer.BYTES);
        long logTimeNs = message.u64();
        message.take(Long.BYTES);
        return logTimeNs;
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
