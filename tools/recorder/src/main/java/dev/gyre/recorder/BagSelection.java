package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.Qos;
import java.time.Duration;
import java.util.List;

/**
 * Some of a bag's topics, over a part of its time. It is immutable: each method that takes a value returns a changed copy.
 *
 * <p>A pattern is a topic's name, or a regular expression that matches the whole of a name, such as {@code /camera/.*}.
 * The first slash of a ROS name may be left out.
 */
public final class BagSelection {
    private static final BagSelection ALL = new BagSelection(List.of(), List.of(), Duration.ZERO, Qos.INFINITE);

    private final List<String> topics;
    private final List<String> excluded;
    private final Duration startOffset;
    private final Duration duration;

    private BagSelection(List<String> topics, List<String> excluded, Duration startOffset, Duration duration) {
        this.topics = List.copyOf(topics);
        this.excluded = List.copyOf(excluded);
        this.startOffset = startOffset;
        this.duration = duration;
    }

    public static BagSelection all() {
        return ALL;
    }

    /** Only the topics that match one of these patterns. With none, every topic. */
    @CheckReturnValue
    public BagSelection topics(List<String> patterns) {
        return new BagSelection(patterns, excluded, startOffset, duration);
    }

    public List<String> topics() {
        return topics;
    }

    /** No topic that matches one of these patterns, even if {@link #topics(List)} names it. */
    @CheckReturnValue
    public BagSelection exclude(List<String> patterns) {
        return new BagSelection(topics, patterns, startOffset, duration);
    }

    public List<String> exclude() {
        return excluded;
    }

    /** Starts this long after the bag's first message, of any topic. */
    @CheckReturnValue
    public BagSelection startOffset(Duration offset) {
        if (offset.isNegative()) {
            throw new IllegalArgumentException("The start offset cannot be negative");
        }
        return new BagSelection(topics, excluded, offset, duration);
    }

    public Duration startOffset() {
        return startOffset;
    }

    /** Ends this long after the start offset. A message at exactly that time is left out. */
    @CheckReturnValue
    public BagSelection duration(Duration length) {
        if (!length.isPositive()) {
            throw new IllegalArgumentException("The duration must be positive, not " + length);
        }
        return new BagSelection(topics, excluded, startOffset, length);
    }

    public Duration duration() {
        return duration;
    }
}
