package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which samples to read or take. It is immutable: each method that takes a value returns a narrowed copy. */
public final class Selector {
    private static final Selector ALL = new Selector(null, null, null, EnumSet.allOf(InstanceState.class));

    private final @Nullable InstanceHandle instance;
    private final @Nullable SampleState sampleState;
    private final @Nullable ViewState viewState;
    private final Set<InstanceState> instanceStates;

    private Selector(
            @Nullable InstanceHandle instance,
            @Nullable SampleState sampleState,
            @Nullable ViewState viewState,
            Set<InstanceState> instanceStates) {
        this.instance = instance;
        this.sampleState = sampleState;
        this.viewState = viewState;
        this.instanceStates = instanceStates;
    }

    public static Selector all() {
        return ALL;
    }

    @CheckReturnValue
    public Selector instance(InstanceHandle instance) {
        return new Selector(Objects.requireNonNull(instance), sampleState, viewState, instanceStates);
    }

    /** Null if samples of every instance are selected. */
    public @Nullable InstanceHandle instance() {
        return instance;
    }

    @CheckReturnValue
    public Selector sampleState(SampleState state) {
        return new Selector(instance, Objects.requireNonNull(state), viewState, instanceStates);
    }

    /** Null if both read and unread samples are selected. */
    public @Nullable SampleState sampleState() {
        return sampleState;
    }

    @CheckReturnValue
    public Selector viewState(ViewState state) {
        return new Selector(instance, sampleState, Objects.requireNonNull(state), instanceStates);
    }

    @CheckReturnValue
    public Selector instanceStates(InstanceState first, InstanceState... more) {
        return new Selector(instance, sampleState, viewState, EnumSet.of(first, more));
    }

    /** Whether a sample in these states is selected, if it is of the right instance. */
    public boolean accepts(SampleState sample, ViewState view, InstanceState instanceState) {
        return (sampleState == null || sampleState == sample)
                && (viewState == null || viewState == view)
                && instanceStates.contains(instanceState);
    }
}
