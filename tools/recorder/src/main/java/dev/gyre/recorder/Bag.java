package dev.gyre.recorder;

import dev.gyre.internal.recorder.StoredBag;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A recording: an MCAP file, or rosbag2's directory of them. It is immutable, and keeps no file open. */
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

    long messageCount();

    /** From the first message's log time to the last one's. */
    Duration duration();

    /** False if it was cut short, or its recorder was killed or still runs. It then ends at its last whole message. */
    boolean isFinished();

    /** Goes through its files in turn, and through each in the order of log time. */
    BagCursor messages();
}
