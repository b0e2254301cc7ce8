package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** A file that is open for reading. */
final class Input implements AutoCloseable {
    private final UnsafeBuffer word = new UnsafeBuffer(new byte[Long.BYTES]);
    private final Path path;
    private final FileBytes file;
    private final long length;

    private Input(Path path) throws IOException {
        this.path = path;
        length = Files.size(path);
        file = new FileBytes(path);
    }

    static Input open(Path path) {
        JvmOptions.checkForReading();
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new IOException("it is not a regular file");
            }
            return new Input(path);
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }

    Path path() {
        return path;
    }

    long length() {
        return length;
    }

    int u8(long offset) {
        return file.getByte(offset);
    }

    long u64(long offset) {
        file.get(offset, word, Long.BYTES);
        return word.getLong(0, Format.ORDER);
    }

    /** Reads a byte as it is now, though a recorder may still be writing. */
    int currentU8(long offset) {
        file.refresh();
        return u8(offset);
    }

    long crc(long from, long to) {
        var crc = new CRC32();
        var block = new UnsafeBuffer(new byte[FileBytes.BLOCK_LENGTH]);
        for (long position = from; position < to; position += block.capacity()) {
            int step = (int) Math.min(block.capacity(), to - position);
            file.get(position, block, step);
            crc.update(block.byteArray(), 0, step);
        }
        return crc.getValue();
    }

    /** Whether a number of bytes, which may be any, lie within the file. */
    boolean holds(long offset, long bytes) {
        return offset >= 0 && bytes >= 0 && offset <= length && bytes <= length - offset;
    }

    /** Copies a run of records into a buffer. */
    Records records(long offset, long bytes, MutableDirectBuffer buffer) {
        checkLimit(offset, bytes);
        if (!holds(offset, bytes)) {
            throw damage(offset, "a record of %d bytes runs past the end of the file".formatted(bytes));
        }
        buffer.checkLimit((int) bytes);
        file.get(offset, buffer, (int) bytes);
        return new Records(path, buffer, 0, (int) bytes, offset, false);
    }

    /** Copies one record into a buffer, and returns it at its first field. */
    Records record(long offset, MutableDirectBuffer buffer) {
        if (!holds(offset, Format.PREFIX_LENGTH)) {
            throw damage(length, "the file ends before the record at byte " + Long.toUnsignedString(offset));
        }
        long bytes = u64(offset + 1);
        checkLimit(offset, bytes);
        Records record = records(offset, Format.PREFIX_LENGTH + bytes, buffer);
        record.next();
        return record;
    }

    /** The records in a chunk, decompressed and checked. */
    Records chunk(long offset, ExpandableArrayBuffer buffer) {
        Records chunk = record(offset, buffer);
        if (chunk.opcode() != Format.CHUNK) {
            throw damage(offset, "the index says that a chunk is here, and none is");
        }
        chunk.take(2 * Long.BYTES);
        long size = chunk.u64();
        long expectedCrc = chunk.u32();
        String compression = chunk.string();
        long stored = chunk.u64();
        int from = chunk.take(stored);
        checkLimit(offset, size);

        boolean isCompressed = !compression.isEmpty();
        byte[] bytes = buffer.byteArray();
        int found = (int) stored;
        if (isCompressed) {
            bytes = decompress(offset, compression, new ByteArrayInputStream(bytes, from, found), (int) size + 1);
            from = 0;
            found = bytes.length;
        }
        if (found != size) {
            throw damage(offset, "a chunk does not hold the %d bytes that it says".formatted(size));
        }
        if (expectedCrc != 0) {
            var crc = new CRC32();
            crc.update(bytes, from, found);
            if (crc.getValue() != expectedCrc) {
                throw damage(offset, "a chunk does not match its checksum");
            }
        }
        return new Records(path, new UnsafeBuffer(bytes), from, from + found, offset, isCompressed);
    }

    void checkLimit(long offset, long bytes) {
        if (bytes < 0 || bytes > Format.MAX_RECORD_LENGTH) {
            throw damage(
                    offset,
                    "a record claims %s bytes, and the limit is %d MiB"
                            .formatted(Long.toUnsignedString(bytes), Format.MAX_RECORD_LENGTH >> 20));
        }
    }

    BagException damage(long offset, String cause) {
        return Failures.damage(path, offset, cause);
    }

    @Override
    public void close() {
        file.close();
    }

    /** Memory is taken as bytes come out, not as the chunk claims. */
    private byte[] decompress(long offset, String compression, InputStream stored, int limit) {
        boolean isZstd = compression.equals("zstd");
        if (!isZstd && !compression.equals("lz4")) {
            throw damage(offset, "a chunk's compression is '%.20s', not zstd or lz4".formatted(compression));
        }
        try (InputStream in = isZstd ? new ZstdInputStream(stored) : new FramedLZ4CompressorInputStream(stored, true)) {
            return in.readNBytes(limit);
        } catch (IOException | RuntimeException e) {
            throw damage(offset, "a chunk is not valid %s: %s".formatted(compression, e.getMessage()));
        }
    }
}
