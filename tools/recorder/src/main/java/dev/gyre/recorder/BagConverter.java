package dev.gyre.recorder;

import dev.gyre.internal.recorder.MergingConverter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Copies bags into a new one, merged in the order of log time. The new bag is finished and indexed even if an input is
 * not, which repairs a recording that was killed. One thread uses it.
 *
 * {@snippet :
 * try (var converter = BagConverter.open(List.of(killed), repaired, ConvertOptions.defaults())) {
 *     converter.convert(Qos.INFINITE);
 *     converter.damage().forEach(System.err::println);
 * }
 * }
 */
public interface BagConverter extends AutoCloseable {
    /**
     * Opens the inputs, and only then creates the output.
     *
     * @throws BagException if an input is not a bag, no topic is selected, or the output exists or is an input
     * @throws IllegalArgumentException as {@link Bag#messages(BagSelection)} does
     * @throws dev.gyre.GyreException if the JVM lacks the options that mapped files need
     */
    static BagConverter open(List<Path> inputs, Path output, ConvertOptions options) {
        return MergingConverter.open(inputs, output, options);
    }

    /**
     * Copies for at most this long, or until the thread is interrupted, and returns whether there is more.
     *
     * @throws BagException if the disk is full. Closing then still finishes the bag.
     */
    boolean convert(Duration time);

    /** What each topic has in the new bag so far. It can be asked after closing too, as can those below. */
    List<TopicTally> tallies();

    /** The length of the new bag's files so far. */
    long bytes();

    /** Why inputs ended early. What came before the damage in such an input has been copied, and the others go on. */
    List<BagException> damage();

    /** Finishes the new bag with what has been copied. A second call does nothing. */
    @Override
    void close();
}
