package dev.gyre.internal.shm.file;

import dev.gyre.Guid;
import dev.gyre.internal.linux.SharedFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A look at another process's file. It takes no lock and copies what it reads: a mapping would fault if the file were
 * shortened.
 */
public final class Inspection implements AutoCloseable {
    private final SharedFile file;
    private final FileChannel channel;

    private Inspection(SharedFile file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    public static List<Path> metricsFiles(Path directory) throws IOException {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.filter(Names::isOfMetrics).sorted().toList();
        }
    }

    public static Inspection of(Path path) throws SharedFile.Failure, IOException {
        SharedFile file = SharedFile.open(path);
        try {
            if (!Files.isRegularFile(file.descriptor())) {
                throw new IOException("it is not a regular file");
            }
            return new Inspection(file, FileChannel.open(file.descriptor()));
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    public static Inspection ofWriter(Path directory, Guid writer) throws SharedFile.Failure, IOException {
        Inspection inspection = of(Names.of(directory, writer));
        try {
            if (!FileHeader.isOfThisLayout(inspection.read(0, FileHeader.LENGTH))) {
                throw new IOException("it has another layout");
            }
            return inspection;
        } catch (IOException e) {
            inspection.close();
            throw e;
        }
    }

    /** Whether the process that made it still has it open. It may be stopped. */
    public boolean isOwnerAlive() {
        return !file.isUnlocked(FileHeader.WRITER_LOCK);
    }

    public long length() throws IOException {
        return channel.size();
    }

    public UnsafeBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("it is cut short");
            }
        }
        return new UnsafeBuffer(bytes);
    }

    @Override
    public void close() throws IOException {
        file.close();
        channel.close();
    }
}
