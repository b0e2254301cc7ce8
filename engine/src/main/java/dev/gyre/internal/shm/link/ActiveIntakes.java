package dev.gyre.internal.shm.link;

import dev.gyre.internal.runtime.Task;
import java.util.ArrayList;
import org.agrona.collections.ArrayListUtil;

/**
 * The intakes that the agent drains in each cycle: those that have a listener or a match on UDP, while samples are coming.
 * Each leaves when the agent sleeps or its rings go quiet, having asked its writers for a doorbell.
 */
final class ActiveIntakes {
    /** A stream of 10 Hz stays active under an agent that never sleeps. */
    private static final long IDLE_AFTER_NS = 150_000_000;

    private final ArrayList<Intake> intakes = new ArrayList<>();

    void add(Intake intake, long nowNs) {
        if (!intake.isActive) {
            intakes.add(intake);
            intake.isActive = true;
        }
        intake.busyNs = nowNs;
    }

    int cycle(long nowNs) {
        int work = 0;
        for (int i = intakes.size() - 1; i >= 0; i--) {
            Intake intake = intakes.get(i);
            int frames = intake.cycle(nowNs);
            if (frames > 0) {
                intake.busyNs = nowNs;
                work += frames;
            } else if (!intake.needsAgent() || nowNs - intake.busyNs > IDLE_AFTER_NS) {
                tryRemove(i, nowNs);
            }
        }
        return work;
    }

    /** Returns when one of them must next be looked at. */
    long prepareToSleep(long nowNs) {
        long deadlineNs = Task.NEVER;
        for (int i = intakes.size() - 1; i >= 0; i--) {
            deadlineNs = Math.min(deadlineNs, tryRemove(i, nowNs));
        }
        return deadlineNs;
    }

    private long tryRemove(int index, long nowNs) {
        Intake intake = intakes.get(index);
        long lookNs = intake.askForDoorbells(nowNs);
        if (lookNs == Task.NEVER) {
            intake.isActive = false;
            ArrayListUtil.fastUnorderedRemove(intakes, index);
        }
        return lookNs;
    }
}
