package dev.gyre.recorder;

import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.recorder.LocalBagWriter;
import java.nio.file.Path;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * Writes a bag from a program's own messages or from those of other bags, with no network. One thread uses it. Times are
 * nanoseconds since 1970. A write throws {@link BagException} if the disk is full, and closing then still finishes the
 * bag.
 *
 * {@snippet :
 * try (var bag = BagWriter.create(Path.of("made.mcap"), BagWriterOptions.defaults().compression(Compression.ZSTD))) {
 *     var imus = bag.topic("/imu", Imu.TYPE, Qos.reliable());
 *     imus.write(timeNs, imu);
 * }
 * }
 */
public interface BagWriter extends AutoCloseable {
    /** Serializes the messages of one topic into the bag. */
    interface Topic<T> {
        /** The time is both its log time and its publish time. */
        void write(long timeNs, T message);
    }

    /**
     * Creates the file, or the directory and its first file.
     *
     * @throws BagException if the bag exists or cannot be created
     * @throws dev.gyre.GyreException if the JVM lacks the options that mapped files need
     */
    static BagWriter create(Path path, BagWriterOptions options) {
        return new LocalBagWriter(path, options);
    }

    /**
     * Adds a topic, with its type's definition and the QoS to play it with.
     *
     * @param name a full ROS name such as {@code /imu}, or else a DDS topic's name
     */
    <T> Topic<T> topic(String name, DataType<T, ?, ?> type, Qos qos);

    /** Copies the message that a cursor is at. */
    default void write(BagCursor message) {
        write(
                message.channel(),
                message.sequenceNumber(),
                message.logTimeNs(),
                message.publishTimeNs(),
                message.payload());
    }

    /**
     * Writes a serialized message, with its encapsulation header, on a copy of a channel of another bag.
     *
     * @throws IllegalArgumentException if no {@link Bag} gave the channel, or the log time is negative
     */
    void write(BagChannel channel, long sequenceNumber, long logTimeNs, long publishTimeNs, DirectBuffer payload);

    /** Returns when the disk has every message. The sync interval is looked at only in a write, so call it before a pause. */
    void sync();

    /** The files so far, in order. It can be asked after closing too. */
    List<Path> files();

    /** The length of those files. */
    long bytes();

    /** Writes the index, and waits for the disk. A second call does nothing. */
    @Override
    void close();
}
