package dev.gyre.internal.recorder.sqlite;

import dev.gyre.internal.recorder.mcap.BagFile;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.recorder.mcap.HeapLimits;
import dev.gyre.internal.recorder.mcap.MessageReader;
import dev.gyre.internal.recorder.mcap.Query;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.recorder.mcap.TimeRange;
import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a {@code .db3} file holds, in any of rosbag2's schemas. Later ones only add tables and columns. */
public final class SqliteFile implements BagFile {
    /** The columns that later schemas add to {@code topics}, and MCAP's keys for them. */
    private static final Map<String, String> METADATA_KEYS =
            Map.of("offered_qos_profiles", "offered_qos_profiles", "type_description_hash", "topic_type_hash");

    /** Each text counts for this much more, so that a host of empty ones is bounded too. */
    private static final int TEXT_OVERHEAD = 64;

    private final Map<Integer, Definition> channels = new TreeMap<>();
    private final TimeRange messages = new TimeRange();
    private final Path path;
    private final Path bytes;
    private @Nullable Map<Integer, Long> counts;
    private @Nullable BagException damage;
    private @Nullable Long unfinishedAt;
    private long definitionsLength;

    private SqliteFile(Path path, Path bytes) {
        this.path = path;
        this.bytes = bytes;
    }

    /** Reads the file at {@code bytes}, which errors call {@code path}. */
    public static SqliteFile open(Path path, Path bytes) {
        var file = new SqliteFile(path, bytes);
        SqliteHeader header = SqliteHeader.read(path, bytes);
        try (var database = new Database(bytes)) {
            file.readTopics(database);
            if (header.isCut()) {
                file.unfinishedAt = header.fileLength();
                var _ = file.salvage(database, header.endsWithinPage());
            } else {
                file.readExtent(database);
            }
        } catch (SQLException e) {
            throw header.isCut()
                    ? Failures.damage(path, header.fileLength(), "the file is cut short before its topics end")
                    : Database.failure(path, "in its tables of topics", e);
        }
        if (file.damage != null && file.messages.count() == 0) {
            throw file.damage;
        }
        if (file.channels.isEmpty() && file.messages.count() > 0) {
            throw new BagException(path + " is damaged: it has messages and no topic");
        }
        return file;
    }

    @Override
    public Path path() {
        return path;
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
    public synchronized boolean hasCounts() {
        return counts != null;
    }

    /** No index has the topics, so this reads the start of every row. */
    @Override
    public synchronized long messageCount(int channelId) {
        if (counts == null) {
            Map<Integer, Long> found = new HashMap<>();
            try (var database = new Database(bytes)) {
                database.forEach("SELECT topic_id FROM messages", row -> count(row.getInt(1), found));
            } catch (SQLException e) {
                throw Database.failure(path, "in its table of messages", e);
            }
            counts = found;
        }
        return counts.getOrDefault(channelId, 0L);
    }

    @Override
    public Optional<Long> unfinishedAt() {
        return Optional.ofNullable(unfinishedAt);
    }

    @Override
    public Optional<BagException> damage() {
        return Optional.ofNullable(damage);
    }

    @Override
    public boolean isGyresFirstFormat() {
        return false;
    }

    @Override
    public MessageReader read(Path copy, Query query) {
        return new SqliteReader(this, copy, query);
    }

    /** Whether only its first rows can be read, and not its index. */
    boolean isSalvaged() {
        return unfinishedAt != null || damage != null;
    }

    private void readTopics(Database database) throws SQLException {
        // A view or a virtual table could compute for ever. Neither has a page.
        Set<String> tables = new HashSet<>();
        database.forEach(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
                        + " AND name IN ('topics', 'messages', 'message_definitions')",
                row -> tables.add(row.getString(1)));
        database.forEach(
                "SELECT name FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE%'",
                row -> tables.remove(row.getString(1)));
        if (!tables.contains("topics") || !tables.contains("messages")) {
            throw new BagException(path + " is SQLite, but not a bag: it lacks the tables 'topics' and 'messages'");
        }
        Map<String, Schema> schemas = new HashMap<>();
        if (tables.contains("message_definitions")) {
            database.forEach(
                    "SELECT topic_type, encoding, encoded_message_definition FROM message_definitions", row -> {
                        var schema = new Schema(text(row, 1), text(row, 2), text(row, 3));
                        if (!schema.definition().isEmpty()) {
                            schemas.putIfAbsent(schema.name(), schema);
                        }
                    });
        }
        database.forEach("SELECT * FROM topics", row -> {
            String type = text(row, row.findColumn("type"));
            var channel = new Channel(
                    text(row, row.findColumn("name")),
                    text(row, row.findColumn("serialization_format")),
                    schemas.getOrDefault(type, new Schema(type, "", "")),
                    metadata(row));
            channels.putIfAbsent(row.getInt("id"), new Definition(channel, 0));
        });
    }

    private Map<String, String> metadata(ResultSet topic) throws SQLException {
        Map<String, String> metadata = new TreeMap<>();
        for (int column = topic.getMetaData().getColumnCount(); column > 0; column--) {
            String key = METADATA_KEYS.get(topic.getMetaData().getColumnName(column));
            String value = key == null ? "" : text(topic, column);
            if (key != null && !value.isEmpty()) {
                metadata.put(key, value);
            }
        }
        return metadata;
    }

    private String text(ResultSet row, int column) throws SQLException {
        String text = Objects.requireNonNullElse(row.getString(column), "");
        definitionsLength += text.length() + TEXT_OVERHEAD;
        if (definitionsLength > HeapLimits.DEFINITIONS) {
            throw new BagException("cannot read %s: %s".formatted(path, HeapLimits.ofDefinitions()));
        }
        return text;
    }

    /** As three queries, each is answered from the index of timestamps. */
    private void readExtent(Database database) {
        try {
            database.forEach(
                    "SELECT (SELECT count(*) FROM messages), (SELECT min(timestamp) FROM messages),"
                            + " (SELECT max(timestamp) FROM messages)",
                    row -> messages.add(row.getLong(1), row.getLong(2), Math.max(row.getLong(2), row.getLong(3))));
        } catch (SQLException e) {
            damage = salvage(database, false).orElseGet(() -> Database.failure(path, "in its index", e));
        }
    }

    /**
     * Counts rows from the first for as long as they can be read, and returns what stopped it.
     *
     * @param dropsLast because SQLite fills a page that is cut with zeros, which the last message may end in
     */
    private synchronized Optional<BagException> salvage(Database database, boolean dropsLast) {
        Map<Integer, Long> found = new HashMap<>();
        counts = found;
        try (ResultSet row = database.query("SELECT topic_id, timestamp, data FROM messages NOT INDEXED")) {
            Runnable pending = () -> {};
            try {
                while (row.next() && channels.containsKey(row.getInt(1))) {
                    int id = row.getInt(1);
                    long timeNs = row.getLong(2);
                    pending.run();
                    pending = () -> {
                        count(id, found);
                        messages.add(1, timeNs, timeNs);
                    };
                }
            } finally {
                if (!dropsLast) {
                    pending.run();
                }
            }
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(Database.failure(path, "after %d messages".formatted(messages.count()), e));
        }
    }

    private void count(int channelId, Map<Integer, Long> found) {
        if (channels.containsKey(channelId)) {
            found.merge(channelId, 1L, Long::sum);
        }
    }
}
