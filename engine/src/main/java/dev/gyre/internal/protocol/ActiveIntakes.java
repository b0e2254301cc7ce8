package dev.gyre.internal.protocol;

import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The intakes whose rings the agent looks at. Idle ones leave when it sleeps, and so cost it nothing. An agent that
 * never sleeps looks at the busy ones in each cycle, and at the idle ones in turn.
 */
final class ActiveIntakes {
    /** A stream of 10 Hz stays busy. */
    private static final long IDLE_AFTER_NS = 150_000_000;
    /** The longest that an idle intake goes unseen while the agent runs. Its own reader's poll does not wait for that. */
    private static final long ROUND_NS = 100_000;

    /** The busy ones come first. */
    private final List<Intake> intakes = new ArrayList<>();

    private int busy;
    private int nextIdle;
    private long lastCycleNs;

    void add(Intake intake, long nowNs) {
        intakes.add(intake);
        intake.isActive = true;
        makeBusy(intakes.size() - 1, nowNs);
    }

    /** For an agent that never sleeps, when an intake has lost its last ring. */
    void remove(Intake intake) {
        if (intake.isActive) {
            remove(intakes.indexOf(intake));
        }
    }

    int cycle(long nowNs) {
        int work = 0;
        for (int i = busy - 1; i >= 0; i--) {
            Intake intake = intakes.get(i);
            int entries = intake.cycle(nowNs);
            if (entries > 0) {
                intake.busyNs = nowNs;
                work += entries;
            } else if (nowNs - intake.busyNs > IDLE_AFTER_NS) {
                Collections.swap(intakes, i, --busy);
            }
        }
        if (busy < intakes.size()) {
            work += visitIdle(nowNs);
        }
        lastCycleNs = nowNs;
        return work;
    }

    /** Returns when one of them must next be looked at. */
    long prepareToSleep(long nowNs) {
        long deadlineNs = Task.NEVER;
        for (int i = intakes.size() - 1; i >= 0; i--) {
            long lookNs = intakes.get(i).prepareToSleep(nowNs);
            deadlineNs = Math.min(deadlineNs, lookNs);
            if (lookNs == Task.NEVER) {
                remove(i);
            }
        }
        lastCycleNs = nowNs - ROUND_NS; // Any of them may be the reason for the next cycle.
        return deadlineNs;
    }

    /** Looks at their share of a round for the time that has passed, and at one at least. */
    private int visitIdle(long nowNs) {
        int idle = intakes.size() - busy;
        long share = idle * Math.min(nowNs - lastCycleNs, ROUND_NS) / ROUND_NS;
        int index = share == idle ? busy : nextIdle;
        int work = 0;
        for (long left = Math.min(share + 1, idle); left > 0; left--, index++) {
            index = index >= busy && index < intakes.size() ? index : busy;
            int entries = intakes.get(index).cycle(nowNs);
            if (entries > 0) {
                makeBusy(index, nowNs);
                work += entries;
            }
        }
        nextIdle = index;
        return work;
    }

    private void makeBusy(int index, long nowNs) {
        intakes.get(index).busyNs = nowNs;
        Collections.swap(intakes, index, busy++);
    }

    private void remove(int index) {
        intakes.remove(index).isActive = false;
        busy -= index < busy ? 1 : 0;
    }
}
