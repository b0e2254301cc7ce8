package dev.gyre.ros2.sensors;

import dev.gyre.internal.ros2.sync.Matcher;
import dev.gyre.internal.ros2.sync.SampleHolder;
import dev.gyre.ros2.CallbackGroup;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A synchronizer that has started: it moves samples from the readers to the matcher, and sets to the handler. */
final class SetMaker extends SampleHolder {
    private final SyncInput<?>[] inputs;
    private final Matcher matcher;
    private final Runnable handler;
    private final int[] chosen;
    private long dropsSeen;
    private boolean isMatching;

    SetMaker(CallbackGroup group, List<SyncInput<?>> inputs, Matcher matcher, Runnable handler) {
        super(group);
        this.inputs = inputs.toArray(SyncInput<?>[]::new);
        this.matcher = matcher;
        this.handler = handler;
        this.chosen = new int[this.inputs.length];
    }

    /**
     * Merges the readers' samples by stamp. A backlog that was taken a topic at a time would overflow one queue while its
     * partners waited in another reader. An input may be left holding its next sample, which triggers no condition: an
     * executor does not sleep after a turn that did work.
     */
    @Override
    protected int work() {
        int taken = 0;
        if (isMatching) {
            deliverSets();
        }
        for (SyncInput<?> input; taken < SAMPLES_PER_TURN && !isClosed() && (input = earliest()) != null; taken++) {
            input.enqueueNext();
            deliverSets();
        }
        return taken;
    }

    @Override
    protected void dropAll() {
        matcher.clear();
        for (SyncInput<?> input : inputs) {
            input.dropNext();
        }
    }

    @Override
    protected String describeStall() {
        return Arrays.stream(inputs)
                .map(SyncInput::describe)
                .collect(Collectors.joining(", ", "A synchronizer is dropping samples and making no sets: ", ""));
    }

    private @Nullable SyncInput<?> earliest() {
        SyncInput<?> earliest = null;
        for (SyncInput<?> input : inputs) {
            if (input.hasNext() && (earliest == null || input.nextNs() < earliest.nextNs())) {
                earliest = input;
            }
        }
        return earliest;
    }

    private void deliverSets() {
        boolean hasDelivered = false;
        isMatching = true; // If the handler throws, the matcher must finish before it gets another sample.
        while (!isClosed() && matcher.next(chosen)) {
            deliver();
            hasDelivered = true;
        }
        isMatching = false;
        long drops = 0;
        for (SyncInput<?> input : inputs) {
            drops += input.dropped();
        }
        if (drops != dropsSeen && !hasDelivered) {
            onDropped();
        }
        dropsSeen = drops;
    }

    private void deliver() {
        onDelivered();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i].show(chosen[i]);
        }
        try {
            handler.run();
        } finally {
            for (SyncInput<?> input : inputs) {
                input.release();
            }
        }
    }
}
