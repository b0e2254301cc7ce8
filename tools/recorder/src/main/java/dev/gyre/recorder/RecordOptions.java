package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.internal.recorder.Naming;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a {@link Recorder} records. It is immutable: each method that takes a value returns a changed copy. */
public final class RecordOptions {
    private static final long MIN_SNAPSHOT_MEMORY = 4 << 10;

    /** Changed only before the options that hold it are made. */
    private static final class Values {
        Predicate<String> topics = _ -> false;
        List<Path> types = List.of();
        Optional<String> defaultExtensibility = Optional.empty();
        boolean overwrites;
        BagWriterOptions output = BagWriterOptions.defaults();
        boolean usesSimTime;
        Optional<Duration> snapshot = Optional.empty();
        long snapshotMemory = 256 << 20;
    }

    private final Values values;

    private RecordOptions(Values values) {
        this.values = values;
    }

    /** Takes the names of DDS topics: ROS's {@code /imu} is {@code rt/imu}. */
    public static RecordOptions topics(String... names) {
        return topicsMatching(Set.copyOf(List.of(names))::contains);
    }

    /** Every topic whose DDS name passes a test, whenever it appears. */
    public static RecordOptions topicsMatching(Predicate<String> name) {
        return new RecordOptions(new Values()).with(copy -> copy.topics = Objects.requireNonNull(name));
    }

    /** Every topic but ROS's graph, services, actions and hidden topics. */
    public static RecordOptions allTopics() {
        return topicsMatching(Naming::isOrdinaryTopic);
    }

    /**
     * Those of {@link #allTopics} in whose name the expression is found, as in rosbag2. The name is the one in the bag,
     * such as {@code /imu}.
     */
    public static RecordOptions topicsFoundBy(Pattern expression) {
        return topicsMatching(topic -> Naming.isOrdinaryTopic(topic) && Naming.isFoundBy(expression, topic));
    }

    /** Leaves out the topics in whose name in the bag the expression is found. */
    @CheckReturnValue
    public RecordOptions exclude(Pattern expression) {
        return with(copy -> copy.topics = values.topics.and(topic -> !Naming.isFoundBy(expression, topic)));
    }

    public boolean includes(String topic) {
        return values.topics.test(topic);
    }

    /** IDL files and ROS packages with the definitions to store for publishers that cannot tell theirs. */
    @CheckReturnValue
    public RecordOptions types(List<Path> paths) {
        return with(copy -> copy.types = List.copyOf(paths));
    }

    public List<Path> types() {
        return values.types;
    }

    /**
     * What the structs and unions of those files are that have no annotation, as for {@code gyre gen -x}: {@code final},
     * {@code appendable} or {@code mutable}. Any other word is refused when the recorder is opened.
     */
    @CheckReturnValue
    public RecordOptions defaultExtensibility(String kind) {
        return with(copy -> copy.defaultExtensibility = Optional.of(kind));
    }

    public Optional<String> defaultExtensibility() {
        return values.defaultExtensibility;
    }

    /** Whether to replace a bag that exists. By default it is refused, unless the {@link #output} says to overwrite. */
    @CheckReturnValue
    public RecordOptions overwrite(boolean overwrite) {
        return with(copy -> copy.overwrites = overwrite);
    }

    public boolean overwrites() {
        return values.overwrites || values.output.overwrites();
    }

    /** Compression, splitting, the layout and the sync interval. */
    @CheckReturnValue
    public RecordOptions output(BagWriterOptions options) {
        return with(copy -> copy.output = Objects.requireNonNull(options));
    }

    public BagWriterOptions output() {
        return values.output;
    }

    /** Whether log times are those of {@code /clock}. Nothing is recorded until that has ticked. */
    @CheckReturnValue
    public RecordOptions useSimTime(boolean uses) {
        return with(copy -> copy.usesSimTime = uses);
    }

    public boolean usesSimTime() {
        return values.usesSimTime;
    }

    /** Keeps this much of the past in memory, and writes only in {@link Recorder#snapshot}. The bag is a directory. */
    @CheckReturnValue
    public RecordOptions snapshot(Duration window) {
        if (!window.isPositive()) {
            throw new IllegalArgumentException("A snapshot's duration must be positive");
        }
        return with(copy -> copy.snapshot = Optional.of(window));
    }

    public Optional<Duration> snapshot() {
        return values.snapshot;
    }

    /** The memory off the heap in which messages wait for a snapshot: 256 MiB by default, and at least 4 KiB. */
    @CheckReturnValue
    public RecordOptions snapshotMemory(long bytes) {
        if (bytes < MIN_SNAPSHOT_MEMORY) {
            throw new IllegalArgumentException("A snapshot's memory must be at least 4 KiB");
        }
        return with(copy -> copy.snapshotMemory = bytes);
    }

    public long snapshotMemory() {
        return values.snapshotMemory;
    }

    private RecordOptions with(Consumer<Values> change) {
        var copy = new Values();
        copy.topics = values.topics;
        copy.types = values.types;
        copy.defaultExtensibility = values.defaultExtensibility;
        copy.overwrites = values.overwrites;
        copy.output = values.output;
        copy.usesSimTime = values.usesSimTime;
        copy.snapshot = values.snapshot;
        copy.snapshotMemory = values.snapshotMemory;
        change.accept(copy);
        return new RecordOptions(copy);
    }
}
