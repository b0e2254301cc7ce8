package dev.gyre.recorder;

import dev.gyre.Participant;
import dev.gyre.internal.recorder.BagPlayer;
import java.time.Duration;
import java.util.List;

/**
 * Publishes a bag's messages with their recorded timing and QoS. One thread uses it, and it has none of its own.
 *
 * {@snippet :
 * try (var player = Player.open(participant, Bag.open(Path.of("run.mcap")), PlayOptions.defaults())) {
 *     player.waitForMatch(1, Duration.ofSeconds(5));
 *     while (player.play(Duration.ofSeconds(1))) {
 *         System.out.println(player.position());
 *     }
 *     player.waitForAcknowledgments(Duration.ofSeconds(5));
 * }
 * }
 */
public interface Player extends AutoCloseable {
    /**
     * Makes a writer for each selected channel. One that cannot have any is logged, and its messages count as lost.
     *
     * @throws IllegalArgumentException if the selection lies outside the bag, or a pattern or a new name is invalid
     */
    static Player open(Participant participant, Bag bag, PlayOptions options) {
        return new BagPlayer(participant, bag, options);
    }

    /** Waits until its writers have this many readers between them, and those know of them. */
    boolean waitForMatch(int count, Duration timeout);

    /**
     * Plays for this long, or until the thread is interrupted. The bag's clock starts at the first call, and goes on
     * between calls. A reliable keep-all reader that falls behind delays it. A keep-last reader never does: it
     * replaces the samples that its application has not taken.
     *
     * @return false once every message is published, which in a loop is never
     * @throws BagException on reaching damage, when the messages before it are published
     */
    boolean play(Duration time);

    /** Stops the bag's clock. {@link #play} then publishes only that time, if it was asked for a clock. */
    void pause();

    void resume();

    boolean isPaused();

    /**
     * Pauses, moves the bag's clock to the next message, and publishes that.
     *
     * @return false if there is none, or if a reliable reader had no room for it in this time
     * @throws BagException on reaching damage
     */
    boolean step(Duration timeout);

    /** How far into the bag it has come, up to {@link Bag#duration()}. */
    Duration position();

    /** One for each topic, under the name that it is played with. */
    List<TopicTally> tallies();

    /** Waits until every reliable reader has acknowledged all that was played. */
    boolean waitForAcknowledgments(Duration timeout);

    @Override
    void close();
}
