package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.internal.recorder.Naming;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a {@link Recorder} records. It is immutable: each method that takes a value returns a changed copy. */
public final class RecordOptions {
    private final Predicate<String> topics;
    private final List<Path> types;
    private final Optional<String> defaultExtensibility;
    private final boolean overwrites;

    private RecordOptions(
            Predicate<String> topics, List<Path> types, Optional<String> defaultExtensibility, boolean overwrites) {
        this.topics = topics;
        this.types = List.copyOf(types);
        this.defaultExtensibility = defaultExtensibility;
        this.overwrites = overwrites;
    }

    /** Takes the names of DDS topics: ROS's {@code /imu} is {@code rt/imu}. */
    public static RecordOptions topics(String... names) {
        return topicsMatching(Set.copyOf(List.of(names))::contains);
    }

    /** Every topic whose DDS name passes a test, whenever it appears. */
    public static RecordOptions topicsMatching(Predicate<String> name) {
        return new RecordOptions(name, List.of(), Optional.empty(), false);
    }

    /** Every topic but ROS's graph, services, actions and hidden topics. */
    public static RecordOptions allTopics() {
        return topicsMatching(Naming::isOrdinaryTopic);
    }

    public boolean includes(String topic) {
        return topics.test(topic);
    }

    /** IDL files and ROS packages with the definitions to store for publishers that cannot tell theirs. */
    @CheckReturnValue
    public RecordOptions types(List<Path> paths) {
        return new RecordOptions(topics, paths, defaultExtensibility, overwrites);
    }

    public List<Path> types() {
        return types;
    }

    /**
     * What the structs and unions of those files are that have no annotation, as for {@code gyre gen -x}: {@code final},
     * {@code appendable} or {@code mutable}. Any other word is refused when the recorder is opened.
     */
    @CheckReturnValue
    public RecordOptions defaultExtensibility(String kind) {
        return new RecordOptions(topics, types, Optional.of(kind), overwrites);
    }

    public Optional<String> defaultExtensibility() {
        return defaultExtensibility;
    }

    /** Whether to replace a file that exists. By default it is refused. */
    @CheckReturnValue
    public RecordOptions overwrite(boolean overwrite) {
        return new RecordOptions(topics, types, defaultExtensibility, overwrite);
    }

    public boolean overwrites() {
        return overwrites;
    }
}
