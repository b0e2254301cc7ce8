package dev.gyre.internal.protocol;

import java.util.ArrayList;
import java.util.List;

/** The intakes whose rings the agent looks at in each cycle. Idle ones leave when it sleeps, and so cost it nothing. */
final class ActiveIntakes {
    private final List<Intake> intakes = new ArrayList<>();

    void add(Intake intake) {
        intake.isActive = true;
        intakes.add(intake);
    }

    /** For an agent that never sleeps, when an intake has lost its last ring. */
    void remove(Intake intake) {
        intake.isActive = false;
        intakes.remove(intake);
    }

    int cycle(long nowNs) {
        int work = 0;
        for (int i = 0; i < intakes.size(); i++) {
            work += intakes.get(i).cycle(nowNs);
        }
        return work;
    }

    /** Returns when one of them must next be looked at. */
    long prepareToSleep(long nowNs) {
        long deadlineNs = Task.NEVER;
        for (int i = intakes.size() - 1; i >= 0; i--) {
            long lookNs = intakes.get(i).prepareToSleep(nowNs);
            deadlineNs = Math.min(deadlineNs, lookNs);
            if (lookNs == Task.NEVER) {
                intakes.remove(i).isActive = false;
            }
        }
        return deadlineNs;
    }
}
