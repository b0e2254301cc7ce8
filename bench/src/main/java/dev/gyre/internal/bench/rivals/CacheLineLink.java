package dev.gyre.internal.bench.rivals;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.agrona.IoUtil;
import org.agrona.concurrent.UnsafeBuffer;

/** The floor: one cache line each way in a mapped file. A message is a new value in the line. */
final class CacheLineLink implements Link {
    /** Further apart than a prefetcher reaches. */
    private static final int LINE_SPACING = 4096;

    private final Path file;
    private final LongConsumer receiver;
    private final UnsafeBuffer lines;
    private final int outgoing;
    private final int incoming;
    private long lastReceived;

    CacheLineLink(Path file, End end, LongConsumer receiver) {
        this.receiver = receiver;
        this.file = file;
        try (var channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            lines = new UnsafeBuffer(channel.map(MapMode.READ_WRITE, 0, 2 * LINE_SPACING));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        outgoing = end == End.PING ? 0 : LINE_SPACING;
        incoming = LINE_SPACING - outgoing;
    }

    @Override
    public boolean send(long timestampNs) {
        lines.putLongRelease(outgoing, timestampNs);
        return true;
    }

    @Override
    public int poll() {
        long value = lines.getLongAcquire(incoming);
        if (value == lastReceived) {
            return 0;
        }
        lastReceived = value;
        receiver.accept(value);
        return 1;
    }

    @Override
    public void close() {
        IoUtil.delete(file.toFile(), true);
    }
}
