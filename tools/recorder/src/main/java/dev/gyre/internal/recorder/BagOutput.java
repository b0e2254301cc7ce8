package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.recorder.mcap.McapWriter;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagWriterOptions;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** The files of a bag that is being written. It decides when to split and to sync. Each file defines every channel. */
final class BagOutput implements MessageSink, AutoCloseable {
    /** The file that is being written, and its length before its first message. */
    private record OpenFile(Path path, McapWriter writer, FileChannel forSync, long emptyLength) {}

    private final List<Channel> channels = new ArrayList<>();
    private final LongArrayList channelCounts = new LongArrayList();
    private final List<BagMetadata.File> finished = new ArrayList<>();
    private final Path path;
    private final BagWriterOptions options;
    private final long splitNs;
    private final long syncIntervalNs;
    private final @Nullable OutputDirectory directory;
    private final DiskSync disk;
    private @Nullable OpenFile open;
    private long finishedBytes;
    private long syncedNs = System.nanoTime();
    private boolean hasUnsynced;
    private boolean isDescribed;

    /** It has no file until {@link #beginFile} or the first message. */
    BagOutput(Path path, BagWriterOptions options) {
        McapWriter.checkJvmOptions();
        this.path = path;
        this.options = options;
        splitNs = TimeUnit.NANOSECONDS.convert(options.splitDuration());
        syncIntervalNs = TimeUnit.NANOSECONDS.convert(options.syncInterval());
        directory = options.isDirectory() ? OutputDirectory.create(path, options.overwrites()) : null;
        disk = new DiskSync(path);
    }

    @Override
    public int add(Channel channel) {
        if (open != null) {
            open.writer.add(channel);
        }
        channels.add(channel);
        channelCounts.addLong(0);
        return channels.size();
    }

    @Override
    public int maxPayloadLength() {
        return McapWriter.MAX_PAYLOAD_LENGTH;
    }

    /** If it throws, the message has not been written, and closing still finishes the bag. */
    @Override
    public void write(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        if (open != null && isFull(open, logTimeNs)) {
            finishFile();
        }
        syncIfDue();
        beginFile().write(channelId, sequence, logTimeNs, publishTimeNs, payload);
        channelCounts.setLong(channelId - 1, channelCounts.getLong(channelId - 1) + 1);
        hasUnsynced = true;
    }

    /** Returns the open file, which it first creates if there is none. */
    McapWriter beginFile() {
        if (open == null) {
            open = create(directory == null ? path : directory.file(finished.size()));
        }
        return open.writer;
    }

    /** Starts a sync, if the interval has passed. While the disk is behind, the chunk is sealed all the same. */
    void syncIfDue() {
        if (hasUnsynced && open != null && System.nanoTime() - syncedNs >= syncIntervalNs) {
            disk.check();
            syncedNs = System.nanoTime();
            open.writer.flush();
            if (!disk.isBusy()) {
                disk.start(open.forSync);
                hasUnsynced = false;
            }
        }
    }

    /** Returns when the disk has every message. */
    void sync() {
        if (open != null) {
            open.writer.flush();
            disk.start(open.forSync);
        }
        disk.await();
    }

    /** Leaves a whole bag on the disk. A directory's next message begins another file. */
    void finish() {
        try {
            finishFile();
        } finally {
            disk.await();
        }
        if (directory != null && !finished.isEmpty() && !isDescribed) {
            Path metadata = directory.writeMetadata(BagMetadata.ofDirectory(finished, channels, channelCounts));
            isDescribed = true;
            disk.startForName(metadata);
        }
    }

    List<Path> files() {
        return Stream.concat(
                        finished.stream().map(BagMetadata.File::path),
                        Stream.ofNullable(open).map(OpenFile::path))
                .toList();
    }

    long bytes() {
        return finishedBytes + (open == null ? 0 : open.writer.length());
    }

    /** How many messages each topic has in the files. */
    Map<String, Long> messageCounts() {
        Map<String, Long> counts = new TreeMap<>();
        for (int i = 0; i < channels.size(); i++) {
            counts.merge(channels.get(i).topic(), channelCounts.getLong(i), Long::sum);
        }
        return counts;
    }

    @Override
    public void close() {
        try (disk) {
            finish();
        }
    }

    private boolean isFull(OpenFile file, long nextLogTimeNs) {
        return directory != null
                && file.writer.messages().count() > 0
                && (file.writer.length() - file.emptyLength >= options.splitSize()
                        || nextLogTimeNs - file.writer.messages().startNs() >= splitNs);
    }

    private OpenFile create(Path file) {
        McapWriter writer = null;
        try {
            if (directory != null) {
                directory.removeMetadata();
                isDescribed = false;
            }
            writer = McapWriter.create(file, "ros2", directory == null && options.overwrites(), options.compression());
            channels.forEach(writer::add);
            var created = new OpenFile(file, writer, DiskSync.open(file), writer.length());
            disk.startForName(file);
            if (directory != null && finished.isEmpty()) {
                disk.startForName(path);
            }
            return created;
        } catch (IOException | BagException e) {
            if (writer != null) {
                writer.discard();
            }
            throw e instanceof IOException cause ? Failures.cannot("create", file, cause) : (BagException) e;
        }
    }

    private void finishFile() {
        OpenFile file = open;
        if (file != null) {
            open = null;
            finished.add(new BagMetadata.File(file.path, file.writer.messages()));
            try {
                file.writer.finish(BagMetadata.RECORD, BagMetadata.of(file.writer, file.path));
            } finally {
                finishedBytes += file.writer.length();
                disk.startAndClose(file.forSync);
            }
        }
    }
}
