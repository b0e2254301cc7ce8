package dev.gyre.recorder;

import dev.gyre.Participant;
import dev.gyre.internal.recorder.FileRecorder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Writes topics to a bag, with a QoS that matches each of their publishers. It stores the definition that each
 * publisher tells. One thread uses it. It has a thread that syncs, and a timer once it has had to ask a ROS node.
 *
 * {@snippet :
 * try (var recorder = Recorder.open(participant, Path.of("run.mcap"), RecordOptions.topics("rt/imu"))) {
 *     recorder.record(Duration.ofSeconds(10));
 * }
 * }
 */
public interface Recorder extends AutoCloseable {
    /**
     * Creates the bag, and subscribes to the topics whose publishers are known already.
     *
     * @throws BagException if the bag exists or cannot be created
     * @throws dev.gyre.GyreException if the JVM lacks the options that mapped files need
     */
    static Recorder open(Participant participant, Path bag, RecordOptions options) {
        return new FileRecorder(participant, bag, options);
    }

    /**
     * Records for this long, or until the thread is interrupted or the participant closes. Between calls, samples
     * wait in the readers' histories.
     *
     * @throws BagException if the disk is full. Closing then still finishes the file.
     */
    void record(Duration time);

    /**
     * Writes the messages of the last {@linkplain RecordOptions#snapshot(Duration) seconds} that no earlier snapshot has,
     * after what latched topics held before them. It returns the new file, or files if the bag is split, once they are
     * finished and on the disk.
     *
     * @throws IllegalStateException if the options did not ask for snapshots
     * @throws BagException if the disk is full. Closing then still finishes the file.
     */
    List<Path> snapshot();

    /** One for each topic that has had a publisher, with the messages in the bag. It can be asked after closing too. */
    List<TopicTally> tallies();

    /** The length of the bag's files so far. */
    long bytes();

    /** Writes what has arrived, and then the index, and waits for the disk. It takes no snapshot. A second call does nothing. */
    @Override
    void close();
}
