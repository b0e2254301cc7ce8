package dev.gyre.internal.ros2.testing;

import dev.gyre.Participant;
import dev.gyre.internal.ros2.entities.CallbackGroups;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.ros2.entities.Dispatcher;
import dev.gyre.internal.ros2.node.CallbackLoop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs every group's callbacks on one thread, in the order in which they were made. While a callback waits, this is called
 * again from within that wait, and runs the other groups, as their own threads would.
 */
final class ManualExecutor implements Dispatcher {
    private final List<CallbackGroups> nodes = new ArrayList<>();
    private final Map<Callbacks, CallbackLoop> loops = new LinkedHashMap<>();
    private final Set<CallbackLoop> running = new HashSet<>();
    private final Queue<Runnable> dispatched = new ArrayDeque<>();
    private final Supplier<Participant> participant;
    private List<CallbackLoop> inOrder = List.of();
    private volatile boolean hasChanged;

    ManualExecutor(Supplier<Participant> participant) {
        this.participant = participant;
    }

    void add(CallbackGroups node) {
        node.claim(() -> hasChanged = true);
        nodes.add(node);
        hasChanged = true;
    }

    /** Runs one round, and returns whether there was anything to do. */
    boolean runDue() {
        boolean hasWorked = review();
        hasWorked |= runDispatched();
        for (CallbackLoop loop : inOrder) {
            if (running.add(loop)) {
                try {
                    hasWorked |= loop.turn(0) > 0;
                } finally {
                    running.remove(loop);
                }
                hasWorked |= runDispatched();
            }
        }
        return hasWorked;
    }

    /** How long until a group that can run has something due. */
    long delayNs() {
        return inOrder.stream()
                .filter(loop -> !running.contains(loop))
                .mapToLong(CallbackLoop::delayNs)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** A reentrant group's work runs after its turn, so that the group can go on while that work waits. */
    @Override
    public <A> void dispatch(Consumer<A> action, A argument) {
        dispatched.add(() -> action.accept(argument));
    }

    void close() {
        inOrder.forEach(CallbackLoop::close);
        inOrder = List.of();
        nodes.clear();
        dispatched.clear();
    }

    private boolean runDispatched() {
        boolean hasAny = !dispatched.isEmpty();
        while (!dispatched.isEmpty()) {
            dispatched.remove().run();
        }
        return hasAny;
    }

    private boolean review() {
        if (!hasChanged) {
            return false;
        }
        hasChanged = false;
        inOrder = nodes.stream()
                .flatMap(CallbackGroups::stream)
                .map(group -> loops.computeIfAbsent(group, this::newLoop))
                .toList();
        inOrder.forEach(CallbackLoop::markStale);
        return true;
    }

    private CallbackLoop newLoop(Callbacks group) {
        if (group.isReentrant()) {
            group.dispatchWith(this);
        }
        return new CallbackLoop(participant.get(), () -> Stream.of(group), () -> 0);
    }
}
