package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.Qos;
import java.time.Duration;
import java.util.Objects;

/** How a bag is stored. It is immutable: each method that takes a value returns a changed copy. */
public final class BagWriterOptions {
    private static final BagWriterOptions DEFAULTS =
            new BagWriterOptions(Compression.NONE, false, Long.MAX_VALUE, Qos.INFINITE, Duration.ofSeconds(1), false);

    private final Compression compression;
    private final boolean directory;
    private final long splitSize;
    private final Duration splitDuration;
    private final Duration syncInterval;
    private final boolean overwrites;

    private BagWriterOptions(
            Compression compression,
            boolean directory,
            long splitSize,
            Duration splitDuration,
            Duration syncInterval,
            boolean overwrites) {
        if (splitSize <= 0 || !splitDuration.isPositive() || !syncInterval.isPositive()) {
            throw new IllegalArgumentException("A split's size and duration, and the sync interval, must be positive");
        }
        this.compression = Objects.requireNonNull(compression);
        this.directory = directory;
        this.splitSize = splitSize;
        this.splitDuration = splitDuration;
        this.syncInterval = syncInterval;
        this.overwrites = overwrites;
    }

    /** One new, uncompressed file, which is synced every second. */
    public static BagWriterOptions defaults() {
        return DEFAULTS;
    }

    @CheckReturnValue
    public BagWriterOptions compression(Compression kind) {
        return new BagWriterOptions(kind, directory, splitSize, splitDuration, syncInterval, overwrites);
    }

    public Compression compression() {
        return compression;
    }

    /** Whether to write rosbag2's layout: a directory with numbered files and a {@code metadata.yaml}. */
    @CheckReturnValue
    public BagWriterOptions directory(boolean isDirectory) {
        return new BagWriterOptions(compression, isDirectory, splitSize, splitDuration, syncInterval, overwrites);
    }

    /** A bag that is split is always a directory. */
    public boolean isDirectory() {
        return directory || splitSize != Long.MAX_VALUE || splitDuration.compareTo(Qos.INFINITE) < 0;
    }

    /** Begins a new file once the messages in one take this many bytes on disk. */
    @CheckReturnValue
    public BagWriterOptions splitSize(long bytes) {
        return new BagWriterOptions(compression, directory, bytes, splitDuration, syncInterval, overwrites);
    }

    public long splitSize() {
        return splitSize;
    }

    /** Begins a new file with the first message whose log time is this long after the file's earliest. */
    @CheckReturnValue
    public BagWriterOptions splitDuration(Duration time) {
        return new BagWriterOptions(compression, directory, splitSize, time, syncInterval, overwrites);
    }

    public Duration splitDuration() {
        return splitDuration;
    }

    /** How often messages are forced to the disk, which bounds what a power cut loses. Closing always does so. */
    @CheckReturnValue
    public BagWriterOptions syncInterval(Duration time) {
        return new BagWriterOptions(compression, directory, splitSize, splitDuration, time, overwrites);
    }

    public Duration syncInterval() {
        return syncInterval;
    }

    /** Whether to replace a bag that exists. A directory that holds anything but such a bag's files is refused anyway. */
    @CheckReturnValue
    public BagWriterOptions overwrite(boolean overwrite) {
        return new BagWriterOptions(compression, directory, splitSize, splitDuration, syncInterval, overwrite);
    }

    public boolean overwrites() {
        return overwrites;
    }
}
