package dev.gyre.internal.recorder.mcap;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The growing end of a mapped file. A record's opcode is stored last, over a zero, so a process that is killed leaves
 * only whole records before the first opcode of zero.
 */
final class Output implements AutoCloseable {
    /** Aligned, and as long as the longest folio, since a store needs blocks for the whole folio that it touches. */
    private static final int RESERVE_STEP = 2 << 20;

    private static final byte[] ZEROS = new byte[64 << 10];

    private final DirectBuffer nothing = new UnsafeBuffer(0, 0);
    private final Path path;
    private final MappedWindows windows;
    private long position;
    private long reserved;

    Output(Path path) throws IOException {
        this.path = path;
        windows = new MappedWindows(path);
    }

    long position() {
        return position;
    }

    /** Takes the blocks for some more bytes. On a full disk a write fails, where a store to the map would fault. */
    void reserve(long bytes) {
        RandomAccessFile file = windows.file();
        try {
            for (; reserved < position + bytes; reserved += RESERVE_STEP) {
                if (reserved % MappedWindows.WINDOW_LENGTH == 0) {
                    file.setLength(reserved + MappedWindows.WINDOW_LENGTH);
                }
                file.seek(reserved);
                for (int done = 0; done < RESERVE_STEP; done += ZEROS.length) {
                    file.write(ZEROS);
                }
            }
        } catch (IOException e) {
            throw Failures.cannot("write", path, e);
        }
    }

    void append(RecordBuilder record) {
        append(record, nothing);
    }

    void append(RecordBuilder head, DirectBuffer tail) {
        DirectBuffer bytes = head.end(tail.capacity());
        // The length goes first, so that a reader can tell an unfinished record from damage.
        windows.put(position + 1, bytes, 1, Long.BYTES);
        VarHandle.storeStoreFence();
        windows.put(position + head.length(), tail, 0, tail.capacity());
        store(position, bytes, head.length());
        position += head.length() + tail.capacity();
    }

    /** Appends bytes that are not one record. */
    void appendBytes(DirectBuffer bytes, int length) {
        windows.put(position, bytes, 0, length);
        position += length;
    }

    void appendMagic() {
        var magic = new UnsafeBuffer(new byte[Format.MAGIC_LENGTH]);
        magic.putLong(0, Format.MAGIC, Format.ORDER);
        appendBytes(magic, Format.MAGIC_LENGTH);
    }

    /** Replaces an earlier record with the head of one that holds all that has been appended since. */
    void enclose(long start, RecordBuilder head) {
        store(start, head.end(position - start - head.length()), head.length());
    }

    /** Adds everything from an earlier position on to a checksum. */
    void update(CRC32 crc, long from) {
        windows.update(crc, from, position);
    }

    /** Gives back what was reserved and not used. */
    @Override
    public void close() {
        try (windows) {
            windows.file().setLength(position);
        } catch (IOException e) {
            throw Failures.cannot("finish", path, e);
        }
    }

    private void store(long start, DirectBuffer record, int length) {
        windows.put(start + 1, record, 1, length - 1);
        VarHandle.storeStoreFence();
        windows.put(start, record, 0, 1);
    }
}
