package dev.gyre.internal.recorder.mcap;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.agrona.MutableDirectBuffer;

/**
 * Reads any part of a file through one block. It is not a channel, which an interrupt would close, nor a mapping, which
 * faults if the file is shortened.
 */
final class FileBytes implements AutoCloseable {
    static final int BLOCK_LENGTH = 64 << 10;

    private final byte[] block = new byte[BLOCK_LENGTH];
    private final Path path;
    private final RandomAccessFile file;

    private long blockStart;
    private int blockLength;

    FileBytes(Path path, Path bytes) throws IOException {
        this.path = path;
        file = new RandomAccessFile(bytes.toFile(), "r");
    }

    void get(long position, MutableDirectBuffer target, int length) {
        for (int done = 0, step; done < length; done += step) {
            int index = indexOf(position + done);
            step = Math.min(length - done, blockLength - index);
            target.putBytes(done, block, index, step);
        }
    }

    int getByte(long position) {
        return Byte.toUnsignedInt(block[indexOf(position)]);
    }

    /** Forgets what it has read, which a running recorder may have changed since. */
    void refresh() {
        blockLength = 0;
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw Failures.cannot("close", path, e);
        }
    }

    private int indexOf(long position) {
        if (position < blockStart || position >= blockStart + blockLength) {
            load(position);
        }
        return (int) (position - blockStart);
    }

    private void load(long position) {
        try {
            blockStart = position;
            blockLength = 0;
            file.seek(position);
            int length = file.read(block);
            if (length < 0) {
                throw new EOFException("it has become shorter");
            }
            blockLength = length;
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }
}
