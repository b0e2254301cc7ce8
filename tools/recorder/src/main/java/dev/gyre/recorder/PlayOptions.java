package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.Qos;
import dev.gyre.internal.recorder.QosOverrides;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** How a {@link Player} plays. It is immutable: each method that takes a value returns a changed copy. */
public final class PlayOptions {
    /** It changes only before the options that hold it are made. */
    private static final class Values {
        double rate = 1;
        List<Path> types = List.of();
        Optional<String> defaultExtensibility = Optional.empty();
        BagSelection selection = BagSelection.all();
        final Map<String, String> remappings = new HashMap<>();
        final Map<String, UnaryOperator<Qos>> qosOverrides = new HashMap<>();
        boolean loops;
        double clockHertz;
    }

    private final Values values;

    private PlayOptions(Values values) {
        this.values = values;
    }

    public static PlayOptions defaults() {
        return new PlayOptions(new Values());
    }

    /** How many times faster than it was recorded: 1 by default. Infinity is as fast as subscribers take it. */
    @CheckReturnValue
    public PlayOptions rate(double factor) {
        if (Double.isNaN(factor) || factor <= 0) {
            throw new IllegalArgumentException("The rate must be positive, not " + factor);
        }
        return with(copy -> copy.rate = factor);
    }

    public double rate() {
        return values.rate;
    }

    /** What to play: everything by default. With a start offset, each durable topic first gets what it held then. */
    @CheckReturnValue
    public PlayOptions selection(BagSelection selection) {
        return with(copy -> copy.selection = selection);
    }

    public BagSelection selection() {
        return values.selection;
    }

    /** Publishes one topic under another name. Every other option still knows the topic by its recorded name. */
    @CheckReturnValue
    public PlayOptions remap(String recorded, String played) {
        return with(copy -> copy.remappings.put(recorded, played));
    }

    public Map<String, String> remappings() {
        return Map.copyOf(values.remappings);
    }

    /** Changes the QoS that a topic is played with, which is {@link BagChannel#qos()} by default. */
    @CheckReturnValue
    public PlayOptions overrideQos(String topic, UnaryOperator<Qos> change) {
        return with(copy -> copy.qosOverrides.put(topic, change));
    }

    /**
     * Adds the overrides in a file of the form that {@code ros2 bag play --qos-profile-overrides-path} takes. A policy
     * that the file leaves out stays as recorded.
     *
     * @throws BagException if the file cannot be read, or has a mistake
     */
    @CheckReturnValue
    public PlayOptions overrideQos(Path file) {
        return with(copy -> copy.qosOverrides.putAll(QosOverrides.read(file)));
    }

    public Map<String, UnaryOperator<Qos>> qosOverrides() {
        return Map.copyOf(values.qosOverrides);
    }

    /** Whether it starts the selection again at its end, for as long as it is called. */
    @CheckReturnValue
    public PlayOptions loop(boolean loops) {
        return with(copy -> copy.loops = loops);
    }

    public boolean loop() {
        return values.loops;
    }

    /**
     * Publishes the bag's time on {@code /clock} this many times a second, for nodes with {@code use_sim_time}. A
     * {@code /clock} in the bag is then left out. The default is 0, for no clock.
     */
    @CheckReturnValue
    public PlayOptions clock(double hertz) {
        if (!Double.isFinite(hertz) || hertz < 0) {
            throw new IllegalArgumentException("The clock's rate must be 0 or more, not " + hertz);
        }
        return with(copy -> copy.clockHertz = hertz);
    }

    public double clock() {
        return values.clockHertz;
    }

    /** IDL files for keyed types that the bag does not define, so that a durable topic's history is kept by instance. */
    @CheckReturnValue
    public PlayOptions types(List<Path> paths) {
        return with(copy -> copy.types = List.copyOf(paths));
    }

    public List<Path> types() {
        return values.types;
    }

    /**
     * What the structs and unions of those files are that have no annotation, as for {@code gyre gen -x}: {@code final},
     * {@code appendable} or {@code mutable}. Any other word is refused when the player is opened.
     */
    @CheckReturnValue
    public PlayOptions defaultExtensibility(String kind) {
        return with(copy -> copy.defaultExtensibility = Optional.of(kind));
    }

    public Optional<String> defaultExtensibility() {
        return values.defaultExtensibility;
    }

    private PlayOptions with(Consumer<Values> change) {
        var copy = new Values();
        copy.rate = values.rate;
        copy.types = values.types;
        copy.defaultExtensibility = values.defaultExtensibility;
        copy.selection = values.selection;
        copy.remappings.putAll(values.remappings);
        copy.qosOverrides.putAll(values.qosOverrides);
        copy.loops = values.loops;
        copy.clockHertz = values.clockHertz;
        change.accept(copy);
        return new PlayOptions(copy);
    }
}
