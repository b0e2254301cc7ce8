package dev.gyre.recorder;

import dev.gyre.internal.recorder.StoredBag;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A recording: an MCAP or SQLite file, or rosbag2's directory of them, compressed or not. It is immutable, and keeps no file open. */
public interface Bag {
    /**
     * Reads the index, or the whole of a file that has none. Damage that follows some messages is not reported until
     * a cursor has shown those.
     *
     * @throws BagException if it is not a bag, or nothing in it can be read
     * @throws dev.gyre.GyreException if the JVM lacks the engine's options
     */
    static Bag open(Path path) {
        return StoredBag.open(path);
    }

    List<BagChannel> channels();

    /**
     * The channels of the selected topics.
     *
     * @throws IllegalArgumentException as {@link #messages(BagSelection)} does
     */
    List<BagChannel> channels(BagSelection selection);

    long messageCount();

    /**
     * How many messages each channel has. For an SQLite file with no {@code metadata.yaml}, it goes through every row.
     *
     * @throws BagException if it finds damage there
     */
    Map<BagChannel, Long> messageCounts();

    /** The first message's log time, in nanoseconds since 1970, or 0 if there is none. */
    long startTimeNs();

    /** From the first message's log time to the last one's. */
    Duration duration();

    /** In the order in which they are read. */
    List<Path> files();

    /** The bytes that its files take, as they are stored. */
    long size();

    /** False if it was cut short, or its recorder was killed or still runs. It then ends at its last whole message. */
    boolean isFinished();

    /** A line for each file that is not finished, with where it stops. */
    List<String> warnings();

    /** The first damage that opening it found. There may be more in the parts that only a cursor reads. */
    Optional<BagException> damage();

    /** Goes through its files in turn, and through each in the order of log time. */
    BagCursor messages();

    /**
     * As {@link #messages()}, and uses the index to pass over what is not selected.
     *
     * @throws IllegalArgumentException if a pattern is invalid, no topic matches those that are asked for, or the start
     *     offset is past the end
     */
    BagCursor messages(BagSelection selection);
}
