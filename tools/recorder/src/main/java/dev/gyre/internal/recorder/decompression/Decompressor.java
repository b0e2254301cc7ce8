package dev.gyre.internal.recorder.decompression;

import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.zip.DataFormatException;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Decodes chunks and messages that are in memory. One thread uses it. */
public final class Decompressor {
    private static final int ZSTD_MAGIC = 0xFD2FB528;

    /** Four bytes of zstd can stand for 128 KiB, which is more than LZ4 can do. */
    private static final long MAX_RATIO = 32 << 10;

    private @Nullable ZstdJavaDecompressor zstd;

    public static boolean isZstd(DirectBuffer bytes) {
        return bytes.capacity() >= Integer.BYTES && bytes.getInt(0, ByteOrder.LITTLE_ENDIAN) == ZSTD_MAGIC;
    }

    /** The most that so many bytes can expand to. No more memory is taken, whatever size they claim. */
    public static long bound(int length) {
        return length * MAX_RATIO;
    }

    /** Returns how many bytes it wrote, which is at most {@code limit}. */
    public int lz4(byte[] input, int from, int length, byte[] output, int limit) throws DataFormatException {
        return Lz4Frames.decode(input, from, length, output, limit);
    }

    /** Returns how many bytes it wrote, which is at most {@code limit}. */
    public int zstd(byte[] input, int from, int length, byte[] output, int limit) throws DataFormatException {
        try {
            return zstd().decompress(input, from, length, output, 0, limit);
        } catch (RuntimeException e) {
            throw invalid(e);
        }
    }

    /** What a zstd frame expands to. One that does not say is decoded to find out, until it passes the limit. */
    public long zstdSize(byte[] input, int from, int length, long limit) throws DataFormatException {
        try {
            long stated = zstd().getDecompressedSize(input, from, length);
            if (stated >= 0) {
                return stated;
            }
            try (InputStream frame = new ZstdInputStream(new ByteArrayInputStream(input, from, length))) {
                return frame.skip(limit + 1);
            }
        } catch (IOException | RuntimeException e) {
            throw invalid(e);
        }
    }

    /** It is made late because it uses sun.misc.Unsafe, of which the JVM warns. */
    private ZstdJavaDecompressor zstd() {
        if (zstd == null) {
            zstd = new ZstdJavaDecompressor();
        }
        return zstd;
    }

    private static DataFormatException invalid(Exception cause) {
        var invalid = new DataFormatException(cause.getMessage());
        invalid.initCause(cause);
        return invalid;
    }
}
