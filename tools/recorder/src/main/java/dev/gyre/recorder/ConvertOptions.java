package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.Qos;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Predicate;

/** What a {@link BagConverter} copies, and how it stores that. It is immutable: each method that takes a value returns a changed copy. */
public final class ConvertOptions {
    private final Predicate<String> topics;
    private final Duration startOffset;
    private final Duration duration;
    private final BagWriterOptions output;

    private ConvertOptions(Predicate<String> topics, Duration startOffset, Duration duration, BagWriterOptions output) {
        if (startOffset.isNegative() || !duration.isPositive()) {
            throw new IllegalArgumentException(
                    "The start offset cannot be negative, and the duration must be positive");
        }
        this.topics = Objects.requireNonNull(topics);
        this.startOffset = startOffset;
        this.duration = duration;
        this.output = Objects.requireNonNull(output);
    }

    /** Every message, into one new and uncompressed file. */
    public static ConvertOptions defaults() {
        return new ConvertOptions(_ -> true, Duration.ZERO, Qos.INFINITE, BagWriterOptions.defaults());
    }

    /** Only the topics that pass a test, by the names that {@link BagChannel#topic()} gives. */
    @CheckReturnValue
    public ConvertOptions topics(Predicate<String> name) {
        return new ConvertOptions(name, startOffset, duration, output);
    }

    public boolean includes(String topic) {
        return topics.test(topic);
    }

    /** Leaves out this much after the first message of any topic, but for what latched topics still hold then. */
    @CheckReturnValue
    public ConvertOptions startOffset(Duration time) {
        return new ConvertOptions(topics, time, duration, output);
    }

    public Duration startOffset() {
        return startOffset;
    }

    /** Copies only this long from the start offset on. */
    @CheckReturnValue
    public ConvertOptions duration(Duration time) {
        return new ConvertOptions(topics, startOffset, time, output);
    }

    public Duration duration() {
        return duration;
    }

    /** The sync interval is not used, since the inputs outlast a power cut. */
    @CheckReturnValue
    public ConvertOptions output(BagWriterOptions options) {
        return new ConvertOptions(topics, startOffset, duration, options);
    }

    public BagWriterOptions output() {
        return output;
    }
}
