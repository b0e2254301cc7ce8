package dev.gyre.recorder;

import dev.gyre.Participant;
import dev.gyre.internal.recorder.FileRecorder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Writes topics to an MCAP file, with a QoS that matches each of their publishers. It stores the definition that each
 * publisher tells. One thread uses it. It has none of its own, but for a timer once it has had to ask a ROS node.
 *
 * {@snippet :
 * try (var recorder = Recorder.open(participant, Path.of("run.mcap"), RecordOptions.topics("rt/imu"))) {
 *     recorder.record(Duration.ofSeconds(10));
 * }
 * }
 */
public interface Recorder extends AutoCloseable {
    /**
     * Creates the file, and subscribes to the topics whose publishers are known already.
     *
     * @throws BagException if the file exists or cannot be created
     * @throws dev.gyre.GyreException if the JVM lacks the options that mapped files need
     */
    static Recorder open(Participant participant, Path file, RecordOptions options) {
        return new FileRecorder(participant, file, options);
    }

    /**
     * Records for this long, or until the thread is interrupted or the participant closes. Between calls, samples
     * wait in the readers' histories.
     *
     * @throws BagException if the disk is full. Closing then still finishes the file.
     */
    void record(Duration time);

    /** One for each topic that has had a publisher. It can be asked after closing too. */
    List<TopicTally> tallies();

    /** The length of the file so far. */
    long bytes();

    /** Writes what has arrived, and then the index. A second call does nothing. */
    @Override
    void close();
}
