package dev.gyre.internal.ros2.node;

import dev.gyre.Participant;
import dev.gyre.internal.ros2.entities.CallbackGroups;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeExecutor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs nodes' callbacks in one {@link CallbackLoop} on the caller's thread, or in one for each group on {@link GroupThreads}. */
final class SpinningExecutor implements NodeExecutor {
    private final List<CallbackGroups> nodes = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isSpinning = new AtomicBoolean();
    private final Participant participant;
    private final boolean isMultiThreaded;
    private final Pinning pinning;
    private final ExitHook exitHook;
    private final Consumer<SpinningExecutor> onClosed;
    private final CallbackLoop loop;
    private volatile @Nullable GroupThreads threads;
    private volatile boolean isChosen;
    private volatile boolean isClosed;

    SpinningExecutor(
            Participant participant,
            boolean isMultiThreaded,
            Pinning pinning,
            ExitHook exitHook,
            Consumer<SpinningExecutor> onClosed) {
        this.participant = participant;
        this.isMultiThreaded = isMultiThreaded;
        this.pinning = pinning;
        this.exitHook = exitHook;
        this.onClosed = onClosed;
        this.loop = new CallbackLoop(participant, this::groups, this::runDutyCycle);
    }

    @Override
    public synchronized void add(Node node) {
        if (!(node instanceof LocalNode local)
                || !local.parts.endpoints().participant().equals(participant)) {
            throw new IllegalArgumentException(node + " was made by another Ros than this executor");
        }
        if (isClosed || !local.parts.groups().claim(this::onChanged)) {
            throw new IllegalStateException(isClosed ? "The executor is closed" : node + " has an executor already");
        }
        nodes.add(local.parts.groups());
        onChanged();
    }

    @Override
    public int spinOnce() {
        exitHook.beforeSpinOnce();
        return turn(0);
    }

    @Override
    public int spinOnce(Duration timeout) {
        exitHook.beforeSpinOnce();
        return turn(TimeUnit.NANOSECONDS.convert(timeout));
    }

    @Override
    public void spin() {
        spin(Long.MAX_VALUE);
    }

    @Override
    public void busySpin() {
        spin(0);
    }

    @Override
    public synchronized void close() {
        if (isChosen && !isClosed) {
            pinning.onChosenClosed();
        }
        isClosed = true;
        loop.close();
        GroupThreads running = threads;
        if (running != null) {
            running.stop();
        }
        nodes.forEach(CallbackGroups::release);
        nodes.clear();
        onClosed.accept(this);
    }

    /** Makes this the executor whose thread is pinned. */
    void choose() {
        pinning.choose();
        isChosen = true;
    }

    /** Ends the present sleep, or else the next. */
    void wake() {
        loop.wake();
        onChanged();
    }

    boolean isRunning() {
        return !exitHook.isExiting() && !isClosed && !Thread.currentThread().isInterrupted();
    }

    boolean isClosed() {
        return isClosed;
    }

    Stream<Callbacks> groups() {
        return nodes.stream().flatMap(CallbackGroups::stream);
    }

    int runDutyCycle() {
        return pinning.poll(isChosen);
    }

    private void onChanged() {
        loop.markStale();
        GroupThreads running = threads;
        if (running != null) {
            running.onChanged();
        }
    }

    private void spin(long maxSleepNs) {
        if (isMultiThreaded) {
            spinThreads(maxSleepNs);
            return;
        }
        while (isRunning()) {
            if (turn(maxSleepNs) == 0) {
                Thread.onSpinWait();
            }
        }
    }

    private void spinThreads(long maxSleepNs) {
        beginSpin();
        try {
            var running = new GroupThreads(this, participant, maxSleepNs);
            threads = running;
            running.run();
        } finally {
            threads = null;
            isSpinning.setRelease(false);
        }
    }

    private int turn(long timeoutNs) {
        beginSpin();
        try {
            return loop.turn(timeoutNs);
        } finally {
            isSpinning.setRelease(false);
            if (loop.isClosed() && !isClosed) {
                close();
            }
        }
    }

    private void beginSpin() {
        if (!isSpinning.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "The executor is being spun already, by another thread or around this callback");
        }
    }
}
