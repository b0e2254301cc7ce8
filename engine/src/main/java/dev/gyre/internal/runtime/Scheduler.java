package dev.gyre.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An agent's tasks, in a heap by deadline. Only {@link #wake} is for other threads. */
public final class Scheduler {
    private static final int MAX_TASKS_PER_CYCLE = 64;

    /** A task that throws is tried again, but not so soon that it could take over the agent. */
    private static final long RETRY_AFTER_ERROR_NS = 100_000_000;

    private final List<Task> heap = new ArrayList<>(1);
    private final AtomicReference<@Nullable Task> woken = new AtomicReference<>();
    private final Runnable doorbell;
    private final Runnable onSooner;

    /** The owner is told when a task has become the first that is due. */
    public Scheduler(Runnable doorbell, Runnable onSooner) {
        this.doorbell = doorbell;
        this.onSooner = onSooner;
    }

    /** Has a task run in the next cycle. It is lock-free, and needs no bound since a task is on the stack only once. */
    public void wake(Task task) {
        if (task.tryMarkWoken()) {
            Task top;
            do {
                top = woken.get();
                task.nextWoken = top;
            } while (!woken.compareAndSet(top, task));
            doorbell.run();
        }
    }

    /** Has a task run by a deadline. One that is due earlier stays so. */
    public void runBy(Task task, long deadlineNs) {
        if (deadlineNs < task.deadlineNs) {
            if (task.heapIndex == Task.NOT_SCHEDULED && !tryAdd(task)) {
                return;
            }
            task.deadlineNs = deadlineNs;
            siftUp(task);
            if (task.heapIndex == 0) {
                onSooner.run();
            }
        }
    }

    public void cancel(Task task) {
        if (task.heapIndex != Task.NOT_SCHEDULED) {
            Task last = heap.removeLast();
            if (task.heapIndex < heap.size()) {
                place(last, task.heapIndex);
                siftDown(last);
                siftUp(last);
            }
            task.heapIndex = Task.NOT_SCHEDULED;
            task.deadlineNs = Task.NEVER;
        }
    }

    /** In the past if a task has been woken. */
    public long nextDeadlineNs() {
        if (woken.get() != null) {
            return 0;
        }
        return heap.isEmpty() ? Task.NEVER : heap.getFirst().deadlineNs;
    }

    public int runDue(long nowNs) {
        if (woken.get() != null) {
            scheduleWoken(nowNs);
        }
        int ran = 0;
        while (ran < MAX_TASKS_PER_CYCLE && !heap.isEmpty() && heap.getFirst().deadlineNs <= nowNs) {
            Task task = heap.getFirst();
            cancel(task);
            long deadlineNs = nowNs + RETRY_AFTER_ERROR_NS;
            try {
                deadlineNs = task.run(nowNs);
            } finally {
                runBy(task, Math.max(deadlineNs, nowNs + 1));
            }
            ran++;
        }
        return ran;
    }

    /** A task that is lost would never run again, so one that finds no memory is woken, which needs none. */
    private boolean tryAdd(Task task) {
        try {
            heap.add(task);
        } catch (OutOfMemoryError e) {
            wake(task);
            return false;
        }
        task.heapIndex = heap.size() - 1;
        return true;
    }

    private void scheduleWoken(long nowNs) {
        Task task = woken.getAndSet(null);
        while (task != null) {
            Task next = task.nextWoken;
            task.nextWoken = null;
            task.clearWoken();
            runBy(task, nowNs);
            task = next;
        }
    }

    private void siftUp(Task task) {
        int index = task.heapIndex;
        while (index > 0 && heap.get((index - 1) / 2).deadlineNs > task.deadlineNs) {
            place(heap.get((index - 1) / 2), index);
            index = (index - 1) / 2;
        }
        place(task, index);
    }

    private void siftDown(Task task) {
        int index = task.heapIndex;
        for (int child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).deadlineNs < heap.get(child).deadlineNs) {
                child++;
            }
            if (heap.get(child).deadlineNs >= task.deadlineNs) {
                break;
            }
            place(heap.get(child), index);
            index = child;
        }
        place(task, index);
    }

    private void place(Task task, int index) {
        heap.set(index, task);
        task.heapIndex = index;
    }
}
