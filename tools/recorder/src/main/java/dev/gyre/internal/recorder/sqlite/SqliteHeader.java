package dev.gyre.internal.recorder.sqlite;

import dev.gyre.internal.recorder.mcap.Failures;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** What the start of an SQLite file says of its length, which tells a file that is cut short from a damaged one. */
record SqliteHeader(long fileLength, int pageLength, boolean isCut) {
    private static final int LENGTH = 100;
    private static final int PAGE_LENGTH_OFFSET = 16;
    private static final int PAGE_COUNT_OFFSET = 28;

    static SqliteHeader read(Path path, Path bytes) {
        try (var file = new RandomAccessFile(bytes.toFile(), "r")) {
            long length = file.length();
            if (length < LENGTH) {
                throw Failures.damage(path, length, "the file is cut short within its header");
            }
            file.seek(PAGE_LENGTH_OFFSET);
            int stated = file.readUnsignedShort();
            int pageLength = stated == 1 ? 1 << 16 : stated;
            if (Integer.bitCount(pageLength) != 1 || pageLength < 512) {
                throw Failures.damage(path, PAGE_LENGTH_OFFSET, "%d is not a page size".formatted(stated));
            }
            file.seek(PAGE_COUNT_OFFSET);
            long pages = Integer.toUnsignedLong(file.readInt());
            // A write-ahead log may hold the pages that the file lacks.
            return new SqliteHeader(length, pageLength, !Database.hasLog(bytes) && pages * pageLength > length);
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }

    boolean endsWithinPage() {
        return fileLength % pageLength != 0;
    }
}
