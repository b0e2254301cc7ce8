package dev.gyre.internal.recorder.mcap;

import dev.gyre.internal.recorder.decompression.Decompressor;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A file that is open for reading. */
final class Input implements AutoCloseable {
    private final UnsafeBuffer word = new UnsafeBuffer(new byte[Long.BYTES]);
    private final Decompressor decompressor = new Decompressor();
    private final Path path;
    private final FileBytes file;
    private final long length;
    private byte[] compressed = {};

    private Input(Path path, Path bytes) throws IOException {
        this.path = path;
        length = Files.size(bytes);
        file = new FileBytes(path, bytes);
    }

    static Input open(Path path) {
        return open(path, path);
    }

    /** @param path how errors name the file that is at {@code bytes} */
    static Input open(Path path, Path bytes) {
        try {
            return new Input(path, bytes);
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
            int limit = (int) Math.min(size, Decompressor.bound(found));
            byte[] packed = setAside(bytes, from, found);
            buffer.checkLimit(limit);
            bytes = buffer.byteArray();
            found = decompress(offset, compression, packed, found, bytes, limit);
            from = 0;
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
        if (bytes < 0 || bytes > HeapLimits.PIECE) {
            throw damage(
                    offset,
                    "a record claims %s bytes, and %s".formatted(Long.toUnsignedString(bytes), HeapLimits.ofPiece()));
        }
    }

    BagException damage(long offset, String cause) {
        return Failures.damage(path, offset, cause);
    }

    @Override
    public void close() {
        file.close();
    }

    /** Moves a chunk's compressed bytes out of the buffer that they are to expand into. */
    private byte[] setAside(byte[] bytes, int from, int length) {
        if (compressed.length < length) {
            compressed = new byte[length + length / 8];
        }
        System.arraycopy(bytes, from, compressed, 0, length);
        return compressed;
    }

    private int decompress(long offset, String compression, byte[] stored, int length, byte[] target, int limit) {
        try {
            return switch (compression) {
                case "zstd" -> decompressor.zstd(stored, 0, length, target, limit);
                case "lz4" -> decompressor.lz4(stored, 0, length, target, limit);
                default ->
                    throw damage(offset, "a chunk's compression is '%.20s', not zstd or lz4".formatted(compression));
            };
        } catch (DataFormatException e) {
            throw damage(offset, "a chunk is not valid %s: %s".formatted(compression, e.getMessage()));
        }
    }
}
