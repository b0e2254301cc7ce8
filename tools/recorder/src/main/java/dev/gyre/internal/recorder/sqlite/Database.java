package dev.gyre.internal.recorder.sqlite;

import dev.gyre.GyreException;
import dev.gyre.internal.recorder.mcap.HeapLimits;
import dev.gyre.recorder.BagException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteLimits;

/** A connection that only reads, and does not trust its file. */
final class Database implements AutoCloseable {
    private static final String LIBRARY_DIRECTORY = "org.sqlite.tmpdir";

    private static boolean isLibraryLoaded;

    private final Connection connection;

    /** Takes the rows of a query in turn. */
    interface RowHandler {
        void accept(ResultSet row) throws SQLException;
    }

    Database(Path file) throws SQLException {
        loadLibrary();
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        // As immutable it is read without making files beside it, but also without the log that a killed recorder left.
        connection = config.createConnection("jdbc:sqlite:" + file.toUri() + (hasLog(file) ? "" : "?immutable=1"));
        try (Statement statement = connection.createStatement()) {
            connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, HeapLimits.PIECE);
            // This lets SQLite open a file that is shorter than its header says. Nothing is written.
            statement.execute("PRAGMA writable_schema = ON");
            statement.execute("PRAGMA trusted_schema = OFF");
            statement.execute("PRAGMA cell_size_check = ON");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Whether there is a write-ahead log. SQLite follows a link, and keeps the log beside the real file. */
    static boolean hasLog(Path file) {
        try {
            return Files.size(Path.of(file.toRealPath() + "-wal")) > 0;
        } catch (IOException _) {
            return false;
        }
    }

    /** The rows close with the database. */
    ResultSet query(String sql) throws SQLException {
        return connection.createStatement().executeQuery(sql);
    }

    void forEach(String sql, RowHandler handler) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                handler.accept(rows);
            }
        }
    }

    /** SQLite tells no offset, so the place is a table or a row. */
    static BagException failure(Path file, String place, SQLException e) {
        if (e.getErrorCode() == SQLiteErrorCode.SQLITE_TOOBIG.code) {
            return new BagException(
                    "cannot read %s: %s, a row is too large: %s".formatted(file, place, HeapLimits.ofPiece()), e);
        }
        // The driver puts SQLite's own words last, in parentheses.
        String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[.*?\\((.*)\\)$", "$1");
        return new BagException("%s is damaged %s: %s".formatted(file, place, cause), e);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    /** The driver unpacks its native library, and would leave it behind whenever the JVM halts or is killed. */
    private static synchronized void loadLibrary() {
        if (isLibraryLoaded || System.getProperty(LIBRARY_DIRECTORY) != null) {
            return;
        }
        try {
            File directory = Files.createTempDirectory("gyre-sqlite").toFile();
            System.setProperty(LIBRARY_DIRECTORY, directory.toString());
            try {
                isLibraryLoaded = SQLiteJDBCLoader.initialize();
            } finally {
                System.clearProperty(LIBRARY_DIRECTORY);
                for (File unpacked : Objects.requireNonNullElse(directory.listFiles(), new File[0])) {
                    var _ = unpacked.delete();
                }
                var _ = directory.delete();
            }
        } catch (Exception e) {
            throw new GyreException(
                    "SQLite's native library cannot be loaded from java.io.tmpdir, which must allow programs: "
                            + e.getMessage());
        }
    }
}
