package dev.gyre.internal.ros2.node;

import dev.gyre.Condition;
import dev.gyre.GuardCondition;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeExecutor;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A duty cycle over nodes' callbacks. It uses a wait set only once it has had to sleep, which a busy spin never has. */
final class SpinningExecutor implements NodeExecutor {
    private record Job(Callbacks node, Callback callback) {
        /** A node may be closed at any time, and that must not end the spin for the others. */
        int run(long nowNs) {
            try {
                return node.isClosed() ? 0 : callback.run(nowNs);
            } catch (IllegalStateException e) {
                if (node.isClosed()) {
                    return 0;
                }
                throw e;
            }
        }
    }

    private final List<Callbacks> nodes = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isSpinning = new AtomicBoolean();
    private final AtomicBoolean isWoken = new AtomicBoolean();
    private final Set<Condition> attached = new HashSet<>();
    private final Participant participant;
    private final Clock clock;
    private final Pinning pinning;
    private final ExitHook exitHook;
    private final Consumer<SpinningExecutor> onClosed;
    private final WaitSet waitSet;

    /** Triggered when the nodes have other callbacks than those here. */
    private final GuardCondition isStale;

    private Job[] jobs = {};
    private boolean isAttached;
    private volatile boolean isChosen;
    private volatile boolean isClosed;

    SpinningExecutor(Participant participant, Pinning pinning, ExitHook exitHook, Consumer<SpinningExecutor> onClosed) {
        this.participant = participant;
        this.clock = ParticipantClock.of(participant);
        this.pinning = pinning;
        this.exitHook = exitHook;
        this.onClosed = onClosed;
        this.waitSet = participant.waitSet();
        this.isStale = participant.guardCondition();
        waitSet.attach(isStale);
    }

    @Override
    public synchronized void add(Node node) {
        if (!(node instanceof LocalNode local)
                || !local.parts.endpoints().participant().equals(participant)) {
            throw new IllegalArgumentException(node + " was made by another Ros than this executor");
        }
        if (isClosed || !local.parts.callbacks().claim(() -> isStale.set(true))) {
            throw new IllegalStateException(isClosed ? "The executor is closed" : node + " has an executor already");
        }
        nodes.add(local.parts.callbacks());
        isStale.set(true);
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
        while (isRunning()) {
            turn(Long.MAX_VALUE);
        }
    }

    @Override
    public void busySpin() {
        while (isRunning()) {
            if (turn(0) == 0) {
                Thread.onSpinWait();
            }
        }
    }

    @Override
    public synchronized void close() {
        if (isChosen && !isClosed) {
            pinning.onChosenClosed();
        }
        isClosed = true;
        waitSet.close();
        nodes.forEach(Callbacks::release);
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
        isWoken.set(true);
        isStale.set(true);
    }

    private boolean isRunning() {
        return !exitHook.isExiting() && isOpen();
    }

    private boolean isOpen() {
        return !isClosed && !Thread.currentThread().isInterrupted();
    }

    private int turn(long timeoutNs) {
        if (!isSpinning.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "The executor is being spun already, by another thread or around this callback");
        }
        try {
            int work = runDue();
            if (work > 0 || timeoutNs <= 0) {
                return work;
            }
            if (!isWoken.get()) {
                sleep(timeoutNs);
            }
            isWoken.set(false);
            return runDue();
        } catch (IllegalStateException e) {
            if (isClosed) {
                return 0; // A callback has met an endpoint that was closed along with this.
            }
            throw e;
        } finally {
            isSpinning.setRelease(false);
        }
    }

    private int runDue() {
        int work = pinning.poll(isChosen);
        if (isStale.isTriggered()) {
            isStale.set(false);
            jobs = nodes.stream()
                    .flatMap(node -> node.open().map(callback -> new Job(node, callback)))
                    .toArray(Job[]::new);
            isAttached = false;
        }
        long nowNs = clock.nowNs();
        for (int i = 0; i < jobs.length && !isClosed; i++) {
            work += jobs[i].run(nowNs);
            if (jobs[i].callback.isClosed()) {
                isStale.set(true);
            }
        }
        return work;
    }

    private void sleep(long timeoutNs) {
        if (!isAttached) {
            attachConditions();
        }
        long nowNs = clock.nowNs();
        long sleepNs = timeoutNs;
        for (Job job : jobs) {
            sleepNs = Math.min(sleepNs, job.callback.delayNs(nowNs));
        }
        boolean isCutShort = !waitSet.awaitNanos(sleepNs) && clock.nowNs() - nowNs < sleepNs;
        if (isCutShort && isOpen()) {
            close(); // The participant has been closed underneath.
        }
    }

    private void attachConditions() {
        Set<Condition> wanted = Stream.of(jobs)
                .flatMap(job -> Stream.ofNullable(job.callback.condition()))
                .collect(Collectors.toSet());
        attached.stream().filter(condition -> !wanted.contains(condition)).forEach(waitSet::detach);
        wanted.forEach(waitSet::attach);
        attached.clear();
        attached.addAll(wanted);
        isAttached = true;
    }
}
