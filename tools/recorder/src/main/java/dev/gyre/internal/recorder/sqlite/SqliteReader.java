package dev.gyre.internal.recorder.sqlite;

import dev.gyre.internal.recorder.mcap.MessageReader;
import dev.gyre.internal.recorder.mcap.Query;
import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Goes through a file's messages in the order of log time, or as they were written if its index is lost. */
final class SqliteReader implements MessageReader {
    private static final String SELECT = "SELECT id, topic_id, timestamp, data FROM messages ";
    private static final byte[] EMPTY = {};

    private final UnsafeBuffer payload = new UnsafeBuffer(EMPTY);
    private final SqliteFile file;
    private final Query query;
    private final boolean wantsAll;
    private final Database database;
    private @Nullable ResultSet rows;
    private long count;
    private long rowId;
    private int channelId;
    private long logTimeNs;

    SqliteReader(SqliteFile file, Path bytes, Query query) {
        this.file = file;
        this.query = query;
        wantsAll = query.wantsAllOf(file);
        try {
            database = new Database(bytes);
        } catch (SQLException e) {
            throw Database.failure(file.path(), "in its header", e);
        }
    }

    @Override
    public boolean next() {
        try {
            if (rows == null) {
                rows = database.query(sql());
            }
            while (rows.next()) {
                count++;
                rowId = rows.getLong(1);
                channelId = rows.getInt(2);
                logTimeNs = rows.getLong(3);
                if (!file.channels().containsKey(channelId)) {
                    throw damage("a message is on topic %d, which nothing defines".formatted(channelId));
                }
                if (query.wants(channelId, logTimeNs, logTimeNs)) {
                    payload.wrap(Objects.requireNonNullElse(rows.getBytes(4), EMPTY));
                    return true;
                }
            }
        } catch (SQLException e) {
            throw Database.failure(file.path(), count == 0 ? "at the first row that is read" : "after " + place(), e);
        }
        if (wantsAll && count != file.messages().count()) {
            throw damage("its index counts %d messages, and its table holds %d"
                    .formatted(file.messages().count(), count));
        }
        return false;
    }

    @Override
    public int channelId() {
        return channelId;
    }

    @Override
    public long sequence() {
        return 0;
    }

    @Override
    public long logTimeNs() {
        return logTimeNs;
    }

    /** The file has one time for each message. */
    @Override
    public long publishTimeNs() {
        return logTimeNs;
    }

    @Override
    public DirectBuffer payload() {
        return payload;
    }

    @Override
    public String place() {
        return "row " + rowId;
    }

    @Override
    public void close() {
        try {
            database.close();
        } catch (SQLException e) {
            throw new BagException("cannot close %s: %s".formatted(file.path(), e.getMessage()), e);
        }
    }

    /** SQLite leaves out the rows that are not wanted, so that it does not read their data. */
    private String sql() {
        if (file.isSalvaged()) {
            return SELECT + "NOT INDEXED LIMIT " + file.messages().count();
        }
        if (wantsAll) {
            return SELECT + "ORDER BY timestamp, id";
        }
        String firstOfTopic = query.firstNs().entrySet().stream()
                .map(first -> "WHEN " + first.getKey() + " THEN " + first.getValue())
                .collect(Collectors.joining(" "));
        return String.format(
                Locale.ROOT,
                "%s WHERE timestamp BETWEEN %d AND %d AND timestamp >= CASE topic_id %s END ORDER BY timestamp, id",
                SELECT,
                Collections.min(query.firstNs().values()),
                query.lastNs(),
                firstOfTopic);
    }

    private BagException damage(String cause) {
        return new BagException("%s is damaged at %s: %s".formatted(file.path(), place(), cause));
    }
}
