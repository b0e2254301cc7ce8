package dev.gyre.internal.cli.bag;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.recorder.BagWriterOptions;
import dev.gyre.recorder.Compression;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The options of the commands that write a bag. */
final class OutputOptions {
    /** Keeps a size that was meant in megabytes from making a file of each message. */
    private static final long MIN_SPLIT_SIZE = 64 << 10;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "BAG",
            required = true,
            description = "The file to write, or the directory.")
    private Path path = Path.of("");

    @Option(names = "--force", description = "Replace BAG if it exists.")
    private boolean force;

    @Option(names = "--compression", paramLabel = "KIND", description = "none or zstd. Default: none.")
    private Compression compression = Compression.NONE;

    @Option(names = "--directory", description = "Write rosbag2's layout: a directory of files, with a metadata.yaml.")
    private boolean directory;

    @Option(
            names = "--split-size",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "Begin a new file after this much, such as 500M or 2G. BAG is then a directory.")
    private long splitSize = Long.MAX_VALUE;

    @Option(
            names = "--split-duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Begin a new file after this many seconds. BAG is then a directory.")
    private Duration splitDuration = Qos.INFINITE;

    Path path() {
        return path;
    }

    /** Refuses a path that is taken, in the command's own words. */
    BagWriterOptions checked(boolean needsDirectory) {
        if (splitSize < MIN_SPLIT_SIZE) {
            throw CommandFailure.badInput("--split-size must be at least 64k: give it a unit, as in 500M");
        }
        BagWriterOptions options = BagWriterOptions.defaults()
                .compression(compression)
                .directory(directory || needsDirectory)
                .splitSize(splitSize)
                .splitDuration(splitDuration)
                .overwrite(force);
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            if (options.isDirectory() && !Files.isDirectory(path)) {
                throw CommandFailure.badInput(
                        "'%s' exists and is not a directory, as this bag must be: choose another name".formatted(path));
            }
            if (!options.isDirectory() && !Files.isRegularFile(path)) {
                throw CommandFailure.badInput(
                        "'%s' is not a regular file: give -o a name such as run.mcap".formatted(path));
            }
            if (!force && !isEmptyDirectory()) {
                throw CommandFailure.badInput(
                        path + " exists already: choose another name, or replace it with --force");
            }
        }
        return options;
    }

    private boolean isEmptyDirectory() {
        String[] entries = path.toFile().list();
        return entries != null && entries.length == 0;
    }
}
