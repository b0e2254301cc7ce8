package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Walks records that are in memory, and reads their fields. No length is believed before it is checked. */
final class Records {
    private final Path file;
    private final DirectBuffer buffer;
    private final int limit;
    private final long origin;
    private final boolean isDecompressed;
    private int start;
    private int position;
    private int end;

    /** @param origin where in the file the buffer starts, or the chunk that it was decompressed from */
    Records(Path file, DirectBuffer buffer, int from, int limit, long origin, boolean isDecompressed) {
        this.file = file;
        this.buffer = buffer;
        this.limit = limit;
        this.origin = origin;
        this.isDecompressed = isDecompressed;
        end = from;
    }

    boolean next() {
        if (end == limit) {
            return false;
        }
        moveTo(end);
        return true;
    }

    void moveTo(int recordStart) {
        start = recordStart;
        position = start;
        end = limit;
        if (buffer.getByte(take(1)) == 0) {
            throw damage("a record has the opcode 0");
        }
        int length = checked(u64());
        end = position + length;
    }

    int opcode() {
        return Byte.toUnsignedInt(buffer.getByte(start));
    }

    int start() {
        return start;
    }

    /** The bytes of the record that are still to be read. */
    int remaining() {
        return end - position;
    }

    /** The bytes of its buffer that are in use. */
    int limit() {
        return limit;
    }

    int u16() {
        return Short.toUnsignedInt(buffer.getShort(take(Short.BYTES), Format.ORDER));
    }

    long u32() {
        return Integer.toUnsignedLong(buffer.getInt(take(Integer.BYTES), Format.ORDER));
    }

    long u64() {
        return buffer.getLong(take(Long.BYTES), Format.ORDER);
    }

    String string() {
        int length = checked(u32());
        return buffer.getStringWithoutLengthUtf8(take(length), length);
    }

    Map<String, String> map() {
        int length = checked(u32());
        int mapEnd = position + length;
        Map<String, String> entries = new LinkedHashMap<>();
        while (position < mapEnd) {
            entries.put(string(), string());
        }
        return entries;
    }

    /** Passes over some bytes of the record, and returns where in the buffer they start. */
    int take(long bytes) {
        int length = checked(bytes);
        position += length;
        return position - length;
    }

    /** Shows the rest of the record. */
    void wrapRest(UnsafeBuffer view) {
        view.wrap(buffer, position, end - position);
    }

    /** Where the record is in the file, as nearly as can be said. */
    long offset() {
        return isDecompressed ? origin : origin + start;
    }

    BagException damage(String cause) {
        return Failures.damage(file, offset(), isDecompressed ? "in this compressed chunk, " + cause : cause);
    }

    private int checked(long bytes) {
        if (bytes < 0 || bytes > end - position) {
            throw damage("a record needs %s more bytes where %d are left"
                    .formatted(Long.toUnsignedString(bytes), end - position));
        }
        return (int) bytes;
    }
}
